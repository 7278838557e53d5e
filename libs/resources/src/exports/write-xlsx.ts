import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { type ExportFile, type FieldKind, Money, type MoneyJson } from 'keelson/core';
import type { CellFormat } from './cell-format.js';

const LONGEST_TEXT = 32_767;
const EXACT_DIGITS = 15;
const UNIX_EPOCH_SERIAL = 25_569;
const DAY_MS = 86_400_000;

// The package builds a workbook in one blocking call, so it runs in a thread of its own.
const BUILD = `
  const { parentPort, workerData: { from, batches, widths, sheetName } } = require('node:worker_threads');
  const { utils, write } = require(from);
  const sheet = utils.aoa_to_sheet(batches.flatMap((batch) => JSON.parse(batch)), { dense: true });
  sheet['!cols'] = widths.map((wch) => ({ wch }));
  const book = utils.book_new();
  utils.book_append_sheet(book, sheet, sheetName);
  parentPort.postMessage(write(book, { type: 'buffer', bookType: 'xlsx', compression: true, bookSST: true }));`;

export async function* writeXlsx(
  { title, columns, rows }: ExportFile,
  format: CellFormat,
): AsyncGenerator<Uint8Array> {
  const labels = columns.map(({ label }) => label);
  const batches = [JSON.stringify([labels])];
  for await (const batch of rows) {
    batches.push(
      JSON.stringify(batch.map((row) => columns.map(({ kind }, index) => cellOf(row[index], kind, format)))),
    );
  }
  const workerData = {
    from: createRequire(import.meta.url).resolve('xlsx'),
    batches,
    widths: labels.map((label) => Math.max(20, label.length + 2)),
    sheetName: title.replace(/[\\/?*[\]:']/g, ' ').slice(0, 31),
  };
  const [bytes] = await once(new Worker(BUILD, { eval: true, workerData }), 'message');
  yield bytes as Uint8Array;
}

/** Text is always a string cell, which no spreadsheet runs as a formula or strips of its zeros. */
function cellOf(value: unknown, kind: FieldKind, format: CellFormat): unknown {
  if (value == null) return null;
  if (typeof value === 'boolean' && kind === 'boolean') return value;
  if (
    typeof value === 'number' &&
    (kind === 'number' || kind === 'integer') &&
    Math.abs(value) < 10 ** EXACT_DIGITS
  )
    return value;
  const typed =
    kind === 'money' && typeof value === 'object'
      ? moneyCell(value as MoneyJson)
      : kind === 'date'
        ? dateCell(`${String(value)} 00:00:00`, 'yyyy-mm-dd')
        : kind === 'instant'
          ? dateCell(format.wallClock(value), 'yyyy-mm-dd hh:mm:ss')
          : undefined;
  // A reader takes `_x0041_` for an escaped letter, unless its underscore is escaped in turn.
  return (
    typed ??
    format
      .text(value, kind)
      .slice(0, LONGEST_TEXT)
      .replace(/_(?=x[0-9a-f]{4}_)/gi, '_x005F_')
  );
}

function moneyCell({ amount, currency }: MoneyJson): object | undefined {
  if (amount.replace(/\D/g, '').length > EXACT_DIGITS || !Money.isCurrency(currency)) return undefined;
  const decimals = '0'.repeat(Money.digitsOf(currency));
  return { t: 'n', v: Number(amount), z: `#,##0${decimals && `.${decimals}`} "${currency}"` };
}

/** Spreadsheets disagree about serial numbers before March 1900, so those dates stay text. */
function dateCell(wallClock: string, pattern: string): object | undefined {
  const serial = Date.parse(`${wallClock.replace(' ', 'T')}Z`) / DAY_MS + UNIX_EPOCH_SERIAL;
  return serial > 60 ? { t: 'n', v: serial, z: pattern } : undefined;
}
