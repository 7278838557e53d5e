import type { FieldMeta, MoneyJson, ProblemJson, RecordId, RecordJson } from '../../core/src/api.js';

/** A transition that the caller may take now. */
export interface TransitionJson {
  name: string;
  label: string;
  to: string;
  /** `approval` waits in inboxes, `refusal` is the other answer to one, and `action` is anything else. */
  role: 'approval' | 'refusal' | 'action';
  comment: 'optional' | 'required';
  /** What the transition takes under `input`. */
  inputs: FieldMeta[];
  /** Whose approval the caller would give, as their delegate. */
  onBehalfOf?: string;
}

/** A transition, or one step of one, that was taken. */
export interface MoveJson {
  id: string;
  at: string;
  transition: string;
  label: string;
  step?: string;
  from: string;
  to: string;
  by: string;
  onBehalfOf?: string;
  comment?: string;
}

export interface StepJson {
  name: string;
  label: string;
  status: 'approved' | 'current' | 'later';
  by?: string;
}

/** `GET /api/<resource>/:id/transitions`. */
export interface WorkflowJson {
  version?: number;
  transitions: TransitionJson[];
  /** The steps of the approval that the record waits for. */
  steps: StepJson[];
  /** Newest first. Empty for a caller from whom some of the record's fields are hidden. */
  history: MoveJson[];
}

/** One line of an inbox card. The browser formats numbers, money and periods for the user's language. */
export interface CardFact {
  /** A catalog key on the server, and its message in the answer. */
  label: string;
  value: string | number | MoneyJson | { start: string; end: string };
  /** Draws the approver's eye to it. */
  warning?: boolean;
}

export interface InboxCardJson {
  resource: string;
  id: RecordId;
  version?: number;
  title: string;
  state: string;
  /** The label of the step that waits, where there are several. */
  step?: string;
  submitted?: { at: string; by: string; comment?: string };
  /** Missing where the resource asks for a reason or a fresh sign-in before it shows a record. */
  record?: RecordJson;
  facts: CardFact[];
  transitions: TransitionJson[];
}

/** `GET /_keelson/inbox`, longest waiting first. */
export interface InboxJson {
  items: InboxCardJson[];
  nextCursor: string | null;
}

export interface DecisionJson {
  resource: string;
  id: RecordId;
  transition: string;
  version?: number;
}

export type OutcomeJson = Pick<DecisionJson, 'resource' | 'id'> &
  ({ ok: true; state: string; complete: boolean } | { ok: false; problem: ProblemJson });

export interface PersonJson {
  name: string;
  displayName: string;
}

export interface DelegationJson {
  id: string;
  user: PersonJson;
  delegate: PersonJson;
  startDate: string;
  endDate: string;
  active: boolean;
}

/** `modules.workflow` in the meta. */
export interface WorkflowMeta {
  /** Whose approvals the user may hand over. Missing where the app has no `Directory`. */
  delegates?: 'nobody' | 'self' | 'anyone';
}
