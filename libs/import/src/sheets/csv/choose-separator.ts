import { Problem } from 'keelson/core';
import { limits } from '../limits.js';
import type { SheetOptions, SheetRow } from '../sheet.js';
import { CsvParser } from './csv-parser.js';

const CANDIDATES = [',', ';', '\t'];
const SAMPLE_CHARACTERS = 256 * 1024;

/** The separator that shows the most expected headings, or failing that, the one that makes the best table. */
export function chooseSeparator(text: string, isHeading: SheetOptions['isHeading']): string {
  const trials = CANDIDATES.map((separator) => {
    const parser = new CsvParser(text.slice(0, SAMPLE_CHARACTERS), separator);
    const sample = firstRows(parser);
    const { width, rows } = commonestWidth(sample);
    const headings = isHeading ? mostHeadings(sample, isHeading) : 0;
    return { separator, headings, regularity: rows - parser.strayQuotes, width };
  });
  trials.sort((a, b) => b.headings - a.headings || b.regularity - a.regularity || b.width - a.width);
  return trials[0]!.separator;
}

function firstRows(parser: CsvParser): SheetRow[] {
  const rows: SheetRow[] = [];
  try {
    while (!parser.done && rows.length < limits.titleRows) rows.push(...parser.read(1));
  } catch (error) {
    // A wrong separator, or the end of the sample, can split a pair of quotes. The rows before it still count.
    if (!(error instanceof Problem)) throw error;
  }
  return rows;
}

function mostHeadings(rows: SheetRow[], isHeading: (text: string) => boolean): number {
  const counts = rows.map(({ cells }) => cells.filter((cell) => isHeading(cell as string)).length);
  return Math.max(0, ...counts);
}

function commonestWidth(sample: SheetRow[]): { width: number; rows: number } {
  const widths = sample.map(({ cells }) => cells.length).filter((width) => width > 1);
  const tallies = widths.map((width) => ({ width, rows: widths.filter((other) => other === width).length }));
  return tallies.sort((a, b) => b.rows - a.rows)[0] ?? { width: 1, rows: 0 };
}
