import { Injectable } from '@nestjs/common';
import { Cipher, Secrets } from '../../../core/src/internal.js';

export const DIFFERENCE_COLUMN = { table: 'keelson_import_records', column: 'difference' };

/** What an import changed in one record. */
export interface Difference {
  /** The changed columns as JSON objects. They stay text, since JavaScript would round some numbers. */
  readonly old: string | null;
  readonly new: string | null;
  /** The old and new texts of encrypted columns, by name. Their ciphertexts would not outlast a key. */
  readonly encrypted: Record<string, [old: string | null, now: string | null]>;
  readonly notes: Record<string, unknown> | null;
}

/** Old values are stored encrypted. */
@Injectable()
export class Differences {
  private readonly cipher: Cipher;

  constructor(secrets: Secrets) {
    this.cipher = new Cipher(secrets, DIFFERENCE_COLUMN);
  }

  encrypt(difference: Difference): string {
    return this.cipher.encrypt(JSON.stringify(difference));
  }

  /** Returns nothing for one that was erased or is damaged. */
  decrypt(stored: string | null): Difference | undefined {
    const json = stored === null ? undefined : this.cipher.decrypt(stored);
    return json === undefined ? undefined : (JSON.parse(json) as Difference);
  }
}
