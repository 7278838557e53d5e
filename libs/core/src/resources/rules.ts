import { Injectable, SetMetadata, type Type } from '@nestjs/common';
import type { RecordId } from '../api.js';
import type { Change, Hold } from '../validation/change.js';
import { ExtensionPoint } from '../wiring/extension-point.js';
import type { Resource } from './resource.js';

/** A change to fields that change only by approval. */
export interface Proposal {
  /** The id to give the record in which it waits. */
  readonly id: string;
  readonly resource: Resource;
  /** The record to change, as it is stored. */
  readonly record: Record<string, unknown>;
  /** By field name, as the entity holds them: a masked value is `Masked`, and a relation is its id. */
  readonly values: Record<string, unknown>;
  readonly effectiveOn?: string;
}

/** An entity's own rules. They run for forms, the API, agents and imports; an import passes many changes at once. */
export interface RecordRules<Entity = Record<string, unknown>> {
  /** Runs before a record's row is locked, to take a lock that must come first. */
  beforeLock?(id: RecordId): Promise<void>;
  /** The same, once for all the records of a bulk action or of `imposeAll`. */
  beforeLockAll?(ids: readonly RecordId[]): Promise<void>;
  /** Runs before `check`, and may make values wait with `change.hold`. It must not write. */
  hold?(changes: readonly Change<Entity>[]): Promise<void> | void;
  /** Checks changes whose fields are each valid. It may `reject` them or add to their `values`. */
  check?(changes: readonly Change<Entity>[]): Promise<void> | void;
  /** Runs once every check has passed, just before the write. It may store some of the `values` elsewhere and remove them. */
  beforeWrite?(changes: readonly Change<Entity>[]): Promise<void> | void;
  /** Runs after the write, in its transaction. */
  saved?(changes: readonly Change<Entity>[]): Promise<void> | void;
  /** Runs in place of `saved` in an import's preview, which is rolled back. Repeat here whatever notes `Effects`. */
  previewed?(changes: readonly Change<Entity>[]): Promise<void> | void;
  /** Runs on the locked row, and refuses by throwing a problem. */
  beforeDelete?(record: Entity): Promise<void> | void;
  /** Runs after `beforeDelete`. If it returns a hold, the record stays. */
  holdDelete?(record: Entity): Promise<Hold | undefined> | Hold | undefined;
  deleted?(record: Entity): Promise<void> | void;
  /** Like `deleted`, once for all the records that went together, as when an import is undone. */
  allDeleted?(records: readonly Entity[]): Promise<void> | void;
  /** Runs first in an undo. From `undoNotes`, it may add to the `values`, or `reject` a field so that it alone stays. */
  undo?(changes: readonly Change<Entity>[]): Promise<void> | void;
  /** For an entity in which changes wait: stores one, in the transaction of the save that asked for it. */
  propose?(proposal: Proposal): Promise<void>;
  /** For an entity in which changes wait: takes one back, because the import that made it is being undone. */
  withdraw?(id: RecordId): Promise<'withdrawn' | 'applied' | 'gone'>;
}
export const RecordRules = new ExtensionPoint<RecordRules>('RecordRules');

const ENTITY = Symbol('entity');

/** Makes a provider the rules of an entity. An entity can have several. */
export function RulesFor<Entity>(entity: Type<Entity>): (provider: Type<RecordRules<Entity>>) => void {
  return (provider) => {
    for (const decorate of [Injectable(), SetMetadata(RecordRules.key, true), SetMetadata(ENTITY, entity)])
      decorate(provider);
  };
}

export function entityOfRules(rules: RecordRules): unknown {
  return Reflect.getMetadata(ENTITY, rules.constructor);
}
