import { Masked, Money } from 'keelson/core';
import { looksMasked, type ModelField, rawOf } from '../../../core/src/internal.js';
import { defuseFormula, Refusal } from '../../../resources/src/internal.js';
import type { Cell } from '../sheets/cell.js';
import type { Source } from '../table/map-columns.js';
import type { TableRow } from '../table/read-table.js';
import type { Warning } from '../upload.js';
import { cleanText } from '../values/cell-text.js';
import { headingCurrency } from '../values/read-money.js';
import { hasAddedPoints } from '../values/read-text.js';
import { type FieldReader, fieldReader, type ReaderContext } from './field-reader.js';
import type { ImportRow } from './import-row.js';
import { cellOf, filledCells } from './source-cells.js';
import { mapping, type ValueMap } from './value-map.js';

/** Fills one field of each row's input from the file. */
export class ColumnReader {
  readonly field: ModelField;
  private readonly read: FieldReader;
  private readonly addedPoints: boolean;
  /** How many rows each warning is about. */
  private readonly counts = { masked_value_kept: 0, points_dropped: 0, null_words: 0, currency_assumed: 0 };
  /** What the record of the row that is being read has in this field. */
  private current: unknown;

  /** With `clears`, an empty cell empties the stored value. */
  constructor(
    private readonly source: Source,
    rows: readonly TableRow[],
    context: ReaderContext,
    private readonly clears: boolean,
    values?: ValueMap,
  ) {
    const { field, columns } = source;
    this.field = field;
    const stated = headingCurrency(columns[0]!.heading)?.currency;
    const read = fieldReader(field, { ...context, bareCurrency: () => stated ?? this.unstatedCurrency() });
    this.read = mapping(read, field, values);
    const holdsIds = field.kind === 'relation' || (field.kind === 'text' && !field.multiline);
    this.addedPoints = holdsIds && hasAddedPoints(filledCells(rows, source));
  }

  get warnings(): Warning[] {
    const column = this.source.columns[0]!.heading;
    const { currency = '' } = this.field.column;
    return Object.entries(this.counts)
      .filter(([, count]) => count > 0)
      .map(([code, count]) => ({ code, column, params: { column, count, currency } }));
  }

  fill(row: ImportRow): void {
    this.current = row.stored?.entity[this.field.column.property];
    let cell = cellOf(row.source, this.source, this.countNullWord);
    if (cell === null) return this.clear(row);
    if (this.keepsStored(row, cell)) return;
    if (this.addedPoints) {
      cell = (cell as string).slice(0, -'.0'.length);
      this.counts.points_dropped++;
    }
    const value = this.read(cell);
    if (value instanceof Refusal) row.refuse(this.field, value);
    else row.input[this.field.name] = value;
  }

  private readonly countNullWord = (): void => void this.counts.null_words++;

  private get unmasked(): unknown {
    return rawOf(this.current);
  }

  private clear(row: ImportRow): void {
    if (this.clears && row.stored && !this.keepsStored(row, null)) row.input[this.field.name] = null;
  }

  private unstatedCurrency(): string | undefined {
    const stored = this.unmasked;
    if (stored instanceof Money) return stored.currency;
    const { currency } = this.field.column;
    if (currency) this.counts.currency_assumed++;
    return currency;
  }

  private keepsStored({ stored, input }: ImportRow, cell: Cell): boolean {
    if (!stored) return false;
    const { name, column, kind } = this.field;
    if (column.mask && looksMasked(cell)) return true;

    // Decided before the cell is read or compared, so that nothing in the response depends on a guess being right.
    if (stored.hidden.has(name) || (this.current instanceof Masked && !stored.revealable.has(name))) {
      this.counts.masked_value_kept++;
      return true;
    }
    const text = this.unmasked;
    if (kind !== 'text' || typeof text !== 'string') return false;
    // Stored text that came back through a file is no change, however cleaning would now rewrite it. A CSV export
    // that was saved as a workbook still has the apostrophe that defused it.
    if (cleanText(text) !== cell && cleanText(defuseFormula(text)) !== cell) return false;
    input[name] = text;
    return true;
  }
}
