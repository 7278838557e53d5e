import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { Contributes, Eraser, type ErasureSubject, Resources, sql, UnitOfWork } from 'keelson/core';
import { ERASED, Mentions } from '../../../audit/src/internal.js';
import { inBatches } from '../../../core/src/internal.js';
import { Differences } from './differences.js';

interface Entry {
  readonly importId: string;
  readonly resource: string;
  readonly record: string;
  readonly difference: string | null;
}

/** Removes a person from what undo keeps: old values that are theirs or mention them, file names and user names. */
@Injectable()
@Contributes(Eraser)
export class UndoEraser implements Eraser {
  readonly name = 'import_history';

  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly differences: Differences,
  ) {}

  async count(subject: ErasureSubject): Promise<number> {
    return (await this.entriesAbout(subject)).length + (await this.filesNaming(subject)).length;
  }

  async erase(subject: ErasureSubject): Promise<number> {
    const [entries, files] = [await this.entriesAbout(subject), await this.filesNaming(subject)];
    // The row stays, so that an undo can say why it leaves the record alone.
    await this.unit.query(sql`
      UPDATE keelson_import_records SET erased = true, digest = NULL, difference = NULL
      WHERE (import_id, record) IN (
        SELECT * FROM unnest(${entries.map(({ importId }) => importId)}::bigint[], ${entries.map(({ record }) => record)}::text[]))`);
    await this.unit.query(sql`UPDATE keelson_imports SET file_name = ${ERASED} WHERE id = ANY(${files})`);
    for (const column of [sql`user_name`, sql`undone_by`])
      await this.unit.query(
        sql`UPDATE keelson_imports SET ${column} = ${ERASED} WHERE ${column} = ANY(${subject.userNames ?? []})`,
      );
    return entries.length + files.length;
  }

  private async entriesAbout(subject: ErasureSubject): Promise<Entry[]> {
    const { records, identifiers, chosen = [], held } = subject;
    const anyMention = new Mentions([...identifiers, ...chosen.flatMap((place) => place.identifiers)]);
    // The old values are encrypted, so only the app can search them.
    const entries = await this.unit.read<Entry>(sql`
      SELECT import_id AS "importId", resource, record, difference
      FROM keelson_import_records JOIN keelson_imports ON id = import_id
      WHERE NOT erased AND ${sql.or(sql`record = ANY(${[...records.values()].flat()})`, anyMention.pattern !== '' && sql`NOT created`)}`);
    const isAbout = (entry: Entry): boolean => {
      const model = this.resources.all.find(({ name }) => name === entry.resource)?.model.name ?? '';
      if (held?.get(model)?.includes(entry.record)) return false;
      if (records.get(model)?.includes(entry.record)) return true;
      const values = this.valuesOf(entry);
      if (isDeepStrictEqual(anyMention.redact(values), values)) return false;
      const here = chosen.filter((place) => place.model === model && place.record === entry.record);
      const mentions = new Mentions([...identifiers, ...here.flatMap((place) => place.identifiers)]);
      return !isDeepStrictEqual(mentions.redact(values), values);
    };
    const found: Entry[] = [];
    for await (const batch of inBatches(entries)) found.push(...batch.filter(isAbout));
    return found;
  }

  private valuesOf({ difference }: Entry): unknown[] {
    const { old, new: now, encrypted, notes } = this.differences.decrypt(difference) ?? {};
    return [JSON.parse(old ?? 'null'), JSON.parse(now ?? 'null'), encrypted, notes];
  }

  private async filesNaming({ identifiers }: ErasureSubject): Promise<string[]> {
    if (identifiers.length === 0) return [];
    const mentions = new Mentions(identifiers);
    const files = await this.unit.read<{ id: string; name: string }>(
      'SELECT id, file_name AS name FROM keelson_imports WHERE file_name IS NOT NULL',
    );
    const spaced = (name: string): string => name.replace(/[_.-]+/g, ' ');
    return files
      .filter(({ name }) => mentions.areIn(name) || mentions.areIn(spaced(name)))
      .map(({ id }) => id);
  }
}
