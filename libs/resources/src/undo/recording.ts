import { type Change, type Resource, sql, type UnitOfWork } from 'keelson/core';
import { DAMAGED, inBatches, plainTextOf, ROW, ROWS_PER_STATEMENT } from '../../../core/src/internal.js';
import { asKey, digestedColumns, digestOf, restorableColumns, snapshotsOf, versionOf } from './columns.js';
import { type Difference, type Differences } from './differences.js';

const row = sql.identifier(ROW);

interface Compared extends Pick<Difference, 'old' | 'new'> {
  readonly id: string;
  readonly digest: string;
  readonly version: string | null;
  readonly ciphertexts: Difference['encrypted'] | null;
}

/**
 * Collects what undoing one import or bulk change needs. It compares rows in the database before and after, so it
 * also sees what an import handler or a trigger wrote.
 */
export class Recording {
  /** Each row as it was, and its collections, in PostgreSQL's text form, by id. */
  private readonly images = new Map<string, { image: string; lists: string }>();

  constructor(
    private readonly unit: UnitOfWork,
    private readonly differences: Differences,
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
        INSERT INTO keelson_import_records (import_id, record, created, digest, version)
        SELECT ${importId}, ${resource.id()}::text, true, ${digestOf(resource, digestedColumns(resource))}, ${versionOf(resource)}
        FROM unnest(${asKey(resource, created)}) AS keelson_id JOIN ${resource.from()} ON ${resource.id()} = keelson_id`);
    const updated = written.filter(({ before }) => before);
    for await (const batch of inBatches(updated, ROWS_PER_STATEMENT))
      await this.storeUpdates(importId, batch);
    return created;
  }

  private async storeUpdates(importId: string, changes: readonly Change[]): Promise<void> {
    const found = await this.compare(changes.map((change) => this.idOf(change)));
    const entries = changes.flatMap((change) => {
      const { effectiveOn = null, undoNotes: notes = null } = change;
      const compared = found.get(this.idOf(change));
      if (!compared || (compared.old === null && compared.ciphertexts === null && !notes)) return [];
      const { id: record, digest, version, old, new: now, ciphertexts } = compared;
      const difference = this.differences.encrypt({
        old,
        new: now,
        notes,
        encrypted: this.decrypted(ciphertexts ?? {}),
      });
      return [{ record, digest, version, effective_on: effectiveOn, difference }];
    });
    await this.unit.query(sql`
      INSERT INTO keelson_import_records (import_id, record, created, digest, version, effective_on, difference)
      SELECT ${importId}, record, false, digest, version, effective_on, difference
      FROM json_populate_recordset(NULL::keelson_import_records, ${JSON.stringify(entries)})`);
  }

  private async compare(ids: string[]): Promise<Map<string, Compared>> {
    const { resource } = this;
    const columns = restorableColumns(resource);
    const kept = [...columns, ...resource.model.collections].map(({ name }) => name);
    const isEncrypted = sql`pair.key = ANY(${columns.filter(({ encrypted }) => encrypted).map(({ name }) => name)})`;
    const rows = await this.unit.query<Compared>(sql`
      SELECT ${resource.id()}::text AS id, ${digestOf(resource, digestedColumns(resource))} AS digest,
        ${versionOf(resource)} AS version, difference.*
      FROM unnest(
        ${asKey(resource, ids)},
        ${ids.map((id) => this.images.get(id)?.image)}::text[],
        ${ids.map((id) => this.images.get(id)?.lists)}::jsonb[]
      ) AS input (id, image, lists)
      JOIN ${resource.from()} ON ${resource.id()} = input.id,
      jsonb_concat(to_jsonb(input.image::${sql.raw(resource.model.table)}), input.lists) AS keelson_old,
      LATERAL (
        SELECT (jsonb_object_agg(pair.key, keelson_old -> pair.key) FILTER (WHERE NOT ${isEncrypted}))::text AS old,
          (jsonb_object_agg(pair.key, pair.value) FILTER (WHERE NOT ${isEncrypted}))::text AS new,
          jsonb_object_agg(pair.key, jsonb_build_array(keelson_old -> pair.key, pair.value)) FILTER (WHERE ${isEncrypted}) AS ciphertexts
        FROM jsonb_each(to_jsonb(${row}.*) || ${snapshotsOf(resource)}) AS pair
        WHERE pair.value <> keelson_old -> pair.key AND pair.key = ANY(${kept})
      ) AS difference`);
    return new Map(rows.map((each) => [each.id, each]));
  }

  /** A damaged old value is left out: the import has mended it, and nobody wants it back. */
  private decrypted(ciphertexts: Difference['encrypted']): Difference['encrypted'] {
    const pairs = restorableColumns(this.resource)
      .filter(({ name }) => name in ciphertexts)
      .map(
        (column) =>
          [column.name, ciphertexts[column.name]!.map((each) => each && plainTextOf(column, each))] as const,
      );
    return Object.fromEntries(pairs.filter(([, [old]]) => old !== DAMAGED)) as Difference['encrypted'];
  }

  private idOf({ saved, before, values }: Change): string {
    return String((before ?? saved ?? values)[this.resource.key.property]);
  }
}
