import type { Resource } from 'keelson/core';
import { type Collection, inBatches, type ModelField } from '../../../core/src/internal.js';
import { collectionNamed, type Item, type RecordWriter, Refusal } from '../../../resources/src/internal.js';
import type { ReaderContext } from '../rows/field-reader.js';
import type { ImportRow } from '../rows/import-row.js';
import type { RecordFinder } from '../rows/record-finder.js';
import type { Source } from '../table/map-columns.js';
import type { Warning } from '../upload.js';
import { cellError } from '../values/error-cell.js';
import { readLinkCells } from './links-reader.js';
import { listText, MAX_LIST_LENGTH } from './list-cells.js';
import { readRowCells } from './rows-reader.js';

export interface ListContext extends ReaderContext {
  resource: Resource;
  writer: RecordWriter;
  finderFor(field: ModelField): RecordFinder;
}

/** One cell on its way to becoming a list. Its reader sets `input` and `shown`, or fails the row. */
export interface ListCell {
  readonly row: ImportRow;
  readonly text: string;
  /** The record's items, as far as the actor may know of them. */
  readonly stored: readonly Item[];
  /** As the API takes them. */
  input?: Item[];
  shown?: Item[];
}

/** Fills a field of child rows or links in each row's input. The cell holds the whole list. */
export class ListReader {
  private kept = 0;

  /** With `clears`, an empty cell empties the stored list. */
  constructor(
    readonly source: Source<Collection>,
    private readonly context: ListContext,
    private readonly clears: boolean,
  ) {}

  get warnings(): Warning[] {
    const column = this.source.columns[0]!.heading;
    return this.kept > 0 ? [{ code: 'masked_value_kept', column, params: { column, count: this.kept } }] : [];
  }

  /** Puts each cell's text in the input. */
  async fill(rows: readonly ImportRow[]): Promise<void> {
    for await (const batch of inBatches(rows)) for (const row of batch) this.fillRow(row);
  }

  /** Replaces each text with its items. */
  async resolve(rows: readonly ImportRow[]): Promise<void> {
    const { field } = this.source;
    const cells = rows.flatMap((row): ListCell | [] => {
      const text = row.input[field.name];
      return typeof text === 'string' ? { row, text, stored: this.stored(row) } : [];
    });
    if (field.kind === 'links') await readLinkCells(field, cells, this.context);
    else await readRowCells(field, cells, this.context);
    for (const { row, input, shown } of cells) {
      row.input[field.name] = row.hasFault(field.name) ? undefined : input;
      if (shown) (row.lists ??= new Map()).set(field, shown);
    }
  }

  stored({ stored }: ImportRow): Item[] {
    return stored ? collectionNamed(this.context.resource, this.source.field.name)!.known(stored.entity) : [];
  }

  /** Whether the resolved items are those that the record has. */
  isStored({ input, stored }: ImportRow): boolean {
    const { name } = this.source.field;
    const change = this.context.writer.validate(this.context.resource, { [name]: input[name] }, stored);
    return change.errors.length === 0 && !change.touches(name);
  }

  private fillRow(row: ImportRow): void {
    const { field, columns } = this.source;
    const text = listText(row.source, this.source);
    if (text === '' && !(this.clears && row.stored)) return;
    if (row.stored?.hidden.has(field.name)) return void this.kept++;
    const refusal =
      text.length > MAX_LIST_LENGTH
        ? new Refusal('too_long', { max: MAX_LIST_LENGTH })
        : columns.map(({ index }) => cellError(row.source.cells[index] ?? null)).find(Boolean);
    if (refusal) row.refuse(field, refusal);
    else row.input[field.name] = text || null;
  }
}
