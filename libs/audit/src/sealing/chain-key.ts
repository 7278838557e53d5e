import { createHmac } from 'node:crypto';

/** What a link of the chain vouches for. */
export interface Sealed {
  readonly position: string;
  readonly entry_id: string;
  readonly facts_digest: Buffer;
  readonly values_digest: Buffer;
}

export const NO_LINK: Buffer = Buffer.alloc(0);

/** Signs the chain. The key never reaches the database, so whoever controls only that cannot mend what they break. */
export class ChainKey {
  constructor(private readonly key: Buffer) {}

  link(previous: Buffer, { position, entry_id, facts_digest, values_digest }: Sealed): Buffer {
    const heading = `link ${position} ${entry_id} ${previous.length} ${facts_digest.length} `;
    return this.sign(heading, previous, facts_digest, values_digest);
  }

  /** Vouches that an erasure or retention entry left an entry with these values; with an empty digest, removed it. */
  amendment(entryId: string, amendedBy: string, valuesDigest: Buffer): Buffer {
    return this.sign(`amendment ${entryId} ${amendedBy} `, valuesDigest);
  }

  private sign(heading: string, ...parts: Buffer[]): Buffer {
    return parts
      .reduce((hmac, part) => hmac.update(part), createHmac('sha256', this.key).update(heading))
      .digest();
  }
}
