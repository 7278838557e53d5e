import type { Actor, Columns, RowRule, Sql } from 'keelson/core';
import type { ZodObject } from 'zod';

/** What a workflow's rules know besides the record's columns. */
export interface RuleContext {
  /** From the app's `Clock`. */
  readonly now: Date;
  /** The id of the user who last submitted the record, as text. Null if nobody has. */
  readonly submitter: Sql;
  /** Whether a step has been approved for the record's current version. */
  readonly partlyApproved: Sql;
}

/** A SQL condition that does not depend on the actor. */
export type Condition<Entity> = (row: Columns<Entity>, context: RuleContext) => Sql;

/** A `RowRule` that may also use the context. */
export type DeciderRule<Entity> = (row: Columns<Entity>, actor: Actor, context: RuleContext) => Sql | boolean;

/** Who gives an approval, among those who hold its permission. */
export interface Deciders<Entity> {
  /** The rows that wait for this actor: these fill their inbox. All rows in their scope by default. */
  assignee?: DeciderRule<Entity>;
  /** Further rows that the actor may decide, though they wait for someone else. */
  alsoBy?: DeciderRule<Entity>;
}

/** One of several approvals. What it leaves out comes from its transition. */
export interface Step<Entity> extends Deciders<Entity> {
  /** Labelled `workflow.step.<name>` in the catalog. */
  name: string;
  permission?: string;
  /** The records that need this step. A record that needs no step at all gets the first. */
  when?: Condition<Entity>;
}

/** Work that is due on a day. */
export interface Task<Entity> {
  /** The property with that date. Its column cannot be null. */
  due: keyof Entity & string;
  /** Keeps it out of inboxes until so many days before. It can be done earlier all the same. */
  noticeDays?: number;
}

interface Passage<State extends string, Entity> {
  from: State | readonly State[];
  to: State;
  /** A guard on the record. Where it does not hold, the transition is not offered and responds with 409. */
  when?: Condition<Entity>;
  /** A text, or one for each language. Else `workflow.<Model>.<name>` or `workflow.<name>` in the catalog. */
  label?: string | Readonly<Record<string, string>>;
  comment?: 'optional' | 'required';
}

/** A transition that people take. With `assignee`, `notBy` or `steps` it is an approval, and fills inboxes. */
export interface UserTransition<State extends string, Entity>
  extends Passage<State, Entity>, Deciders<Entity> {
  permission: string;
  /** The rows on which the actor may take it, such as their own. All in their scope by default. */
  by?: RowRule<Entity>;
  /** Who may never take it, in person or through a delegate: the submitter, or whoever a rule picks. */
  notBy?: readonly ('submitter' | RowRule<Entity>)[];
  /** Approvals that different people give in this order. The last one moves the record. */
  steps?: readonly Step<Entity>[];
  /** Makes a transition with only a permission an approval too. */
  approval?: true;
  /** Makes it a task, which fills inboxes as an approval does, by its date. Tasks are not delegated. */
  task?: Task<Entity>;
}

/** The other outcome of an approval: whoever may give its current step may take this in its place. */
export interface Refusal<State extends string, Entity, Name> extends Passage<State, Entity> {
  declines: Name;
}

/** A transition that only code takes, through `Workflows.impose`. It has no route. */
export interface SystemTransition<State extends string, Entity> extends Passage<State, Entity> {
  system: true;
  /** Takes it by itself when a form, the API or an import changes one of these properties. */
  onChangeOf?: readonly (keyof Entity & string)[];
}

export interface Input<Schema extends ZodObject> {
  /** What the transition takes beside a comment. Each is labelled `workflow.input.<name>` in the catalog. */
  input?: Schema;
  /** Optional inputs that only the holders of a permission see and may send. */
  inputPermissions?: Partial<Record<keyof Schema['shape'], string>>;
}

type Row = Record<string, unknown>;

/** Any of the three kinds, as the module reads it. */
export interface Transition
  extends
    Omit<Partial<UserTransition<string, Row> & SystemTransition<string, Row>>, 'from' | 'to'>,
    Input<ZodObject> {
  readonly name: string;
  readonly from: readonly string[];
  readonly to: string;
  readonly declines?: string;
}

export function isApproval({ approval, assignee, notBy, steps, task }: Transition): boolean {
  return Boolean(approval ?? assignee ?? notBy ?? steps ?? task);
}
