import { Problem } from 'keelson/core';
import type { Cell } from '../cell.js';
import { placeCell, type SheetRow } from '../sheet.js';

const QUOTE = 0x22;
const SPACE = 0x20;
const CR = 0x0d;
const LF = 0x0a;

/**
 * Reads CSV a few rows at a time. CSV libraries want one kind of line end per file, and either drop or choke on
 * quotes in odd places; files that people have edited by hand have all of that.
 */
export class CsvParser {
  /** How many cells began with a quote that turned out to be plain text. */
  strayQuotes = 0;
  private readonly separator: number;
  private at = 0;
  private row = 0;

  constructor(
    private readonly text: string,
    separator: string,
  ) {
    this.separator = separator.charCodeAt(0);
  }

  get done(): boolean {
    return this.at >= this.text.length;
  }

  /** Reads whole rows until about so many characters are used up. Empty lines are counted but left out. */
  read(characters: number): SheetRow[] {
    const rows: SheetRow[] = [];
    const stop = Math.min(this.at + characters, this.text.length);
    while (this.at < stop) {
      this.row++;
      if (!this.endsLine(this.at)) rows.push({ number: this.row, cells: this.readCells() });
      this.at += this.text.startsWith('\r\n', this.at) ? 2 : 1;
    }
    return rows;
  }

  private readCells(): Cell[] {
    const cells: Cell[] = [];
    for (let column = 0; ; column++) {
      placeCell(cells, column, this.readQuoted() ?? this.readPlain());
      if (this.endsLine(this.at)) return cells;
      this.at++;
    }
  }

  private readPlain(): string {
    const start = this.at;
    while (!this.endsCell(this.at)) this.at++;
    return this.text.slice(start, this.at);
  }

  private readQuoted(): string | undefined {
    const open = this.skipSpaces(this.at);
    if (this.text.charCodeAt(open) !== QUOTE) return undefined;

    let close = this.text.indexOf('"', open + 1);
    while (close >= 0 && this.text.charCodeAt(close + 1) === QUOTE) close = this.text.indexOf('"', close + 2);
    if (close < 0) throw new Problem(422, 'unclosed_quote', { row: this.row });

    const content = this.text.slice(open + 1, close);
    const end = this.skipSpaces(close + 1);
    if (this.endsCell(end)) {
      this.at = end;
      return content.replaceAll('""', '"');
    }
    // More text follows the quote. `"Big" Al` is plain text, but quotes that span cells have lost their pair.
    for (let at = open; at < close; at++) {
      if (this.endsCell(at)) throw new Problem(422, 'unclosed_quote', { row: this.row });
    }
    this.strayQuotes++;
    return undefined;
  }

  private skipSpaces(at: number): number {
    while (this.text.charCodeAt(at) === SPACE) at++;
    return at;
  }

  private endsCell(at: number): boolean {
    return this.endsLine(at) || this.text.charCodeAt(at) === this.separator;
  }

  private endsLine(at: number): boolean {
    if (at >= this.text.length) return true;
    const code = this.text.charCodeAt(at);
    return code === LF || code === CR;
  }
}
