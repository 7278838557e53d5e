import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { type ErasureSubject, type FoundText, sql, type Sql, UnitOfWork } from 'keelson/core';
import { inBatches, type RecordText } from '../../../core/src/internal.js';
import { isAbout } from '../access/concerns.js';
import { Chain } from '../sealing/chain.js';
import { type Diff, EncryptedValues } from '../trail/encrypted-values.js';
import type { EntryRow } from '../trail/entry-row.js';
import { Amendments, isAmendable } from './amendments.js';
import { blank, type EntryContext, type Values } from './blanking.js';
import { Mentions } from './mentions.js';
import { COMMENT, Redactions } from './redactions.js';

type Match = { id: string } & Pick<EntryContext, 'isAbout' | 'hasTheirReason'>;
type Blanked = { id: string } & Values;

const values = sql`user_name, old_values, new_values, reason, transition, export, details`;

/** The free text of an entry that belongs to no field. */
const notes = sql`(SELECT string_agg(note #>> '{}', ' | ') FROM jsonb_path_query(
  jsonb_build_array(reason, jsonb_path_query_array(export, '$.filters[*].values'), details),
  'strict $.** ? (@.type() == "string")') AS note)`;

// Someone who worked in the app for years is the user of very many entries.
const BATCH = 2000;

/** Removes a person from the trail's values and free text. What was done to which record, and when, stays. */
@Injectable()
export class TrailEraser {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly chain: Chain,
    private readonly amendments: Amendments,
    private readonly encrypted: EncryptedValues,
  ) {}

  /** Returns the texts that match: records' past values and comments with their place, and other notes without. */
  async search(pattern: string): Promise<FoundText[]> {
    const texts = await this.unit.read<RecordText | { record: null; text: string }>(sql`
      SELECT DISTINCT model, CASE WHEN field IS NOT NULL THEN record END AS record, field, text
      FROM keelson_audit_entries, LATERAL (
        SELECT * FROM unnest(fields, old_values) UNION ALL SELECT * FROM unnest(fields, new_values)
        UNION ALL VALUES (${COMMENT}::text, transition ->> 'comment'), (NULL, ${notes})
      ) AS part (field, text)
      WHERE ${isAmendable} AND concat_ws(' ', ${values}) ~ ${pattern} AND text ~ ${pattern}
        AND concat(model, '.', field) <> ALL (${this.encrypted.fields})`);
    const plain = texts.map((found) => (found.record === null ? { text: found.text } : found));
    return [
      ...plain,
      ...(await this.inEncrypted(pattern)).map(({ model, record, field, text }) => ({
        model,
        record,
        field,
        text,
      })),
    ];
  }

  /** Returns how many entries `erase` would change. */
  async count(subject: ErasureSubject): Promise<number> {
    let count = 0;
    for await (const batch of this.blanked(subject)) count += batch.length;
    return count;
  }

  /** Returns, for each list of identifiers, how many entries have one in a reason, an export's filters or the details. */
  async countInNotes(subject: ErasureSubject, lists: readonly (readonly string[])[]): Promise<number[]> {
    const entries = await this.unit.read<{ text: string }>(sql`
      SELECT ${notes} AS text
      FROM keelson_audit_entries
      WHERE ${isAmendable} AND ${isAbout(subject.records)} IS NOT TRUE AND ${isHeld(subject)} IS NOT TRUE
        AND ${new Mentions(lists.flat()).mayBeIn(sql`concat_ws(' ', reason, export, details)`)}`);
    return lists
      .map((list) => new Mentions(list))
      .map((mentions) => entries.filter(({ text }) => mentions.areIn(text)).length);
  }

  /**
   * Run it last in an erasure, because the erasure's own writes log the old values. It adds an entry of kind
   * `erasure` with the details, which is never removed.
   */
  async erase(
    subject: ErasureSubject,
    { details }: { details?: Record<string, unknown> } = {},
  ): Promise<{ entry: string; count: number }> {
    await this.chain.lock();
    const entry = await this.amendments.logCause({
      kind: 'erasure',
      model: subject.model,
      record: subject.id || null,
      details,
    });
    let count = 0;
    for await (const batch of this.blanked(subject)) {
      const ids = batch.map(({ id }) => id);
      await this.amendments.apply(entry, ids, () => this.store(batch));
      count += batch.length;
    }
    return { entry, count };
  }

  /** Yields the entries that contain something of the person, with their new values. */
  private async *blanked(subject: ErasureSubject): AsyncIterable<Blanked[]> {
    const redactions = new Redactions(subject);
    const mentioning = (await this.inEncrypted(redactions.pattern)).map(({ id }) => id);
    const matches = await this.unit.read<Match>(matchesSql(subject, redactions, mentioning));
    while (matches.length > 0) {
      const batch = new Map(matches.splice(0, BATCH).map((match) => [match.id, match]));
      const rows = await this.unit.read<Blanked & Pick<EntryRow, 'model' | 'record' | 'fields'>>(
        sql`SELECT id, model, record, fields, ${values} FROM keelson_audit_entries WHERE id = ANY (${[...batch.keys()]})`,
      );
      yield rows.flatMap((row) => {
        const { id, model, record, fields, ...before } = this.encrypted.decrypted(row);
        const after = blank(
          before,
          { ...(batch.get(id) as Match), model, record, fields },
          subject,
          redactions,
        );
        return isDeepStrictEqual(before, after)
          ? []
          : [this.encrypted.encrypted({ id, model, fields, ...after })];
      });
    }
  }

  /** The database cannot search encrypted values, so this reads them all. */
  private async inEncrypted(pattern: string): Promise<(RecordText & { id: string })[]> {
    const { models, fields } = this.encrypted;
    if (models.length === 0 || pattern === '') return [];
    const rows = await this.unit.read<Diff & { id: string; model: string; record: string }>(sql`
      SELECT id, model, record, ARRAY[field] AS fields, ARRAY[old] AS old_values, ARRAY[new] AS new_values
      FROM keelson_audit_entries, unnest(fields, old_values, new_values) AS change (field, old, new)
      WHERE model = ANY (${models}) AND model || '.' || field = ANY (${fields}) AND record IS NOT NULL`);
    const expression = new RegExp(pattern, 'u');
    const found: (RecordText & { id: string })[] = [];
    for await (const batch of inBatches(rows)) {
      for (const { id, model, record, fields, old_values, new_values } of batch.map((row) =>
        this.encrypted.decrypted(row),
      ))
        for (const text of [old_values![0], new_values![0]])
          if (text && expression.test(text)) found.push({ id, model, record, field: fields![0]!, text });
    }
    return found;
  }

  private async store(batch: readonly Blanked[]): Promise<void> {
    await this.unit.query(sql`
      UPDATE keelson_audit_entries AS entry SET erased = true, salt = gen_random_uuid(),
        (${values}) = (SELECT ${values} FROM (SELECT blank.*) AS given)
      FROM jsonb_populate_recordset(NULL::keelson_audit_entries, ${JSON.stringify(batch)}) AS blank
      WHERE entry.id = blank.id`);
  }
}

/**
 * A reason covers all that its user does on a screen for a while. So one that was given for the person's records
 * is also blanked where that user gave it within the hour.
 */
function matchesSql(subject: ErasureSubject, redactions: Redactions, mentioning: readonly string[]): Sql {
  const { records, userNames = [] } = subject;
  const readsOnlyTheirs = sql`reads <> '{}' AND reads <@ ${JSON.stringify(Object.fromEntries(records))}::jsonb`;
  return sql`
    WITH their_reasons AS MATERIALIZED (
      SELECT DISTINCT user_name AS giver, reason AS words, date_trunc('minute', at) AS given_at FROM keelson_audit_entries
      WHERE reason IS NOT NULL AND (${isAbout(records)} OR ${readsOnlyTheirs})
    )
    SELECT id, "isAbout", "hasTheirReason" FROM (
      SELECT *, coalesce(${isAbout(records)}, false) AS "isAbout",
        reason IS NOT NULL AND EXISTS (
          SELECT FROM their_reasons WHERE giver = user_name AND words = reason
            AND at BETWEEN given_at - interval '1 hour' AND given_at + interval '1 hour'
        ) AS "hasTheirReason"
      FROM keelson_audit_entries WHERE ${isAmendable} AND ${isHeld(subject)} IS NOT TRUE
    ) AS entry
    WHERE "isAbout" OR "hasTheirReason" OR ARRAY[user_name, transition ->> 'onBehalfOf'] && ${userNames}::text[]
      OR id = ANY (${mentioning}) OR ${redactions.mayChange(sql`concat_ws(' ', ${values})`)}`;
}

function isHeld({ held = new Map() }: ErasureSubject): Sql {
  return isAbout(held);
}
