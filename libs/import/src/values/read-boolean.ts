import { foldName } from '../../../core/src/internal.js';
import { Refusal } from '../../../resources/src/internal.js';
import type { Cell } from '../sheets/cell.js';
import { cellText } from './cell-text.js';

const YES = new Set([
  'true',
  'yes',
  'y',
  '1',
  'x',
  '✓',
  '✔',
  'evet',
  'e',
  'doğru',
  'dogru',
  'var',
  'ja',
  'wahr',
]);
const NO = new Set(['false', 'no', 'n', '0', 'hayir', 'h', 'yanliş', 'yanlis', 'yok', 'nein', 'falsch']);

export function readBoolean(cell: Cell): boolean | Refusal {
  const word = foldName(cellText(cell)).replace(/\.0?$/, '');
  if (YES.has(word)) return true;
  return NO.has(word) ? false : new Refusal('not_a_boolean');
}
