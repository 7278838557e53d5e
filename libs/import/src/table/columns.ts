import { columnLetter } from '../sheets/cell.js';
import { cellText } from '../values/cell-text.js';
import { type Notation, splitNotation } from './notation.js';
import type { Table } from './read-table.js';
import type { Meaning, Vocabulary } from './vocabulary.js';

const MAX_SHOWN_LENGTH = 200;

export interface FileColumn extends Notation {
  index: number;
  /** Unique in the file: a repeat is `Name (2)`, and a column without a heading is its letter, `(C)`. */
  heading: string;
  titled: boolean;
  meaning?: Meaning;
}

export function listColumns({ header }: Table, vocabulary: Vocabulary): FileColumn[] {
  const seen = new Set<string>();
  return header.cells.map((cell, index) => {
    if (cell === null) return { index, heading: `(${columnLetter(index)})`, titled: false };
    const { heading: text, ...notation } = splitNotation(cellText(cell).slice(0, MAX_SHOWN_LENGTH));
    let heading = text;
    for (let repeat = 2; seen.has(heading); repeat++) heading = `${text} (${repeat})`;
    seen.add(heading);
    return { ...notation, index, heading, titled: true, meaning: vocabulary.meaningOf(text) };
  });
}
