import { decryptText, type Secrets } from '../../libs/core/src/internal.js';

const CIPHERTEXT = /\$k1\$[^$ ]+\$\w+\$\w*\$[\w-]+(?: (?:•••• .{4}|.••••@[\w.-]+|••••))?/gu;

/** A text with each ciphertext in it replaced by what it holds. */
export function decryptedText(text: string, secrets: Secrets): string {
  return text.replace(CIPHERTEXT, (ciphertext) => decryptText(secrets, ciphertext)?.text ?? ciphertext);
}

export function decryptedRows(rows: any[], secrets: Secrets): any[] {
  const plain = (value) => (typeof value === 'string' ? decryptedText(value, secrets) : value);
  return rows.map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, value]) => [name, plain(value)])),
  );
}
