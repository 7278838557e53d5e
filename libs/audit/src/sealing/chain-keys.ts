import { Injectable } from '@nestjs/common';
import { Cipher, type RunSql, Secrets } from '../../../core/src/internal.js';
import { ChainKey, type Sealed } from './chain-key.js';

const PURPOSE = 'audit chain';

/**
 * The keys of former secrets, for the links up to `position` alone. Links are never signed again, since anchors quote
 * them. A rotation stores this in the trail, encrypted, so that the secrets themselves can go.
 */
export interface Retired {
  readonly keys: readonly string[];
  readonly position: number;
  /** The link at that position. It pins all before it, which the holder of a former secret could otherwise forge. */
  readonly link: string;
}

/** The chain's key for each of the app's secrets. */
@Injectable()
export class ChainKeys {
  readonly current: ChainKey;
  /** By the id of its secret, the current one first. */
  readonly all: ReadonlyMap<string, ChainKey>;
  private readonly cipher: Cipher;

  constructor(private readonly secrets: Secrets) {
    this.current = new ChainKey(secrets.key(PURPOSE));
    this.all = new Map(secrets.all.map((key) => [key.id, new ChainKey(key.derive(PURPOSE))]));
    this.cipher = new Cipher(secrets, { table: 'keelson_audit_chain', column: 'retired' });
  }

  /** The id of the secret whose key passes the test. */
  find(signed: (key: ChainKey) => boolean): string | undefined {
    for (const [id, key] of this.all) if (signed(key)) return id;
    return undefined;
  }

  signerOf(previous: Buffer, sealed: Sealed & { link: Buffer }): string | undefined {
    return this.find((key) => key.link(previous, sealed).equals(sealed.link));
  }

  /** The latest record of retired keys that these secrets can read, with its ciphertext. */
  async retired(run: RunSql): Promise<(Retired & { ciphertext: string }) | undefined> {
    const rows = await run<{ ciphertext: string }>(`
      SELECT new_values[1] AS ciphertext FROM keelson_audit_entries
      WHERE kind = 'rotation' AND new_values IS NOT NULL ORDER BY id DESC`);
    for (const { ciphertext } of rows) {
      const json = this.cipher.decrypt(ciphertext);
      if (json) return { ...(JSON.parse(json) as Retired), ciphertext };
    }
    return undefined;
  }

  /** Returns the ciphertext that retires the old secrets' keys, beside those that were retired earlier. */
  retire(head: Pick<Retired, 'position' | 'link'>, earlier?: Retired): string {
    const old = this.secrets.all.slice(1).map((key) => key.derive(PURPOSE).toString('hex'));
    const retired: Retired = { ...head, keys: [...new Set([...(earlier?.keys ?? []), ...old])] };
    return this.cipher.encrypt(JSON.stringify(retired));
  }
}
