import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import {
  Batches,
  type Change,
  Extensions,
  type ImportHandler,
  Problem,
  type Resource,
  sql,
  type Stored,
  UnitOfWork,
} from 'keelson/core';
import { fromDatabase, inBatches, ROWS_PER_STATEMENT } from '../../../core/src/internal.js';
import { collectionsOf } from '../collections/kinds.js';
import { RecordLocks } from '../writing/record-locks.js';
import { RecordWriter } from '../writing/record-writer.js';
import { rulesOf } from '../writing/rules-of.js';
import { restorableColumns } from './columns.js';
import type { PastImport } from './import-history.js';
import { Attempts, type Kept, merged, type Outcome } from './outcome.js';
import { propertyOf, Reversal, type UpdatedRecord } from './reversal.js';
import { type Entry, UpdateEntries } from './update-entries.js';

/** Gives the records that an import or a bulk change updated their old values back. */
@Injectable()
export class UpdatedRecords {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly writer: RecordWriter,
    private readonly locks: RecordLocks,
    private readonly entries: UpdateEntries,
    private readonly attempts: Attempts,
    private readonly extensions: Extensions,
    private readonly modules: ModuleRef,
    private readonly batches: Batches,
  ) {}

  async restore(resource: Resource, past: PastImport): Promise<Outcome> {
    const rows = await this.unit.query<{ id: string }>(sql`
      SELECT record AS id FROM keelson_import_records WHERE import_id = ${past.id} AND NOT created`);
    if (rows.length === 0) return merged([]);
    const ids = rows.map(({ id }) => id);
    const locked = await this.locks.many(resource, ids);
    const storedById = new Map(locked.map((each) => [String(each.entity[resource.key.property]), each]));

    const kept: Kept[] = ids.filter((id) => !storedById.has(id)).map((id) => ({ id, code: 'not_found' }));
    const records: UpdatedRecord[] = [];
    for await (const batch of inBatches(await this.entries.of(resource, past))) {
      for (const entry of batch) {
        const stored = storedById.get(entry._id);
        const code = stored && this.refusal(resource, past, entry, stored);
        if (code) kept.push({ id: entry._id, code });
        else if (stored) records.push(await this.recordOf(resource, entry, stored));
      }
    }
    // They are checked together, since half of a reorganisation can break a rule that the whole of it keeps.
    const outcome = await this.attempts.run(records, (group) => this.reverse(resource, past, group));
    return merged([outcome, { undone: 0, kept }]);
  }

  private refusal(resource: Resource, past: PastImport, entry: Entry, stored: Stored): string | undefined {
    if (entry._erased) return 'erased';
    if (entry._differing.length === 0 && !entry._notes) return undefined;
    // A field that the import wrote has since been dropped, archived or given another type.
    const known = [...restorableColumns(resource), ...resource.model.collections].map(({ name }) => name);
    if (!entry._differing.every((name) => known.includes(name))) return 'changed_since';
    const handler = this.handlerOf(resource, past);
    const state = resource.model.columns.find(({ isState }) => isState);
    if (!handler || !state || !entry._differing.includes(state.name))
      return stored.editable ? undefined : 'not_allowed';
    // The handler moved it on, and only the handler can move it back.
    if (!handler.undo) return 'moved_on';
    return entry._untouched ? undefined : 'changed_since';
  }

  private async reverse(
    resource: Resource,
    past: PastImport,
    group: readonly UpdatedRecord[],
  ): Promise<Outcome> {
    const handler = this.handlerOf(resource, past);
    const reversals = group.map((record) => new Reversal(resource, record, handler?.undo !== undefined));
    for (const rules of rulesOf(this.extensions, resource)) await rules.undo?.(changesOf(reversals));
    for (const reversal of reversals) reversal.settle();

    const writing = reversals.filter(({ writes }) => writes);
    await this.writer.checkLocked(resource, changesOf(writing));
    const refused = new Set(
      writing.filter(({ change }) => change.errors.length > 0).map(({ record }) => record),
    );
    if (refused.size > 0) {
      // The others were checked as if these would be written too.
      const rest = await this.reverse(
        resource,
        past,
        group.filter((record) => !refused.has(record)),
      );
      const kept = writing.flatMap(({ record, change }) =>
        refused.has(record) ? this.attempts.explain(record.id, Problem.invalid(...change.errors)) : [],
      );
      return merged([rest, { undone: 0, kept }]);
    }

    const changes = changesOf(writing).filter((change) => !change.whollyHeld);
    if (handler?.undo) await handler.undo(changes);
    else await this.write(resource, changes);
    const rejected = changes.find(({ errors }) => errors.length > 0);
    if (rejected) throw Problem.invalid(...rejected.errors);

    const waiting = writing.filter(({ change }) => change.held);
    for (const { change } of waiting) await change.held!.store();
    const held = waiting.map(({ record, change }): Kept => {
      const fields = resource.model.allFields.filter((field) => propertyOf(field) in change.held!.values);
      return { id: record.id, code: 'held', fields: fields.map(({ name }) => name) };
    });
    return { undone: changes.length, kept: [...reversals.flatMap(({ kept }) => kept), ...held] };
  }

  private handlerOf({ declaration }: Resource, { kind }: PastImport): ImportHandler | undefined {
    const type = kind === 'import' ? declaration.import?.handler : undefined;
    return type && this.modules.get(type, { strict: false });
  }

  private async write(resource: Resource, changes: readonly Change[]): Promise<void> {
    for await (const batch of inBatches(changes, ROWS_PER_STATEMENT))
      await this.writer.write(resource, batch);
    for await (const batch of this.batches.of(changes, ROWS_PER_STATEMENT)) {
      if ((await this.writer.outsideScope(resource, batch)).length > 0)
        throw new Problem(403, 'out_of_scope');
      await this.writer.announce(resource, batch);
    }
  }

  private async recordOf(resource: Resource, entry: Entry, stored: Stored): Promise<UpdatedRecord> {
    const old = new Map<string, unknown>();
    const overwritten = new Set<string>();
    const add = (name: string, property: string, value: unknown): void => {
      old.set(property, value);
      if (entry._overwritten.includes(name)) overwritten.add(property);
    };
    for (const column of restorableColumns(resource).filter(({ name }) => entry._differing.includes(name)))
      add(column.name, column.property, fromDatabase(column, entry[column.name]));
    for (const [index, collection] of collectionsOf(resource).entries()) {
      const { name } = collection.field;
      if (entry._differing.includes(name))
        add(name, name, await collection.restore(this.unit, entry._lists[index]!, stored.entity));
    }
    return { id: entry._id, stored, old, overwritten, effectiveOn: entry._effectiveOn, notes: entry._notes };
  }
}

function changesOf(reversals: readonly Reversal[]): Change[] {
  return reversals.map(({ change }) => change);
}
