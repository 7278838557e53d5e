import type { HeldJson, ListJson, RecordId, RecordJson } from '../api.js';
import type { Sql } from '../sql/sql.js';
import type { Change } from '../validation/change.js';
import type { ListQuery } from './list-query.js';
import type { Resource } from './resource.js';
import type { Proposal } from './rules.js';

/** A stored record, and what the actor may do with it. */
export interface Stored<Entity = Record<string, unknown>> {
  readonly entity: Entity;
  readonly editable: boolean;
  readonly deletable: boolean;
  /** The masked fields that the actor may reveal on it, and so may overwrite. */
  readonly revealable: ReadonlySet<string>;
  /** The fields that the actor may not see on it. */
  readonly hidden: ReadonlySet<string>;
}

/**
 * Reads and writes records as the current actor: inside their scope, validated, masked and logged. It does not
 * check the operation's permission; routes do, and other callers ask `ResourceGate` first.
 */
export abstract class Records {
  /** A page. `where` narrows it further, for a hand-written list. */
  abstract list<Entity>(resource: Resource<Entity>, query: ListQuery, where?: Sql): Promise<ListJson>;
  /** A record outside the scope is the same 404 as a missing one. `on` is the day for `dated` fields. */
  abstract get<Entity>(resource: Resource<Entity>, id: RecordId, on?: string): Promise<RecordJson>;
  /** Those of the records that are in scope, in the order given. */
  abstract getMany<Entity>(resource: Resource<Entity>, ids: readonly RecordId[]): Promise<RecordJson[]>;
  abstract create<Entity>(resource: Resource<Entity>, input: unknown): Promise<RecordJson>;
  /** `input` carries the `version` that the caller saw, where the entity has one. */
  abstract update<Entity>(resource: Resource<Entity>, id: RecordId, input: unknown): Promise<RecordJson>;
  /** Returns something only if a rule made the deletion wait. */
  abstract delete<Entity>(
    resource: Resource<Entity>,
    id: RecordId,
    version?: number,
  ): Promise<HeldJson | void>;

  /**
   * Checks an update as a save would, and saves nothing. It throws if the update is invalid. A masked value that the
   * actor may not reveal is taken without being compared, so the result does not tell what is stored.
   */
  abstract draftProposal<Entity>(resource: Resource<Entity>, id: RecordId, input: object): Promise<Proposal>;
  /** Saves a proposal's values, whatever the record's version. They are validated again, and do not wait. */
  abstract applyApproved<Entity>(resource: Resource<Entity>, id: RecordId, input: object): Promise<void>;

  /** A record in scope as its entity, or a 404. No read is logged, as nothing is shown yet. */
  abstract load<Entity>(resource: Resource<Entity>, id: RecordId): Promise<Stored<Entity>>;
  /** Like `load`, and locks the row until the unit ends. */
  abstract lock<Entity>(resource: Resource<Entity>, id: RecordId): Promise<Stored<Entity>>;
  /** Checks each field of a new record, and saves nothing. It makes no query, so `@RulesFor` rules are not run. */
  abstract validate<Entity>(
    resource: Resource<Entity>,
    input: Readonly<Record<string, unknown>>,
  ): Change<Entity>;
}

/** Moves records through their workflow as the current actor, with every check that the route makes. */
export abstract class Transitions {
  /** The transitions that people can take; none for a resource without a workflow. */
  abstract namesOf(resource: Resource): string[];
  abstract take(
    resource: Resource,
    id: RecordId,
    name: string,
    request: { comment?: string | null; version?: number; input?: unknown },
  ): Promise<RecordJson>;
}
