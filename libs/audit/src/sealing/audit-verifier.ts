import { Injectable } from '@nestjs/common';
import { sql, Translator, UnitOfWork } from 'keelson/core';
import type { RunSql } from '../../../core/src/internal.js';
import type { AnchorJson, TrailFault, VerificationJson } from '../api.js';
import { ChainKey, NO_LINK } from './chain-key.js';
import { ChainKeys } from './chain-keys.js';
import { Chain } from './chain.js';
import { type ComparedLink, compareLinks, entryFault } from './compared-link.js';
import { Sealer } from './sealer.js';

interface Finding {
  readonly checked: number;
  readonly fault?: TrailFault;
  readonly entry?: string;
}

const BATCH = 5000;

/** Checks the trail against its chain. Call it with no transaction open: it seals what is pending first. */
@Injectable()
export class AuditVerifier {
  private readonly read: RunSql = (text, values) => this.unit.read(text, values);

  constructor(
    private readonly unit: UnitOfWork,
    private readonly sealer: Sealer,
    private readonly chain: Chain,
    private readonly keys: ChainKeys,
    private readonly translator: Translator,
  ) {}

  async verify(anchor?: AnchorJson): Promise<VerificationJson> {
    if (await this.chain.isOwn(this.read)) await this.sealer.seal();
    const walked = await this.walk(anchor);
    const { checked, fault, entry } = walked.fault ? walked : { ...walked, ...(await this.findUnsealed()) };
    if (!fault) return { checked, broken: null };
    const locale = this.unit.active ? this.unit.call.locale : this.translator.defaultLocale;
    const params = { entry: entry ?? '', checked, anchored: anchor?.position ?? 0 };
    const message = this.translator.translate(locale, `audit.fault.${fault}`, params);
    return { checked, broken: { fault, entry: entry ?? null, message } };
  }

  /** The chain's head, to keep somewhere that the database's owner cannot reach. */
  async anchor(): Promise<AnchorJson> {
    await this.sealer.seal();
    const [head] = await this.unit.read<{ position: string; link: Buffer }>(
      'SELECT position, link FROM keelson_audit_chain ORDER BY position DESC LIMIT 1',
    );
    return { position: Number(head?.position ?? 0), link: head?.link.toString('hex') ?? '' };
  }

  private async walk(anchor?: AnchorJson): Promise<Finding> {
    const retired = await this.keys.retired(this.read);
    const retiredKeys = retired?.keys.map((hex) => new ChainKey(Buffer.from(hex, 'hex'))) ?? [];
    const anchors = [anchor, retired].filter((each) => each !== undefined);
    let previous = NO_LINK;
    let checked = 0;
    const isSigned = (each: ComparedLink): boolean =>
      (checked < (retired?.position ?? 0) &&
        retiredKeys.some((key) => key.link(previous, each).equals(each.link))) ||
      this.keys.signerOf(previous, each) !== undefined;
    for (let links = await this.after(0); links.length > 0; links = await this.after(checked)) {
      for (const each of links) {
        const isAnchored = anchors.every(
          ({ position, link }) => position !== checked + 1 || link === each.link.toString('hex'),
        );
        const fault = isSigned(each) ? entryFault(each, this.keys) : 'chain_broken';
        if (fault || !isAnchored) return { checked, fault: fault ?? 'anchor_differs', entry: each.entry_id };
        previous = each.link;
        checked++;
      }
    }
    return { checked, fault: anchors.some(({ position }) => position > checked) ? 'cut_off' : undefined };
  }

  private after(position: number): Promise<ComparedLink[]> {
    return this.unit.read(compareLinks(sql`position > ${position}`, BATCH));
  }

  /** An entry that is neither sealed nor waiting was slipped in, or has lost its link. */
  private async findUnsealed(): Promise<Omit<Finding, 'checked'>> {
    const [first] = await this.unit.read<{ id: string | null }>(`
      SELECT min(id) AS id FROM keelson_audit_entries AS entry
      WHERE NOT EXISTS (SELECT FROM keelson_audit_chain WHERE entry_id = entry.id)
        AND NOT EXISTS (SELECT FROM keelson_audit_pending WHERE entry_id = entry.id)`);
    return first?.id ? { fault: 'unsealed', entry: first.id } : {};
  }
}
