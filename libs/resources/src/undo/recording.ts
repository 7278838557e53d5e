import { type Change, type Resource, sql, type UnitOfWork } from 'keelson/core';
import { ROW } from '../../../core/src/internal.js';
import { inBatches, ROWS_PER_STATEMENT } from '../writing/batches.js';
import { asKey, digestedColumns, digestOf, restorableColumns, snapshotsOf } from './columns.js';

const row = sql.identifier(ROW);

/**
 * Collects what undoing one import or bulk change needs. It compares rows in the database before and after, so it
 * also sees what an import handler or a trigger wrote.
 */
export class Recording {
  /** Each row as it was, and its collections, in PostgreSQL's text form, by id. */
  private readonly images = new Map<string, { image: string; lists: string }>();

  constructor(
    private readonly unit: UnitOfWork,
    readonly resource: Resource,
  ) {}

  /** Call it with the locked records that may be updated, before they are. */
  async before(entities: readonly Record<string, unknown>[]): Promise<void> {
    const { resource } = this;
    const ids = entities.map((entity) => entity[resource.key.property]);
    if (ids.length === 0) return;
    const rows = await this.unit.query<{ id: string; image: string; lists: string }>(sql`
      SELECT ${resource.id()}::text AS id, ROW(${row}.*)::text AS image, ${snapshotsOf(resource)}::text AS lists
      FROM ${resource.from()} WHERE ${resource.id()} = ANY(${asKey(resource, ids)})`);
    for (const { id, ...image } of rows) this.images.set(id, image);
  }

  /** Stores the changes that were kept, and returns the ids of the new records. */
  async store(importId: string, changes: readonly Change[]): Promise<string[]> {
    const { resource } = this;
    const written = changes.filter((change) => !change.whollyHeld);
    const created = written.filter(({ before }) => !before).map((change) => this.idOf(change));
    if (created.length > 0)
      await this.unit.query(sql`
        INSERT INTO keelson_import_records (import_id, record, created, digest)
        SELECT ${importId}, ${resource.id()}::text, true, ${digestOf(resource, digestedColumns(resource))}
        FROM unnest(${asKey(resource, created)}) AS keelson_id JOIN ${resource.from()} ON ${resource.id()} = keelson_id`);
    const updated = written.filter(({ before }) => before);
    for await (const batch of inBatches(updated, ROWS_PER_STATEMENT))
      await this.storeUpdates(importId, batch);
    return created;
  }

  private async storeUpdates(importId: string, changes: readonly Change[]): Promise<void> {
    const { resource } = this;
    const ids = changes.map((change) => this.idOf(change));
    const kept = [...restorableColumns(resource), ...resource.model.collections].map(({ name }) => name);
    await this.unit.query(sql`
      INSERT INTO keelson_import_records (import_id, record, created, digest, effective_on, old_values, new_values, notes)
      SELECT ${importId}, ${resource.id()}::text, false, ${digestOf(resource, digestedColumns(resource))},
        input.effective_on, difference.old, difference.new, input.notes
      FROM unnest(
        ${asKey(resource, ids)},
        ${ids.map((id) => this.images.get(id)?.image)}::text[],
        ${ids.map((id) => this.images.get(id)?.lists)}::jsonb[],
        ${changes.map(({ effectiveOn }) => effectiveOn ?? null)}::date[],
        ${changes.map(({ undoNotes }) => (undoNotes ? JSON.stringify(undoNotes) : null))}::jsonb[]
      ) AS input (id, image, lists, effective_on, notes)
      JOIN ${resource.from()} ON ${resource.id()} = input.id,
      jsonb_concat(to_jsonb(input.image::${sql.raw(resource.model.table)}), input.lists) AS keelson_old,
      LATERAL (
        SELECT jsonb_object_agg(pair.key, keelson_old -> pair.key) AS old, jsonb_object_agg(pair.key, pair.value) AS new
        FROM jsonb_each(to_jsonb(${row}.*) || ${snapshotsOf(resource)}) AS pair
        WHERE pair.value <> keelson_old -> pair.key AND pair.key = ANY(${kept})
      ) AS difference
      WHERE difference.old IS NOT NULL OR input.notes IS NOT NULL`);
  }

  private idOf({ saved, before, values }: Change): string {
    return String((before ?? saved ?? values)[this.resource.key.property]);
  }
}
