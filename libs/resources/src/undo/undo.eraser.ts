import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { Contributes, Eraser, type ErasureSubject, Resources, sql, UnitOfWork } from 'keelson/core';
import { ERASED, Mentions } from '../../../audit/src/internal.js';

interface Entry {
  readonly importId: string;
  readonly resource: string;
  readonly record: string;
  readonly values: unknown;
}

/** Removes a person from what undo keeps: old values that are theirs or mention them, file names and user names. */
@Injectable()
@Contributes(Eraser)
export class UndoEraser implements Eraser {
  readonly name = 'import_history';

  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
  ) {}

  async count(subject: ErasureSubject): Promise<number> {
    return (await this.entriesAbout(subject)).length + (await this.filesNaming(subject)).length;
  }

  async erase(subject: ErasureSubject): Promise<number> {
    const [entries, files] = [await this.entriesAbout(subject), await this.filesNaming(subject)];
    // The row stays, so that an undo can say why it leaves the record alone.
    await this.unit.query(sql`
      UPDATE keelson_import_records SET erased = true, digest = NULL, old_values = NULL, new_values = NULL, notes = NULL
      WHERE (import_id, record) IN (
        SELECT * FROM unnest(${entries.map(({ importId }) => importId)}::bigint[], ${entries.map(({ record }) => record)}::text[]))`);
    await this.unit.query(sql`UPDATE keelson_imports SET file_name = ${ERASED} WHERE id = ANY(${files})`);
    for (const column of [sql`user_name`, sql`undone_by`])
      await this.unit.query(
        sql`UPDATE keelson_imports SET ${column} = ${ERASED} WHERE ${column} = ANY(${subject.userNames ?? []})`,
      );
    return entries.length + files.length;
  }

  private async entriesAbout({ records, identifiers, chosen = [], held }: ErasureSubject): Promise<Entry[]> {
    const anyMention = new Mentions([...identifiers, ...chosen.flatMap((place) => place.identifiers)]);
    const values = sql`jsonb_build_array(old_values, new_values, notes)`;
    const entries = await this.unit.read<Entry>(sql`
      SELECT import_id AS "importId", resource, record, ${values} AS values
      FROM keelson_import_records JOIN keelson_imports ON id = import_id
      WHERE NOT erased AND ${sql.or(
        sql`record = ANY(${[...records.values()].flat()})`,
        sql.and(sql`NOT created`, anyMention.mayBeIn(sql`${values}::text`)),
      )}`);
    return entries.filter((entry) => {
      const model = this.resources.all.find(({ name }) => name === entry.resource)?.model.name ?? '';
      if (held?.get(model)?.includes(entry.record)) return false;
      if (records.get(model)?.includes(entry.record)) return true;
      const here = chosen.filter((place) => place.model === model && place.record === entry.record);
      const mentions = new Mentions([...identifiers, ...here.flatMap((place) => place.identifiers)]);
      return !isDeepStrictEqual(mentions.redact(entry.values), entry.values);
    });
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
