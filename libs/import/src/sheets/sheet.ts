import { Problem } from 'keelson/core';
import { foldHeading } from '../../../core/src/internal.js';
import type { Cell } from './cell.js';
import { limits } from './limits.js';

export interface SheetRow {
  /** The number that a spreadsheet shows beside the row. */
  number: number;
  /** From column A. Ends with the row's last cell, or with the first filled one past the column limit. */
  cells: Cell[];
}

/** One worksheet, opened but not yet read. */
export interface Sheet {
  name: string;
  /** The workbook's visible worksheets, in order. Empty for a text file. */
  siblings: string[];
  /** A text file's separator. */
  separator?: string;
  /** Set when a text file was not Unicode, so that its encoding had to be assumed. */
  assumedEncoding?: string;
  /** Short batches of the rows that have cells. Leaving the loop stops the reading. */
  rows: AsyncIterable<SheetRow[]>;
}

export interface SheetOptions {
  /** A worksheet's name, or its position among the visible ones, from 1. The first visible one by default. */
  sheet?: string | number;
  /** A text file's encoding, when it has no byte order mark. */
  encoding?: string;
  /** The encoding of a text file that turns out not to be Unicode. Windows-1254 by default. */
  fallbackEncoding?: string;
  /** Tells the expected headings from other text, which settles a text file's separator. */
  isHeading?: (text: string) => boolean;
}

export interface Tab {
  name: string;
  hidden: boolean;
}

export function visibleNames(tabs: Tab[]): string[] {
  return tabs.filter((tab) => !tab.hidden).map((tab) => tab.name);
}

export function chooseTab<T extends Tab>(tabs: T[], wanted: SheetOptions['sheet']): T {
  const visible = tabs.filter((tab) => !tab.hidden);
  const chosen =
    typeof wanted === 'string'
      ? (tabs.find((tab) => tab.name === wanted) ??
        tabs.find((tab) => foldHeading(tab.name) === foldHeading(wanted)))
      : visible[(wanted ?? 1) - 1];
  if (chosen) return chosen;
  if (wanted === undefined) throw new Problem(422, 'no_worksheet');
  throw new Problem(422, 'unknown_sheet', { sheet: wanted, sheets: visibleNames(tabs).join(', ') });
}

/** Puts a cell in its column. Past the column limit only the first filled cell is kept, so that it can be reported. */
export function placeCell(cells: Cell[], column: number, cell: Cell): void {
  if (cell === null) return;
  if (column >= limits.columns) {
    if (cells.length > limits.columns || (typeof cell === 'string' && cell.trim() === '')) return;
    column = limits.columns;
  }
  while (cells.length < column) cells.push(null);
  cells[column] = cell;
}
