import type { RecordId, Resource, UnitOfWork } from 'keelson/core';
import { inBatches, type ModelField, ROWS_PER_STATEMENT } from '../../../core/src/internal.js';
import { readValue, type RecordLocks, Refusal } from '../../../resources/src/internal.js';
import type { ImportOptions } from '../api.js';
import { keyFields } from '../table/lay-out.js';
import { findByKey, type KeyMatch, keyText, looseKey } from './find-by-key.js';
import type { ImportRow } from './import-row.js';

interface Keyed {
  row: ImportRow;
  key: unknown[];
  /** The records that have this key, and those that have a similar one. */
  exact?: KeyMatch[];
  similar?: KeyMatch[];
}

/** Ties rows to stored records by the import key, and fails those whose key is not theirs to use. */
export class KeyMatcher {
  private readonly fields: ModelField[];
  /** The rows that have no record, because their key is another row's or another record's. */
  readonly displaced = new Set<ImportRow>();

  constructor(
    private readonly unit: UnitOfWork,
    private readonly locks: RecordLocks,
    private readonly resource: Resource,
    private readonly options: ImportOptions,
  ) {
    this.fields = keyFields(resource);
  }

  async match(rows: readonly ImportRow[]): Promise<void> {
    if (this.fields.length === 0) return;
    const { similarKeys = 'fail' } = this.options;
    const keyed = await this.firstOfEachKey(rows);
    const keys = keyed.map(({ key }) => key);
    const matches = await findByKey(this.unit, this.resource, this.fields, keys);
    for (const match of matches) {
      const [entry, kind] = [keyed[match.place - 1]!, match.similar ? 'similar' : 'exact'] as const;
      entry[kind] = (entry[kind] ?? []).concat(match);
    }

    const byId = new Map<RecordId, ImportRow>();
    for (const { row, exact } of keyed) if (exact) this.tie(row, exact, byId);
    if (similarKeys !== 'different') {
      const rest = keyed.filter(({ exact }) => !exact);
      for (const { row, similar } of rest) {
        if (similar && similarKeys === 'same') this.tie(row, similar, byId);
        else if (similar) this.displace(row, new Refusal('similar_key'));
      }
      const code = similarKeys === 'same' ? 'repeated_in_file' : 'similar_in_file';
      await this.withoutRepeats(
        rest.filter(({ similar }) => !similar),
        looseKey,
        code,
      );
    }
    await this.lock(
      [...new Set(matches.map(({ id }) => id))].filter((id) => byId.has(id)),
      byId,
    );
  }

  private tie(row: ImportRow, matches: KeyMatch[], byId: Map<RecordId, ImportRow>): void {
    const { id } = matches[0]!;
    const first = byId.get(id);
    if (this.options.mode !== 'upsert') this.displace(row, new Refusal('taken'));
    else if (matches.length > 1) this.displace(row, new Refusal('ambiguous_record'));
    else if (first) this.displace(row, new Refusal('repeated_in_file', { row: first.number }));
    else byId.set(id, row);
  }

  private async firstOfEachKey(rows: readonly ImportRow[]): Promise<Keyed[]> {
    const keyed: Keyed[] = [];
    for await (const batch of inBatches(rows)) {
      for (const row of batch) {
        const key = this.fields.map((field) => keyPart(row, field, this.unit));
        if (key.some((part) => part === undefined || part instanceof Refusal)) continue;
        if (key.some((part) => part !== null)) keyed.push({ row, key });
      }
    }
    return this.withoutRepeats(keyed, keyText, 'repeated_in_file');
  }

  private async withoutRepeats(all: Keyed[], textOf: typeof keyText, code: string): Promise<Keyed[]> {
    const firsts = new Map<string, Keyed>();
    for await (const batch of inBatches(all, ROWS_PER_STATEMENT)) {
      for (const keyed of batch) {
        const text = textOf(keyed.key);
        const first = firsts.get(text);
        if (first) this.displace(keyed.row, new Refusal(code, { row: first.row.number }));
        else firsts.set(text, keyed);
      }
    }
    return [...firsts.values()];
  }

  /** The ids come in order, so the locks are taken in order across batches too. */
  private async lock(ordered: RecordId[], byId: Map<RecordId, ImportRow>): Promise<void> {
    const { resource } = this;
    for await (const ids of inBatches(ordered)) {
      for (const stored of await this.locks.many(resource, ids)) {
        const id = stored.entity[resource.key.property] as RecordId;
        Object.assign(byId.get(id)!, { id, stored });
      }
    }
    // The record was deleted, or left the scope, while the import waited for its lock.
    for (const row of byId.values()) if (!row.stored) this.displace(row, new Refusal('taken'));
  }

  private displace(row: ImportRow, refusal: Refusal): void {
    row.refuse(this.fields[0]!, refusal);
    row.partial = this.options.mode === 'upsert';
    this.displaced.add(row);
  }
}

/** An empty optional field is a part of the key like any other. Returns `undefined` for a part that is not known. */
function keyPart(row: ImportRow, field: ModelField, { actor }: UnitOfWork): unknown {
  if (row.hasFault(field.name)) return undefined;
  const given = row.input[field.name] ?? field.default?.(actor);
  if (given != null) return readValue(given, field);
  return field.column.metadata.isNullable ? null : undefined;
}
