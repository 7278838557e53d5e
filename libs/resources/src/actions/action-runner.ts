import { Injectable } from '@nestjs/common';
import { AuditTrail } from 'keelson/audit';
import {
  Change,
  Extensions,
  type ListQuery,
  Problem,
  type RecordId,
  type Resource,
  ResourceGate,
  SetupError,
  sql,
  type Stored,
  UnitOfWork,
} from 'keelson/core';
import type { RelationJson } from '../../../core/src/api.js';
import { parseInput, Reauthentication } from '../../../core/src/internal.js';
import type { BulkOutcome } from '../api.js';
import { BulkActions } from '../bulk/bulk-actions.js';
import { RecordReader } from '../reading/record-reader.js';
import { RecordLocks } from '../writing/record-locks.js';
import { compareVersion, RecordWriter } from '../writing/record-writer.js';
import { hasKeyIn } from '../writing/stored-records.js';
import type { RecordRequest, SelectionRequest } from './action-requests.js';
import type { DeclaredAction } from './declared-action.js';

type Failure = BulkOutcome['failed'][number];

const unavailable = (): Problem => new Problem(409, 'action_unavailable');
const idOf = ({ key }: Resource, entity?: Stored['entity']): RecordId => entity?.[key.property] as RecordId;

/** Runs an action as the current actor, for a route or an agent: admit, lock, call its provider, save, log. */
@Injectable()
export class ActionRunner {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly gate: ResourceGate,
    private readonly bulk: BulkActions,
    private readonly writer: RecordWriter,
    private readonly locks: RecordLocks,
    private readonly reader: RecordReader,
    private readonly trail: AuditTrail,
    private readonly extensions: Extensions,
  ) {}

  async onRecord(action: DeclaredAction, id: RecordId, request: RecordRequest): Promise<BulkOutcome> {
    const { resource } = action;
    const input = this.admit(action, request.input, id);
    const stored = await this.locks.one(resource, id);
    if (request.version !== undefined) compareVersion(resource, stored, request.version);
    if ((await this.available(action, [stored])).length === 0) throw unavailable();
    const [held] = await this.run(action, [stored], input);
    if (!held) return { done: 1, failed: [] };
    const { _label: label } = await this.reader.one(resource, id);
    return { done: 0, failed: [{ ...held, label }] };
  }

  /** Records that it cannot be done to are left out, and listed in `failed`. */
  async onSelection(
    action: DeclaredAction,
    query: ListQuery,
    request: SelectionRequest,
  ): Promise<BulkOutcome> {
    const { resource } = action;
    const input = this.admit(action, request.input);
    const found = await this.bulk.find(resource, query, request.ids, request.except);
    const ids = found.map(({ id }) => id);
    await this.locks.runRules(resource, ids);
    const chosen = await this.available(action, await this.locks.many(resource, ids));
    const held = await this.run(action, chosen, input);

    const chosenIds = new Set(chosen.map(({ entity }) => String(idOf(resource, entity))));
    const heldById = new Map(held.map((each) => [String(each.id), each]));
    const failed = found.flatMap((record) => {
      const id = String(record.id);
      const failure = chosenIds.has(id) ? heldById.get(id) : this.leaveOut(resource, record);
      return failure ? [{ ...record, ...failure }] : [];
    });
    for (const { id } of failed) this.reader.logged.record(resource.model.name, id);
    return {
      done: chosen.length - held.length,
      failed: [...failed, ...this.bulk.missing(resource, found, request.ids)],
    };
  }

  /** Names the action first, so that a refusal is logged under its name. Returns the parsed input. */
  private admit(action: DeclaredAction, input: unknown = {}, id?: RecordId): unknown {
    const { actor, call } = this.unit;
    call.target ??= { model: action.resource.model.name, record: id?.toString() };
    this.unit.annotate({ action: action.fullName });
    this.gate.enter(action.resource, 'read');
    if (!action.allows(actor)) throw Problem.forbidden();
    if (action.needsReauth) this.extensions.optional(Reauthentication)?.require(actor);
    return parseInput(action.input, input);
  }

  /** Asked only once the rows are locked, so that two racing calls cannot both pass `when`. */
  private async available(action: DeclaredAction, locked: readonly Stored[]): Promise<Stored[]> {
    const { resource } = action;
    const ids = locked.map(({ entity }) => idOf(resource, entity));
    const rows = await this.unit.query(sql`
      SELECT ${resource.id()} AS id FROM ${resource.from()}
      WHERE ${hasKeyIn(resource, ids)} AND ${action.available(this.unit.actor)}`);
    const available = new Set(rows.map(({ id }) => String(id)));
    return locked.filter((_, index) => available.has(String(ids[index])));
  }

  /** Returns the records whose changes a rule made wait. */
  private async run(
    { resource, handler, fullName }: DeclaredAction,
    records: readonly Stored[],
    input: unknown,
  ): Promise<Omit<Failure, 'label'>[]> {
    if (records.length === 0) return [];
    const changes = records.map(({ entity }) => new Change(entity));
    await handler.run(changes, input);
    for (const change of changes) dropUnchanged(change);
    const state = resource.model.columns.find(({ isState }) => isState);
    if (state && changes.some((change) => change.touches(state.property)))
      throw new SetupError(
        `Action "${fullName}" sets "${state.property}", which only a transition may change.`,
      );
    if (this.unit.actor.via === 'agent' && changes.some((change) => overwritesMask(resource, change)))
      throw new Problem(403, 'masked_overwrite');
    await this.writer.saveLocked(resource, changes);

    const { name: model, audited } = resource.model;
    // A trigger has logged the others. The input is not logged: it may be personal, and no field's rules cover it.
    for (const { before } of changes.filter(({ saved }) => !saved || !audited))
      this.trail.record({ kind: 'action', action: fullName, model, record: idOf(resource, before) });
    return changes.flatMap(({ before, held }) =>
      held ? [{ id: idOf(resource, before), code: 'held', detail: held.message }] : [],
    );
  }

  private leaveOut({ model }: Resource, { id }: RelationJson): Pick<Failure, 'code' | 'detail'> {
    const failure = this.bulk.explain(unavailable());
    const details = { problem: failure.code };
    this.trail.record({ kind: 'action', ok: false, model: model.name, record: id, details });
    return failure;
  }
}

/** Rules rely on `values` holding only what differs. On another day, the same value may be a change. */
function dropUnchanged({ before, values, effectiveOn }: Change): void {
  for (const [property, value] of Object.entries(values))
    if (value === undefined || (!effectiveOn && value === before?.[property])) delete values[property];
}

function overwritesMask({ model }: Resource, change: Change): boolean {
  return model.columns.some(
    ({ mask, property }) => mask && change.touches(property) && change.before?.[property] != null,
  );
}
