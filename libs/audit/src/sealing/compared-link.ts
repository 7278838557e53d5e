import { type Sql, sql } from 'keelson/core';
import type { ChainKey, Sealed } from './chain-key.js';
import { factsDigest, valuesDigest } from './digests.js';

/** A link, beside what its entry is now. */
export interface ComparedLink extends Sealed {
  readonly link: Buffer;
  readonly facts_now: Buffer;
  readonly values_now: Buffer;
  readonly amended_by: string | null;
  readonly amendment: Buffer | null;
  readonly amender_is_sealed: boolean | null;
}

export function compareLinks(where: Sql, limit?: number): Sql {
  return sql`
    SELECT chain.*, ${factsDigest} AS facts_now, ${valuesDigest} AS values_now,
      CASE WHEN amended_by IS NOT NULL THEN (SELECT true FROM keelson_audit_chain WHERE entry_id = chain.amended_by) END
        AS amender_is_sealed
    FROM (SELECT * FROM keelson_audit_chain WHERE ${where} ORDER BY position LIMIT ${limit}) AS chain
    LEFT JOIN LATERAL (SELECT * FROM keelson_audit_entries WHERE id = entry_id LIMIT 1) AS entry ON true
    ORDER BY position`;
}

/** An entry may differ from its seal only as a sealed erasure or retention entry has left it. */
export function entryFault(link: ComparedLink, key: ChainKey): 'edited' | 'removed' | undefined {
  if (link.facts_now.length === 0) return isAmended(link, key) ? undefined : 'removed';
  if (!link.facts_now.equals(link.facts_digest)) return 'edited';
  return link.values_now.equals(link.values_digest) || isAmended(link, key) ? undefined : 'edited';
}

function isAmended(link: ComparedLink, key: ChainKey): boolean {
  const { entry_id, amended_by, amendment, amender_is_sealed, values_now } = link;
  if (!amended_by || !amendment || !amender_is_sealed) return false;
  return key.amendment(entry_id, amended_by, values_now).equals(amendment);
}
