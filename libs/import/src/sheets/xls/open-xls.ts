import { setImmediate } from 'node:timers/promises';
import type { Cell } from '../cell.js';
import { compileFormat, type NumberFormat } from '../number-format.js';
import {
  chooseTab,
  placeCell,
  type Sheet,
  type SheetOptions,
  type SheetRow,
  visibleNames,
} from '../sheet.js';
import { checkCompoundFile } from './compound-file.js';
import { parseXls, type XlsCell, type XlsRow } from './parse-xls.js';

const BATCH_ROWS = 500;
const ERRORS: Record<string, string> = {
  0: '#NULL!',
  7: '#DIV/0!',
  15: '#VALUE!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
  42: '#N/A',
};

export async function openXls(bytes: Buffer, options: SheetOptions): Promise<Sheet> {
  checkCompoundFile(bytes);
  const { tabs, date1904 } = await parseXls(bytes);
  const { name, rows } = chooseTab(tabs, options.sheet);
  return { name, siblings: visibleNames(tabs), rows: batches(rows, cellReader(date1904)) };
}

async function* batches(rows: string[], toCell: (cell: XlsCell) => Cell): AsyncGenerator<SheetRow[]> {
  for (let start = 0; start < rows.length; start += BATCH_ROWS) {
    yield rows.slice(start, start + BATCH_ROWS).flatMap((json) => {
      const [number, stored] = JSON.parse(json) as XlsRow;
      const cells: Cell[] = [];
      for (const cell of stored) placeCell(cells, cell[0], toCell(cell));
      return cells.length > 0 ? { number, cells } : [];
    });
    await setImmediate();
  }
}

function cellReader(date1904: boolean): (cell: XlsCell) => Cell {
  const formats = new Map<string | null, NumberFormat>();
  return ([, type, value, code]) => {
    if (type === 'e') return { error: ERRORS[String(value)] ?? '#VALUE!' };
    if (typeof value !== 'number') return value === '' ? null : value;
    if (!formats.has(code)) formats.set(code, compileFormat(String(code ?? 'General'), date1904));
    return formats.get(code)!(value);
  };
}
