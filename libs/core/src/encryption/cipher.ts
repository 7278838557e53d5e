import type { MaskStyle } from '../api.js';
import type { Secrets } from '../keys/secrets.js';
import { Problem } from '../problems/problem.js';
import { maskOf } from '../values/mask.js';
import { decryptText, encryptText, type Form, isCiphertext, placeOf, tagOf } from './ciphertext.js';

/** A column of ciphertexts, by its names in SQL. */
export interface CipherColumn {
  readonly table: string;
  readonly column: string;
  /** The style of the mask that is stored beside each value. */
  readonly mask?: MaskStyle;
  /** Whether values can be looked up by equality. */
  readonly lookup?: boolean;
}

export function damagedValue(field: string): Problem {
  return new Problem(409, 'damaged_value', { field }, { errors: [{ field, code: 'damaged_value' }] });
}

/** Encrypts and decrypts the texts of one column. */
export class Cipher {
  readonly place: string;

  constructor(
    readonly secrets: Secrets,
    readonly spec: CipherColumn,
  ) {
    this.place = placeOf(spec.table, spec.column);
  }

  encrypt(text: string): string {
    return encryptText(this.secrets.current(), text, this.formOf(text));
  }

  /** Returns nothing for a value that is damaged, or was made for another column. */
  decrypt(ciphertext: string): string | undefined {
    const decrypted = decryptText(this.secrets, ciphertext);
    return decrypted?.form.place === this.place ? decrypted.text : undefined;
  }

  /** Like `decrypt`, for a module's table whose older rows may still be plain. */
  read(stored: string): string | undefined {
    return isCiphertext(stored) ? this.decrypt(stored) : stored;
  }

  /** For a look-up: what the column may hold for this text, one ciphertext for each key. */
  variants(text: string): string[] {
    return this.secrets.all.map((key) => encryptText(key, text, this.formOf(text)));
  }

  /**
   * What to write to an entity's column when it may hold this value already. A JSON list gives the column's trigger
   * what it needs to find that out, and to keep the stored ciphertext.
   */
  offer(text: string): string {
    if (this.spec.lookup)
      return this.secrets.all.length > 1 ? JSON.stringify(this.variants(text)) : this.encrypt(text);
    const tags = this.secrets.all.map((key) => tagOf(key, text, this.formOf(text)));
    return JSON.stringify([this.encrypt(text), ...tags]);
  }

  /** Like `offer`, and faster, for a caller who knows that the row does not hold this value. */
  replacing(text: string): string {
    return this.spec.lookup ? this.offer(text) : this.encrypt(text);
  }

  private formOf(text: string): Form {
    const { lookup = false, mask } = this.spec;
    return { place: this.place, lookup, mask: mask && maskOf(text, mask) };
  }
}
