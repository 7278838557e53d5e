import { Inject, Injectable } from '@nestjs/common';
import { AuditTrail } from 'keelson/audit';
import {
  Batches,
  type Change,
  type ListQuery,
  Problem,
  Problems,
  readKey,
  type RecordId,
  type Resource,
  ResourceGate,
  sql,
  type Sql,
  UnitOfWork,
} from 'keelson/core';
import { z } from 'zod';
import type { RelationJson } from '../../../core/src/api.js';
import type { BulkOutcome } from '../api.js';
import { QueryGuard } from '../query/query-guard.js';
import { RecordReader } from '../reading/record-reader.js';
import { RESOURCES_OPTIONS, type ResourcesSettings } from '../resources.options.js';
import { ImportHistory } from '../undo/import-history.js';
import { RecordWriter } from '../writing/record-writer.js';
import { selecting } from './selection-schema.js';

export const bulkRequest = selecting({
  action: z.enum(['update', 'delete']),
  values: z.record(z.string(), z.unknown()).optional(),
}).refine(({ action, values = {} }) => action === 'delete' || Object.keys(values).length > 0, {
  path: ['values'],
  error: 'required',
});
export type BulkRequest = z.output<typeof bulkRequest>;

/** Saves or deletes records one by one, as a form would. One that fails does not stop the others. */
@Injectable()
export class BulkActions {
  constructor(
    @Inject(RESOURCES_OPTIONS) private readonly options: ResourcesSettings,
    private readonly unit: UnitOfWork,
    private readonly gate: ResourceGate,
    private readonly guard: QueryGuard,
    private readonly writer: RecordWriter,
    private readonly reader: RecordReader,
    private readonly problems: Problems,
    private readonly trail: AuditTrail,
    private readonly history: ImportHistory,
    private readonly batches: Batches,
  ) {}

  async run(
    resource: Resource,
    query: ListQuery,
    { action, values = {}, ids, except }: BulkRequest,
  ): Promise<BulkOutcome> {
    this.unit.annotate({ action: `bulk_${action}` });
    this.gate.enter(resource, action);
    const unwritable = Object.keys(values).find(
      (name) =>
        resource.field(name)?.readOnly !== false &&
        !isWritableLinks(resource, name) &&
        !(name === 'effectiveOn' && resource.declaration.dated),
    );
    if (unwritable !== undefined) throw Problem.invalid({ field: unwritable, code: 'not_writable' });

    const outcome: BulkOutcome = { done: 0, failed: [] };
    const found = await this.find(resource, query, ids, except);
    const recording = this.history.begin(resource);
    const saved = new Map<RecordId, Change>();
    for await (const [record] of this.batches.of(found, 1) as AsyncIterable<[RelationJson]>) {
      const beforeSave = (change: Change): Promise<void> => {
        saved.set(record.id, change);
        return recording.before([change.before!]);
      };
      try {
        const held = await this.unit.savepoint(async () =>
          action === 'delete'
            ? this.writer.delete(resource, record.id)
            : (await this.writer.update(resource, record.id, values, { anyVersion: true, beforeSave })).held,
        );
        if (held) {
          outcome.failed.push({ ...record, code: 'held', detail: held.message });
          this.reader.logged.record(resource.model.name, record.id);
        } else outcome.done += 1;
      } catch (error) {
        saved.delete(record.id);
        const failure = this.explain(error);
        outcome.failed.push({ ...record, ...failure });
        this.reader.logged.record(resource.model.name, record.id);
        this.trail.record({
          kind: action,
          ok: false,
          model: resource.model.name,
          record: record.id,
          details: { problem: failure.code },
        });
      }
    }
    outcome.failed.push(...this.missing(resource, found, ids));
    if (saved.size === 0) return outcome;
    const changes = [...saved.values()];
    const updated = changes.filter(({ whollyHeld }) => !whollyHeld).length;
    const failed = outcome.failed.filter(({ code }) => code !== 'held').length;
    const unchanged = outcome.done + outcome.failed.length - updated - failed;
    const counts = { created: 0, updated, unchanged, failed };
    return { ...outcome, importId: await this.history.add(recording, changes, { kind: 'bulk', counts }) };
  }

  /** The failures of those ids that `find` did not return. */
  missing(resource: Resource, found: readonly RelationJson[], ids?: RecordId[]): BulkOutcome['failed'] {
    const foundIds = new Set(found.map(({ id }) => String(id)));
    return [...new Set(ids)]
      .filter((id) => !foundIds.has(String(readKey(id, resource.key))))
      .map((id) => ({ id, label: String(id), ...this.explain(Problem.notFound()) }));
  }

  /** In id order, which is the order of locking. */
  async find(
    resource: Resource,
    query: ListQuery,
    ids?: RecordId[],
    except: RecordId[] = [],
  ): Promise<RelationJson[]> {
    const { source, from, where, ignoredFilters } = await this.guard.plan(resource, query);
    // Without the dropped filter, the change would reach rows that were never meant.
    if (ignoredFilters.length > 0)
      throw new Problem(403, 'masked_filter', {}, { members: { ignored: ignoredFilters } });
    const max = this.options.bulkRowLimit;
    const isAmong = (list: RecordId[]): Sql =>
      sql`${resource.id()} = ANY(${list.flatMap((id) => readKey(id, resource.key) ?? [])})`;
    const found = await this.unit.read<RelationJson>(sql`
      SELECT ${resource.id()} AS id, ${resource.label(source.language)} AS label FROM ${from}
      WHERE ${sql.and(where, !ids || isAmong(ids), sql`NOT (${isAmong(except)})`)} ORDER BY 1 LIMIT ${max + 1}`);
    if ((ids ?? found).length > max) throw new Problem(422, 'bulk_too_large', { max });
    return found;
  }

  explain(error: unknown): { code: string; detail: string } {
    const problem = this.problems.from(error);
    if (problem.status >= 500) throw error;
    const { code, detail, errors = [] } = this.problems.answer(problem, this.unit.call.locale);
    return { code, detail: errors.map(({ message }) => message).join(' ') || detail };
  }
}

/** Child rows are each record's own, so no one list suits several records. */
function isWritableLinks(resource: Resource, name: string): boolean {
  const field = resource.collection(name);
  return field?.kind === 'links' && !field.readOnly;
}
