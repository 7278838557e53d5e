import { z } from 'zod';
import {
  anyRecordSchema,
  fieldMetaSchema,
  instant,
  moneySchema,
  problemSchema,
  recordIdSchema,
} from '../../core/src/api.js';

/** A transition that the caller may take now. */
export type TransitionJson = z.infer<typeof transition>;
const transition = z.object({
  name: z.string(),
  label: z.string(),
  to: z.string(),
  role: z
    .enum(['approval', 'refusal', 'action'])
    .describe('An `approval` waits in inboxes, a `refusal` turns one down, and `action` is anything else.'),
  comment: z.enum(['optional', 'required']),
  inputs: z.array(fieldMetaSchema).describe('What the transition takes under `input`.'),
  onBehalfOf: z.string().optional().describe('Whose approval the caller would give, as their delegate.'),
});

/** A transition, or one step of one, that was taken. */
export type MoveJson = z.infer<typeof move>;
const move = z.object({
  id: z.string(),
  at: instant,
  transition: z.string(),
  label: z.string(),
  step: z.string().optional(),
  from: z.string(),
  to: z.string(),
  by: z.string(),
  onBehalfOf: z.string().optional(),
  comment: z.string().optional(),
});

const step = z.object({
  name: z.string(),
  label: z.string(),
  status: z.enum(['approved', 'current', 'later']),
  by: z.string().optional(),
});
export type StepJson = z.infer<typeof step>;

/** `GET /api/<resource>/:id/transitions`. */
export type WorkflowJson = z.infer<typeof recordWorkflowSchema>;
export const recordWorkflowSchema = z.object({
  version: z.int().optional(),
  transitions: z.array(transition),
  steps: z.array(step).describe('The steps of the approval that the record waits for.'),
  history: z.array(move).describe('Newest first. Empty if some of the fields are hidden from the caller.'),
});

/** One line of an inbox card. The browser formats numbers, money and periods for the user's language. */
export type CardFact = z.infer<typeof cardFact>;
const cardFact = z.object({
  /** A catalog key on the server, and its message in the response. */
  label: z.string(),
  value: z.union([z.string(), z.number(), moneySchema, z.object({ start: z.iso.date(), end: z.iso.date() })]),
  warning: z.boolean().optional().describe('Highlights the fact for the approver.'),
});

const inboxCard = z.object({
  resource: z.string(),
  id: recordIdSchema,
  version: z.int().optional(),
  title: z.string(),
  state: z.string(),
  step: z.string().optional().describe('The label of the step that waits, where there are several.'),
  due: z.iso.date().optional().describe('Set for a task. Tasks follow the decisions, soonest first.'),
  submitted: z.object({ at: instant, by: z.string(), comment: z.string().optional() }).optional(),
  record: anyRecordSchema
    .optional()
    .describe('The record, as its resource returns it. Missing if that needs a reason or a fresh sign-in.'),
  facts: z.array(cardFact),
  transitions: z.array(transition),
});
export type InboxCardJson = z.infer<typeof inboxCard>;

/** `GET /_keelson/inbox`, longest waiting first. */
export type InboxJson = z.infer<typeof inboxSchema>;
export const inboxSchema = z.object({ items: z.array(inboxCard), nextCursor: z.string().nullable() });

/** A record that waits for an approval which nobody can give. */
export type StrandedJson = z.infer<typeof stranded>;
const stranded = inboxCard.pick({ resource: true, id: true, title: true, state: true });
export const strandedSchema = z.object({ items: z.array(stranded) });

/** One item of the request `POST /_keelson/inbox/decisions`. */
export type DecisionJson = z.infer<typeof decisionSchema>;
export const decisionSchema = z.strictObject({
  resource: z.string().max(200),
  id: z.union([z.string().max(200), z.int()]),
  transition: z.string().max(200),
  version: z.int32().min(0).optional(),
});

const decided = z.object({ resource: z.string(), id: recordIdSchema });
const outcome = z.union([
  decided.extend({ ok: z.literal(true), state: z.string(), complete: z.boolean() }),
  decided.extend({ ok: z.literal(false), problem: problemSchema }),
]);
export const outcomesSchema = z.object({ outcomes: z.array(outcome) });
export type OutcomeJson = z.infer<typeof outcome>;

const person = z.object({ name: z.string(), displayName: z.string() });
export type PersonJson = z.infer<typeof person>;

export const delegationSchema = z.object({
  id: z.uuid(),
  user: person,
  delegate: person,
  startDate: z.iso.date(),
  endDate: z.iso.date(),
  active: z.boolean(),
});
export type DelegationJson = z.infer<typeof delegationSchema>;

export const delegationsSchema = z.object({ items: z.array(delegationSchema) });
export const peopleSchema = z.object({ items: z.array(z.object({ id: z.string(), label: z.string() })) });

/** `modules.workflow` in the meta. */
export interface WorkflowMeta {
  /** Whose approvals the user may hand over. Missing where the app has no `Directory`. */
  delegates?: 'nobody' | 'self' | 'anyone';
}
