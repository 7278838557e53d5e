import { type Sql, sql } from './sql.js';

// `lower` alone follows the database's locale, which knows nothing of Turkish i and may know only ASCII.
const alike = {
  a: 'ÀÁÂÃÄÅàáâãäåĀāĂăĄą',
  c: 'ÇçĆćĈĉĊċČč',
  d: 'ĎďĐđ',
  e: 'ÈÉÊËèéêëĒēĔĕĖėĘęĚě',
  g: 'ĜĝĞğĠġĢģ',
  h: 'ĤĥĦħ',
  i: 'IİıÌÍÎÏìíîïĨĩĪīĬĭĮį',
  k: 'Ķķ',
  l: 'ĹĺĻļĽľŁł',
  n: 'ÑñŃńŅņŇň',
  o: 'ÒÓÔÕÖØòóôõöøŌōŎŏŐő',
  r: 'ŔŕŖŗŘř',
  s: 'ŚśŜŝŞşŠšȘș',
  t: 'ŢţŤťȚț',
  u: 'ÙÚÛÜùúûüŨũŪūŬŭŮůŰűŲų',
  w: 'Ŵŵ',
  y: 'ÝýÿŶŷŸ',
  z: 'ŹźŻżŽž',
};
// `translate` searches its list from the start for each character, so the usual ones come first and stay as they are.
const usual = 'e anirtslomudhckgpbyfvwzjxq.@0123456789-ABCDEFGHJKLMNOPQRSTUVWXYZ';
const from = Object.values(alike).join('');
const to = Object.entries(alike)
  .map(([plain, forms]) => plain.repeat(forms.length))
  .join('');
const letters = sql.raw(`'${usual}${from}', '${usual}${to}'`);

/** Text without case or common accents, with I, İ, ı and i as one letter. */
export function folded(text: Sql | string): Sql {
  return sql`lower(translate(${text}::text, ${letters}))`;
}

/** Whether the text contains the words, compared as `folded` does. */
export function containsText(text: Sql, words: string): Sql {
  return sql`strpos(${folded(text)}, ${folded(words.normalize('NFC'))}) > 0`;
}
