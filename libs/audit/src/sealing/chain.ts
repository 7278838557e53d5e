import { Injectable } from '@nestjs/common';
import { SetupError, type Sql, sql, UnitOfWork } from 'keelson/core';
import type { RunSql } from '../../../core/src/internal.js';
import { NO_LINK, type Sealed } from './chain-key.js';
import { ChainKeys } from './chain-keys.js';
import { factsDigest, valuesDigest } from './digests.js';

interface Link extends Sealed {
  readonly link: Buffer;
  readonly previous: Buffer | null;
}

export const SEAL_BATCH = 2000;

const LOCK = sql`hashtext('keelson.audit.chain')`;

export const OTHER_SECRET =
  'The audit chain was sealed with another secret. Give this process that secret, as the current one or among the old ones (KEELSON_SECRET, KEELSON_OLD_SECRETS).';

export function runSql<Row>(run: RunSql, statement: Sql): Promise<Row[]> {
  const { text, values } = statement.compile();
  return run<Row>(text, values);
}

/** Appends to the chain, in the current unit's transaction unless it is given another to `run` in. */
@Injectable()
export class Chain {
  readonly inUnit: RunSql = (text, values) => this.unit.query(text, values);

  constructor(
    private readonly unit: UnitOfWork,
    private readonly keys: ChainKeys,
  ) {}

  /** Waits to be the only one who seals or amends, until the transaction ends. */
  async lock(run = this.inUnit): Promise<void> {
    await runSql(run, sql`SELECT pg_advisory_xact_lock(${LOCK})`);
  }

  async tryLock(): Promise<boolean> {
    const [row] = await this.unit.query<{ locked: boolean }>(
      sql`SELECT pg_try_advisory_xact_lock(${LOCK}) AS locked`,
    );
    return row?.locked === true;
  }

  /**
   * Seals some pending entries, and returns how many. It takes them from a queue because ids do not commit in
   * order. An entry that has vanished from under the queue is sealed as missing, for `verify` to report.
   */
  async sealBatch(run = this.inUnit): Promise<number> {
    const pending = await runSql<Omit<Sealed, 'position'>>(
      run,
      sql`
      WITH taken AS (
        DELETE FROM keelson_audit_pending
        WHERE entry_id = ANY (ARRAY(SELECT entry_id FROM keelson_audit_pending ORDER BY entry_id LIMIT ${SEAL_BATCH}))
        RETURNING entry_id
      )
      SELECT entry_id, ${factsDigest} AS facts_digest, ${valuesDigest} AS values_digest
      FROM taken LEFT JOIN LATERAL (SELECT * FROM keelson_audit_entries WHERE id = entry_id LIMIT 1) AS entry ON true
      WHERE (SELECT true FROM keelson_audit_chain AS chain WHERE chain.entry_id = taken.entry_id) IS NULL
      ORDER BY entry_id`,
    );
    if (pending.length === 0) return 0;

    const head = await this.head(run);
    const start = Number(head?.position ?? 0);
    let link = head?.link ?? NO_LINK;
    const links = pending.map(
      (entry, index) => (link = this.keys.current.link(link, { ...entry, position: `${start + index + 1}` })),
    );
    await runSql(
      run,
      sql`
      INSERT INTO keelson_audit_chain (position, entry_id, facts_digest, values_digest, link)
      SELECT ${start} + place, entry_id, decode(facts, 'hex'), decode(contents, 'hex'), decode(link, 'hex')
      FROM unnest(
        ${pending.map((entry) => entry.entry_id)}::bigint[],
        ${pending.map((entry) => entry.facts_digest.toString('hex'))}::text[],
        ${pending.map((entry) => entry.values_digest.toString('hex'))}::text[],
        ${links.map((each) => each.toString('hex'))}::text[]
      ) WITH ORDINALITY AS sealed (entry_id, facts, contents, link, place)`,
    );
    return pending.length;
  }

  /** Whether the chain was signed with one of this process's secrets. */
  async isOwn(run: RunSql): Promise<boolean> {
    return this.areOwn(await this.ends(run), run);
  }

  /** A process with the wrong secret must not append: its links could never be verified. */
  async head(run: RunSql): Promise<Link | undefined> {
    const ends = await this.ends(run);
    if (!(await this.areOwn(ends, run))) throw new SetupError(OTHER_SECRET);
    return ends.at(-1);
  }

  /** Either end is proof, as the other may be damaged. */
  private async areOwn(ends: Link[], run: RunSql): Promise<boolean> {
    if (ends.length === 0 || ends.some((end) => this.keys.signerOf(end.previous ?? NO_LINK, end)))
      return true;
    return (await this.keys.retired(run)) !== undefined;
  }

  private ends(run: RunSql): Promise<Link[]> {
    return run<Link>(`
      SELECT *, (SELECT link FROM keelson_audit_chain WHERE position = chain.position - 1) AS previous
      FROM keelson_audit_chain AS chain
      WHERE position IN (1, (SELECT max(position) FROM keelson_audit_chain)) ORDER BY position`);
  }
}
