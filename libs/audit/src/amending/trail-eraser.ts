import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { ERASED, type ErasureSubject, Mentions, Models, type Sql, sql, UnitOfWork } from 'keelson/core';
import { isAbout, type RecordSet } from '../access/concerns.js';
import { Chain } from '../sealing/chain.js';
import type { EntryRow } from '../trail/entry-row.js';
import { Amendments, isAmendable } from './amendments.js';

type Values = Pick<
  EntryRow,
  'user_name' | 'old_values' | 'new_values' | 'reads' | 'reason' | 'transition' | 'export' | 'details'
>;
type Candidate = Values &
  Pick<EntryRow, 'id' | 'model' | 'fields'> & { is_about: boolean; has_their_reason: boolean };

const values = sql`user_name, old_values, new_values, reads, reason, transition, export, details`;

/** Takes a person out of the trail's values and free text. Who did what to which record, and when, stays. */
@Injectable()
export class TrailEraser {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly chain: Chain,
    private readonly amendments: Amendments,
    private readonly models: Models,
  ) {}

  /** How many entries `erase` would blank. */
  async count(subject: ErasureSubject, keep?: RecordSet): Promise<number> {
    return (await this.blanked(subject, keep)).length;
  }

  /**
   * Run it last in an erasure, whose own writes log the old values. It leaves an entry of kind `erasure` with the
   * details, which is kept for good. The entries of the records in `keep` stay as they are.
   */
  async erase(
    subject: ErasureSubject,
    { details, keep }: { details?: Record<string, unknown>; keep?: RecordSet } = {},
  ): Promise<{ entry: string; count: number }> {
    await this.chain.lock();
    const blanked = await this.blanked(subject, keep);
    const count = blanked.length;
    const entry = await this.amendments.apply(
      {
        kind: 'erasure',
        model: subject.model,
        record: subject.id || null,
        details: { ...details, entries: count },
      },
      blanked.map(({ id }) => id),
      () =>
        this.unit.query(sql`
          UPDATE keelson_audit_entries AS entry SET erased = true, salt = gen_random_uuid(),
            (${values}) = (SELECT ${values} FROM (SELECT blank.*) AS given)
          FROM jsonb_populate_recordset(NULL::keelson_audit_entries, ${JSON.stringify(blanked)}) AS blank
          WHERE entry.id = blank.id`),
    );
    return { entry, count };
  }

  /** The entries that hold something of the person, as they are to become. */
  private async blanked(
    subject: ErasureSubject,
    keep: RecordSet = new Map(),
  ): Promise<(Values & { id: string })[]> {
    const mentions = new Mentions(subject.identifiers);
    const candidates = await this.unit.read<Candidate>(candidatesSql(subject, mentions, keep));
    return candidates.flatMap(({ id, model, fields, is_about, has_their_reason, ...before }) => {
      const after = withoutUser(mentions.redact(before), subject);
      if (has_their_reason) after.reason = null;
      if (is_about) Object.assign(after, withoutValues(after));
      else if (this.isPerson(model)) Object.assign(after, this.sparingNamesake(model, fields, before, after));
      return isDeepStrictEqual(before, after) ? [] : [{ id, ...after }];
    });
  }

  private isPerson(name: string | null): boolean {
    const sensitive = this.models.find(name)?.sensitive;
    return sensitive !== undefined && sensitive.subject === undefined;
  }

  /** Another person's own name is theirs, even when it is the same. */
  private sparingNamesake(
    model: string | null,
    fields: string[] | null,
    before: Values,
    after: Values,
  ): Partial<Values> {
    const declared = this.models.find(model)?.fields ?? [];
    const isOwn = (index: number): boolean =>
      declared.some((field) => field.name === fields?.[index] && field.personal && !field.multiline);
    const spare = (key: 'old_values' | 'new_values'): Values['old_values'] =>
      after[key]?.map((value, index) => (isOwn(index) ? (before[key]?.[index] ?? null) : value)) ?? null;
    return { old_values: spare('old_values'), new_values: spare('new_values') };
  }
}

/** What they did as a user stays theirs, under the id of their record. */
function withoutUser(entry: Values, { id, userNames = [] }: ErasureSubject): Values {
  const hide = (name: string): string => (userNames.includes(name) ? `${ERASED} ${id}` : name);
  const { user_name, transition } = entry;
  return {
    ...entry,
    user_name: hide(user_name),
    transition: transition?.onBehalfOf
      ? { ...transition, onBehalfOf: hide(transition.onBehalfOf) }
      : transition,
  };
}

function withoutValues({ transition }: Values): Partial<Values> {
  const step =
    transition && Object.fromEntries(Object.entries(transition).filter(([key]) => key !== 'comment'));
  return {
    old_values: null,
    new_values: null,
    reason: null,
    details: null,
    transition: step as Values['transition'],
  };
}

/**
 * A reason covers all that its user does on a screen for a while. So one that was given for the person's records
 * is also blanked where that user gave it within the hour.
 */
function candidatesSql(
  { records, userNames = [] }: ErasureSubject,
  mentions: Mentions,
  keep: RecordSet,
): Sql {
  const readsOnlyTheirs = sql`reads <> '{}' AND reads <@ ${JSON.stringify(Object.fromEntries(records))}::jsonb`;
  return sql`
    WITH their_reasons AS MATERIALIZED (
      SELECT DISTINCT user_name AS giver, reason AS words, date_trunc('minute', at) AS given_at FROM keelson_audit_entries
      WHERE reason IS NOT NULL AND (${isAbout(records)} OR ${readsOnlyTheirs})
    )
    SELECT * FROM (
      SELECT id, model, fields, ${values}, coalesce(${isAbout(records)}, false) AS is_about,
        reason IS NOT NULL AND EXISTS (
          SELECT FROM their_reasons WHERE giver = user_name AND words = reason
            AND at BETWEEN given_at - interval '1 hour' AND given_at + interval '1 hour'
        ) AS has_their_reason
      FROM keelson_audit_entries WHERE ${isAmendable} AND ${isAbout(keep)} IS NOT TRUE
    ) AS entry
    WHERE is_about OR has_their_reason OR ARRAY[user_name, transition ->> 'onBehalfOf'] && ${userNames}::text[]
      OR ${mentions.mayBeIn(sql`concat_ws(' ', ${values})`)}`;
}
