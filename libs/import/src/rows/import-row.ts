import type { Change, FieldError, RecordId, Stored } from 'keelson/core';
import type { Collection, ModelField } from '../../../core/src/internal.js';
import type { Item, Refusal } from '../../../resources/src/internal.js';
import type { RowOutcome } from '../api.js';
import type { TableRow } from '../table/read-table.js';

/** A field's error, or with `column`, one that belongs to a column that feeds no field. `path` is its place in child rows. */
export type Fault = FieldError & { readonly column?: string; readonly path?: string };

/** One row of the file on its way to becoming a record. */
export class ImportRow {
  /** Its values by field name, shaped as the API takes them. */
  readonly input: Record<string, unknown> = {};
  /** The child rows and links that the file gave, to show in a review. */
  lists?: Map<Collection, Item[]>;
  /** The record that it updates, locked. */
  stored?: Stored;
  /** The id of its record, stored or to be. A row whose key belongs to another row or record has none. */
  id?: RecordId;
  /** Set for a row that may be meant as an update, though its key gave it no record. It need not be complete. */
  partial?: boolean;
  change?: Change;
  /** The new rows of the same file that its relations point to. */
  needs?: { field: string; row: ImportRow }[];
  /** Its optional links that name no record. */
  unmatched?: { field: string; text: string }[];
  faults?: Fault[];

  constructor(readonly source: TableRow) {}

  get number(): number {
    return this.source.number;
  }

  get failed(): boolean {
    return this.faults !== undefined;
  }

  get outcome(): RowOutcome {
    if (this.failed) return 'failed';
    if (!this.stored && !this.change?.whollyHeld) return 'created';
    return Object.keys(this.change?.values ?? {}).length > 0 ? 'updated' : 'unchanged';
  }

  /** Whether it is valid so far, and has something to save. */
  get writes(): boolean {
    const { outcome } = this;
    return outcome === 'created' || outcome === 'updated';
  }

  /** What a rule has made wait, of a row that is valid. */
  get held(): Change['held'] {
    return this.failed ? undefined : this.change?.held;
  }

  hasFault(field: string): boolean {
    return this.faults?.some((fault) => fault.field === field) ?? false;
  }

  /** Keeps a field's first fault only: a cell that cannot be read is not also missing. */
  fail(fault: Fault): void {
    if (!this.hasFault(fault.field)) (this.faults ??= []).push(fault);
  }

  refuse(field: ModelField | Collection, { code, params }: Refusal): void {
    this.fail({ field: field.name, code, params });
  }

  /** Takes over the errors that the validator, a rule or a handler left on the change. */
  adoptErrors(change = this.change): void {
    // An error inside a JSON value, such as `address.city`, belongs to that value's cell.
    for (const error of change?.errors ?? []) {
      if (this.partial && error.code === 'required') continue;
      this.fail({ ...error, field: /^(custom\.)?[^.]*/.exec(error.field)![0], path: error.field });
    }
  }
}
