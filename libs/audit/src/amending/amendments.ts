import { Injectable } from '@nestjs/common';
import { sql, UnitOfWork } from 'keelson/core';
import type { RunSql } from '../../../core/src/internal.js';
import { ChainKeys } from '../sealing/chain-keys.js';
import { Chain, runSql, SEAL_BATCH } from '../sealing/chain.js';
import { amendmentSigner, type ComparedLink, compareLinks, entryFault } from '../sealing/compared-link.js';
import { entryOf, type NewEntry } from '../trail/entry-row.js';
import { EntryWriter } from '../trail/entry-writer.js';

/** Entries of these kinds record why others were amended, so they are never amended themselves. */
export const isAmendable = sql`kind NOT IN ('erasure', 'retention', 'rotation', 'masking')`;

type Cause = Pick<NewEntry, 'model' | 'record' | 'details'> & { kind: 'erasure' | 'retention' | 'masking' };

/** The only way to change stored entries and keep the trail verifiable. Hold the chain's lock first. */
@Injectable()
export class Amendments {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly chain: Chain,
    private readonly keys: ChainKeys,
    private readonly writer: EntryWriter,
  ) {}

  /** Logs the entry that amendments will point to, and returns its id. */
  logCause(cause: Cause): Promise<string> {
    return this.writer.writeOne({ ...entryOf(this.unit.call, cause.kind), ...cause });
  }

  /** Lets `change` edit or delete the entries, and signs the result. */
  async apply(
    causeId: string,
    ids: readonly string[],
    change: () => Promise<unknown>,
    run: RunSql = this.chain.inUnit,
  ): Promise<void> {
    const linksOf = (entries: readonly string[]): Promise<ComparedLink[]> =>
      runSql(run, compareLinks(sql`entry_id = ANY (${entries})`));
    while ((await this.chain.sealBatch(run)) === SEAL_BATCH);
    // An entry that was tampered with stays unsigned, so that erasing it does not cover that up.
    const intact = (await linksOf(ids)).filter((link) => !entryFault(link, this.keys));

    await run(`SELECT set_config('keelson.amending', 'on', true)`);
    await change();
    await this.sign(run, await linksOf(intact.map((link) => link.entry_id)), causeId);
    await run(`SELECT set_config('keelson.amending', 'off', true)`);
  }

  /** Signs with the current key those of these amendments that an old one vouches for. Returns how many. */
  async signAgain(run: RunSql, ids: readonly string[]): Promise<number> {
    const links = await runSql<ComparedLink>(run, compareLinks(sql`entry_id = ANY (${ids})`));
    const signed = links.filter((link) => amendmentSigner(link, this.keys));
    await run(`SELECT set_config('keelson.amending', 'on', true)`);
    await this.sign(run, signed);
    await run(`SELECT set_config('keelson.amending', 'off', true)`);
    return signed.length;
  }

  private async sign(run: RunSql, links: readonly ComparedLink[], causeId?: string): Promise<void> {
    const causes = links.map((link) => causeId ?? link.amended_by!);
    const signatures = links.map((link, at) =>
      this.keys.current.amendment(link.entry_id, causes[at]!, link.values_now).toString('hex'),
    );
    await run(
      `UPDATE keelson_audit_chain AS chain SET amended_by = cause, amendment = decode(signature, 'hex')
      FROM unnest($1::bigint[], $2::bigint[], $3::text[]) AS signed (entry_id, cause, signature)
      WHERE chain.entry_id = signed.entry_id`,
      [links.map((link) => link.entry_id), causes, signatures],
    );
  }
}
