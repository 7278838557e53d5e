import { Injectable } from '@nestjs/common';
import { Models } from 'keelson/core';
import { type Cipher, DAMAGED, decryptText, encryptionOf, isCiphertext } from '../../../core/src/internal.js';
import type { EntryRow } from './entry-row.js';

export type Diff = Pick<EntryRow, 'model' | 'fields' | 'old_values' | 'new_values'>;

/** The trail has the ciphertexts of a field that is encrypted but not masked. This reads and writes them. */
@Injectable()
export class EncryptedValues {
  /** Each such field, as `Model.field`. */
  private readonly ciphers = new Map<string, Cipher>();
  readonly models: string[];

  constructor(models: Models) {
    for (const { name, columns } of models.all) {
      for (const column of columns) {
        const cipher = encryptionOf(column)?.cipher;
        if (cipher && !column.mask) this.ciphers.set(`${name}.${column.field}`, cipher);
      }
    }
    this.models = [...new Set(this.fields.map((field) => field.split('.')[0]!))];
  }

  get fields(): string[] {
    return [...this.ciphers.keys()];
  }

  decrypted<Entry extends Diff>(entry: Entry): Entry {
    // The column may have had another name then, so a ciphertext's place is not checked.
    return this.mapped(entry, (text, { secrets }) =>
      isCiphertext(text) ? (decryptText(secrets, text)?.text ?? DAMAGED) : text,
    );
  }

  encrypted<Entry extends Diff>(entry: Entry): Entry {
    return this.mapped(entry, (text, cipher) => cipher.encrypt(text));
  }

  /** Only by field, never by looks: a user could type a stolen ciphertext into any other field. */
  mapped<Entry extends Diff>(entry: Entry, map: (text: string, cipher: Cipher) => string): Entry {
    const { model, fields } = entry;
    if (!fields || !this.models.includes(model ?? '')) return entry;
    const each = (values: Diff['old_values']): Diff['old_values'] =>
      values &&
      values.map((text, at) => {
        const cipher = this.ciphers.get(`${model}.${fields[at]}`);
        return cipher && text !== null ? map(text, cipher) : text;
      });
    return { ...entry, old_values: each(entry.old_values), new_values: each(entry.new_values) };
  }
}
