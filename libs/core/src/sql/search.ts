import { type Sql, sql } from './sql.js';

// `lower` alone follows the database's locale, which knows nothing of Turkish i and may know only ASCII.
const alike = {
  a: 'ÀÁÂÃÄÅàáâãäå',
  c: 'ÇçĆćČč',
  e: 'ÈÉÊËèéêë',
  g: 'Ğğ',
  i: 'IİıÌÍÎÏìíîï',
  n: 'Ññ',
  o: 'ÒÓÔÕÖØòóôõöø',
  s: 'ŞşŠš',
  u: 'ÙÚÛÜùúûü',
};
const from = Object.values(alike).join('');
const to = Object.entries(alike)
  .map(([plain, forms]) => plain.repeat(forms.length))
  .join('');
const letters = sql.raw(`'${from}', '${to}'`);

/** Text without case or common accents, with I, İ, ı and i as one letter. */
export function folded(text: Sql | string): Sql {
  return sql`lower(translate(${text}::text, ${letters}))`;
}

/** Whether the text contains the words, compared as `folded` does. */
export function containsText(text: Sql, words: string): Sql {
  return sql`strpos(${folded(text)}, ${folded(words.normalize('NFC'))}) > 0`;
}
