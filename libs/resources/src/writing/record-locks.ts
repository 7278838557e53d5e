import { Injectable } from '@nestjs/common';
import { Extensions, Problem, type RecordId, type Resource, type Stored } from 'keelson/core';
import { rulesOf } from './rules-of.js';
import { keyOf, StoredRecords } from './stored-records.js';

type Row = Record<string, unknown>;

/** Locks records, in id order, until the transaction ends. Every write of a stored record begins here. */
@Injectable()
export class RecordLocks {
  constructor(
    private readonly stored: StoredRecords,
    private readonly extensions: Extensions,
  ) {}

  /** Locks a record in the actor's scope, or throws a 404. */
  async one(resource: Resource, id: RecordId): Promise<Stored> {
    const keys = [keyOf(resource, id)];
    await this.runRules(resource, keys);
    const [locked] = await this.many(resource, keys);
    if (!locked) throw Problem.notFound();
    return locked;
  }

  /** Locks those that are in the actor's scope. It does not run the rules. */
  many(resource: Resource, ids: readonly RecordId[]): Promise<Stored[]> {
    return this.stored.withRights(resource, ids, { lock: true });
  }

  /** Like `one`, whoever the actor is. */
  async oneUnscoped(resource: Resource, id: RecordId): Promise<Row> {
    return (await this.allUnscoped(resource, [id]))[0]!;
  }

  /** Throws a 404 if one is missing. */
  async allUnscoped(resource: Resource, ids: readonly RecordId[]): Promise<Row[]> {
    const keys = ids.map((id) => keyOf(resource, id));
    await this.runRules(resource, keys);
    const locked = await this.stored.unscoped(resource, keys, { lock: true });
    if (locked.length < keys.length) throw Problem.notFound();
    return locked;
  }

  /** Runs the entity's rules that take the locks which must come first. */
  async runRules(resource: Resource, ids: readonly RecordId[]): Promise<void> {
    for (const rules of rulesOf(this.extensions, resource)) {
      if (rules.beforeLock) for (const id of ids) await rules.beforeLock(id);
      await rules.beforeLockAll?.(ids);
    }
  }
}
