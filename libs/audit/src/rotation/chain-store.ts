import { Injectable } from '@nestjs/common';
import { Contributes, SetupError, sql } from 'keelson/core';
import {
  type Batch,
  EncryptedStore,
  inSlices,
  keyIdIn,
  type RunSql,
  Secrets,
} from '../../../core/src/internal.js';
import { Amendments } from '../amending/amendments.js';
import { NO_LINK, type Sealed } from '../sealing/chain-key.js';
import { ChainKeys } from '../sealing/chain-keys.js';
import { Chain, OTHER_SECRET, runSql, SEAL_BATCH } from '../sealing/chain.js';
import { amendmentSigner, type ComparedLink, compareLinks } from '../sealing/compared-link.js';
import { logRotation } from './log-rotation.js';

const PAGE = 5000;

/** Frees the chain of old secrets: their amendments are signed again, and their keys are retired. */
@Injectable()
@Contributes(EncryptedStore)
export class ChainStore implements EncryptedStore {
  readonly name = 'audit chain';

  constructor(
    private readonly chain: Chain,
    private readonly keys: ChainKeys,
    private readonly amendments: Amendments,
    private readonly secrets: Secrets,
  ) {}

  async count(run: RunSql): Promise<Map<string, number>> {
    const counts = await this.linksByKey(run);
    for (const { signer } of await this.amended(run)) counts.set(signer, (counts.get(signer) ?? 0) + 1);
    return counts;
  }

  async batches(run: RunSql, which: 'all' | 'plain'): Promise<Batch[]> {
    if (which === 'plain') return [];
    const stale = (await this.amended(run)).filter(({ signer }) => this.isOld(signer));
    const signAgain = inSlices(stale.map(({ id }) => id)).map((ids): Batch => async (query) => {
      await this.chain.lock(query);
      return this.amendments.signAgain(query, ids);
    });
    const old = [...(await this.linksByKey(run))].reduce(
      (sum, [id, count]) => sum + (this.isOld(id) ? count : 0),
      0,
    );
    return old === 0 ? signAgain : [...signAgain, (query) => this.retire(query).then(() => old)];
  }

  async checkSecrets(run: RunSql): Promise<void> {
    const exists = await run(`SELECT WHERE to_regclass('keelson_audit_chain') IS NOT NULL`);
    if (exists.length > 0 && !(await this.chain.isOwn(run))) throw new SetupError(OTHER_SECRET);
  }

  private async retire(run: RunSql): Promise<void> {
    await this.chain.lock(run);
    const { position, link } = (await this.chain.head(run))!;
    const head = { position: Number(position), link: link.toString('hex') };
    const retired = this.keys.retire(head, await this.keys.retired(run));
    await logRotation(run, { key: this.secrets.current().id, links: head.position }, retired);
    while ((await this.chain.sealBatch(run)) === SEAL_BATCH);
  }

  /** The links that no retired key covers, and the record of those keys itself. */
  private async linksByKey(run: RunSql): Promise<Map<string, number>> {
    const retired = await this.keys.retired(run);
    const counts = new Map(retired ? [[keyIdIn(retired.ciphertext), 1]] : []);
    let position = retired?.position ?? 0;
    let previous = retired ? Buffer.from(retired.link, 'hex') : NO_LINK;
    for (;;) {
      const links = await runSql<Sealed & { link: Buffer }>(
        run,
        sql`SELECT * FROM keelson_audit_chain WHERE position > ${position} ORDER BY position LIMIT ${PAGE}`,
      );
      if (links.length === 0) return counts;
      for (const each of links) {
        const signer = this.keys.signerOf(previous, each);
        if (signer) counts.set(signer, (counts.get(signer) ?? 0) + 1);
        [previous, position] = [each.link, Number(each.position)];
      }
    }
  }

  private async amended(run: RunSql): Promise<{ id: string; signer: string }[]> {
    const found: { id: string; signer: string }[] = [];
    for (let after = '0'; ;) {
      const links = await runSql<ComparedLink>(
        run,
        compareLinks(sql`position > ${after} AND amendment IS NOT NULL`, PAGE),
      );
      if (links.length === 0) return found;
      for (const link of links) {
        const signer = amendmentSigner(link, this.keys);
        if (signer) found.push({ id: link.entry_id, signer });
        after = link.position;
      }
    }
  }

  private isOld(id: string): boolean {
    return id !== this.secrets.current().id;
  }
}
