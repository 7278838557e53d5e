import { type Sql, sql } from 'keelson/core';
import type { Sealed } from './chain-key.js';
import type { ChainKeys } from './chain-keys.js';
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

/** An entry may differ from its seal only as a sealed erasure, retention or rotation entry has left it. */
export function entryFault(link: ComparedLink, keys: ChainKeys): 'edited' | 'removed' | undefined {
  if (link.facts_now.length === 0) return isAmended(link, keys) ? undefined : 'removed';
  if (!link.facts_now.equals(link.facts_digest)) return 'edited';
  return link.values_now.equals(link.values_digest) || isAmended(link, keys) ? undefined : 'edited';
}

function isAmended(link: ComparedLink, keys: ChainKeys): boolean {
  return link.amender_is_sealed === true && amendmentSigner(link, keys) !== undefined;
}

/** The id of the secret that signed the entry as it is now. A retired key cannot amend. */
export function amendmentSigner(link: ComparedLink, keys: ChainKeys): string | undefined {
  const { entry_id, amended_by, amendment, values_now } = link;
  if (!amended_by || !amendment) return undefined;
  return keys.find((key) => key.amendment(entry_id, amended_by, values_now).equals(amendment));
}
