import { Injectable } from '@nestjs/common';
import { AuditTrail } from 'keelson/audit';
import {
  Change,
  Clock,
  Events,
  Extensions,
  type Hold,
  prepared,
  Problem,
  type RecordId,
  type RecordRules,
  type Resource,
  Resources,
  sql,
  type Stored,
  UnitOfWork,
} from 'keelson/core';
import type { HeldJson } from '../../../core/src/api.js';
import { inBatches } from '../../../core/src/internal.js';
import { ApprovalHolds } from '../approval/approval-holds.js';
import { collectionsOf } from '../collections/kinds.js';
import { RecordValidator } from '../validation/record-validator.js';
import { checkPointers } from './check-pointers.js';
import { RecordLocks } from './record-locks.js';
import { rulesOf } from './rules-of.js';
import { hasKeyIn } from './stored-records.js';
import { idOf, writeRows } from './write-rows.js';

type Row = Record<string, unknown>;

/** The record to show after a save. For a new one that waits as a whole, it is the record in which it waits. */
export interface SaveResult {
  readonly resource: Resource;
  readonly id: RecordId;
  readonly held?: HeldJson;
}

interface UpdateOptions {
  /** Without it, the input must have the `version` that the caller saw. */
  readonly anyVersion?: boolean;
  /** For a caller that has checked the actor's right to these values in another way. */
  readonly ignoresEditable?: boolean;
  /** Gets the change while the locked row is still as it was. */
  readonly beforeSave?: (change: Change) => Promise<void>;
}

/**
 * The one place where records are written. A save has these steps: lock, compare the version, validate, check the
 * rules, write, check the scope, announce. `create`, `update` and `delete` run them for one record and throw at the
 * first error. An import calls the steps with many changes at once, and a transition calls the lock and the write.
 */
@Injectable()
export class RecordWriter {
  private readonly validators: ReadonlyMap<Resource, RecordValidator>;

  constructor(
    private readonly unit: UnitOfWork,
    private readonly locks: RecordLocks,
    private readonly resources: Resources,
    private readonly extensions: Extensions,
    private readonly events: Events,
    private readonly trail: AuditTrail,
    private readonly clock: Clock,
    private readonly approvals: ApprovalHolds,
  ) {
    this.validators = new Map(
      resources.all.map((each) => [
        each,
        new RecordValidator(each.model, each.declaration.dated?.fields, collectionsOf(each)),
      ]),
    );
  }

  async create(resource: Resource, input: unknown): Promise<SaveResult> {
    return this.save(resource, this.validate(resource, objectOf(input)));
  }

  async update(
    resource: Resource,
    id: RecordId,
    input: unknown,
    { anyVersion = false, ignoresEditable = false, beforeSave }: UpdateOptions = {},
  ): Promise<SaveResult> {
    const values = objectOf(input);
    const stored = await this.locks.one(resource, id);
    if (!anyVersion) compareVersion(resource, stored, values.version);
    const change = this.validate(resource, values, stored);
    if (change.errors.length === 0 && Object.keys(change.values).length === 0) {
      // No row is written, so no trigger logs this save.
      const record = String(idOf(resource, change));
      if (resource.model.audited) this.trail.record({ kind: 'update', model: resource.model.name, record });
      return { resource, id };
    }
    if (!stored.editable && !ignoresEditable) throw new Problem(403, 'not_editable');
    const overwrites = change.errors.filter(({ code }) => code === 'masked_overwrite');
    if (overwrites.length > 0) throw new Problem(403, 'masked_overwrite', {}, { errors: overwrites });
    await beforeSave?.(change);
    return this.save(resource, change, { editable: !ignoresEditable });
  }

  async delete(resource: Resource, id: RecordId, version?: number): Promise<HeldJson | undefined> {
    const stored = await this.locks.one(resource, id);
    if (version !== undefined) compareVersion(resource, stored, version);
    if (!stored.deletable) throw new Problem(403, 'not_deletable');
    const hold = await this.deleteLocked(resource, [stored.entity]);
    return hold && store(hold);
  }

  /**
   * Deletes all of these locked records, or none if a rule makes one wait: it then returns that hold, not yet stored.
   * `clear` runs just before the delete.
   */
  async deleteLocked(
    resource: Resource,
    entities: readonly Row[],
    clear?: () => Promise<void>,
  ): Promise<Hold | undefined> {
    if (entities.length === 0) return undefined;
    const { deletedAt } = resource.model;
    const all = this.rulesOf(resource);
    const ids = entities.map((entity) => entity[resource.key.property] as RecordId);
    for (const rules of all)
      if (rules.beforeDelete) for (const entity of entities) await rules.beforeDelete(entity);
    for (const rules of all.filter((each) => each.holdDelete)) {
      for (const entity of entities) {
        const hold = await rules.holdDelete?.(entity);
        if (hold) return hold;
      }
    }
    await clear?.();
    if (deletedAt)
      await this.write(
        resource,
        entities.map((entity) => new Change(entity, { [deletedAt.property]: this.clock.now() })),
      );
    else await this.unit.query(sql`DELETE FROM ${resource.from()} WHERE ${hasKeyIn(resource, ids)}`);
    for (const rules of all) {
      if (rules.deleted) for (const entity of entities) await rules.deleted(entity);
      await rules.allDeleted?.(entities);
    }
    await this.events.publish({ type: 'deleted', resource: resource.name, ids });
    return undefined;
  }

  /** Saves the values that an action gave to locked records: all of them, or none. They may leave the actor's scope. */
  async saveLocked(resource: Resource, all: readonly Change[]): Promise<void> {
    const changes = all.filter(({ values }) => Object.keys(values).length > 0);
    await this.checkLocked(resource, changes);
    const refused = all.find(({ errors }) => errors.length > 0);
    if (refused) throw Problem.invalid(...refused.errors);
    const written = changes.filter((change) => !change.whollyHeld);
    if (written.length > 0) {
      await this.write(resource, written);
      await this.announce(resource, written);
    }
    for (const { held } of changes) await held?.store();
  }

  /** Checks values that code has given to locked records: the decorators, the related records and the rules. */
  async checkLocked(resource: Resource, changes: readonly Change[]): Promise<void> {
    for await (const batch of inBatches(changes))
      for (const change of batch) this.validators.get(resource)!.checkValues(change);
    await this.checkRelations(resource, changes);
    await this.checkRules(resource, changes);
  }

  /** Checks each field of the input, and keeps those that differ from `stored`. It makes no query. */
  validate(resource: Resource, input: Readonly<Row>, stored?: Stored): Change {
    return this.validators.get(resource)!.read(input, this.unit.actor, stored);
  }

  /** Runs the entity's `hold` rules, its `byApproval` and its `check` rules on the changes that have no error yet. */
  async checkRules(resource: Resource, changes: readonly Change[]): Promise<void> {
    const valid = changes.filter((change) => change.errors.length === 0);
    const mayWait = valid.filter((change) => !change.approval);
    if (mayWait.length > 0) for (const rules of this.rulesOf(resource)) await rules.hold?.(mayWait);
    await this.approvals.hold(resource, valid);
    // Both must be valid: the change as it was sent, and what is left of it. The copy shares its `errors`.
    const asSent = valid.flatMap((change) =>
      change.held
        ? Object.assign(new Change(), change, { values: { ...change.values, ...change.held.values } })
        : [],
    );
    await this.runChecks(resource, asSent);
    await this.runChecks(
      resource,
      valid.filter((change) => !change.whollyHeld),
    );
  }

  private async runChecks(resource: Resource, changes: readonly Change[]): Promise<void> {
    for (const rules of this.rulesOf(resource)) {
      const valid = changes.filter((change) => change.errors.length === 0);
      if (valid.length > 0) await rules.check?.(valid);
    }
  }

  /** Runs the entity's `beforeWrite` rules, writes the changes, and sets each `saved`. */
  async write(resource: Resource, changes: readonly Change[]): Promise<void> {
    for (const rules of this.rulesOf(resource)) await rules.beforeWrite?.(changes);
    await writeRows(this.unit, resource, changes, this.clock);
  }

  /** Returns the written changes whose records the actor can no longer see, or with `editable`, no longer edit. */
  async outsideScope(
    resource: Resource,
    changes: readonly Change[],
    { editable = true } = {},
  ): Promise<Change[]> {
    const { actor } = this.unit;
    // A save erases nobody. Leaving that out spares most saves the query.
    const allowed = sql.and(resource.scope(actor), !editable || resource.editableUnlessErased(actor));
    if (/^[()]*true[()]*$/.test(allowed.compile().text)) return [];
    const ids = changes.map((change) => idOf(resource, change));
    const select = sql`
      SELECT ${resource.id()} AS id FROM ${resource.from()} WHERE ${hasKeyIn(resource, ids)} AND ${allowed} IS NOT TRUE`;
    const rows = await this.unit.query(ids.length === 1 ? prepared(select) : select);
    const outside = new Set(rows.map(({ id }) => String(id)));
    return changes.filter((_, index) => outside.has(String(ids[index])));
  }

  /** Runs the entity's `saved` rules on written changes, and publishes their events. */
  async announce(resource: Resource, changes: readonly Change[]): Promise<void> {
    for (const rules of this.rulesOf(resource)) await rules.saved?.(changes);
    for (const type of ['created', 'changed'] as const) {
      const ofType = changes.filter(({ before }) => (before ? 'changed' : 'created') === type);
      await this.events.publish({
        type,
        resource: resource.name,
        ids: ofType.map((each) => idOf(resource, each)),
      });
    }
  }

  /** Takes the place of `announce` for written changes that will be rolled back. */
  async preview(resource: Resource, changes: readonly Change[]): Promise<void> {
    for (const rules of this.rulesOf(resource)) await rules.previewed?.(changes);
  }

  private async save(resource: Resource, change: Change, { editable = true } = {}): Promise<SaveResult> {
    await this.checkRelations(resource, [change]);
    await this.checkRules(resource, [change]);
    if (change.errors.length > 0) throw Problem.invalid(...change.errors);
    if (!change.whollyHeld) {
      await this.write(resource, [change]);
      if ((await this.outsideScope(resource, [change], { editable })).length > 0)
        throw new Problem(403, 'out_of_scope');
      await this.announce(resource, [change]);
    }
    const held = change.held && (await store(change.held));
    if (held && !change.before && !change.saved)
      return { resource: this.resources.named(held.resource), id: held.id, held };
    return { resource, id: idOf(resource, change), held };
  }

  private checkRelations(resource: Resource, changes: readonly Change[]): Promise<void> {
    return checkPointers(this.unit, this.resources, resource, changes);
  }

  private rulesOf(resource: Resource): readonly RecordRules[] {
    return rulesOf(this.extensions, resource);
  }
}

async function store(hold: Hold): Promise<HeldJson> {
  await hold.store();
  return { message: hold.message, resource: hold.resource, id: hold.id };
}

function objectOf(input: unknown): Row {
  if (typeof input !== 'object' || input === null || Array.isArray(input))
    throw Problem.invalid({ field: '', code: 'not_object' });
  return input as Row;
}

export function compareVersion({ model }: Resource, { entity }: Stored, seen: unknown): void {
  if (!model.version) return;
  if (!Number.isInteger(seen))
    throw Problem.invalid({ field: 'version', code: seen === undefined ? 'required' : 'not_integer' });
  const current = Number(entity[model.version.property]);
  if (current !== seen) throw Problem.versionConflict(current);
}
