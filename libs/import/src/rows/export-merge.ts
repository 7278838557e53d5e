import { isDeepStrictEqual } from 'node:util';
import {
  type Collection,
  inBatches,
  isCollection,
  type ModelField,
  rawOf,
} from '../../../core/src/internal.js';
import { type ExportedRow, type ExportStates, readValue, Refusal } from '../../../resources/src/internal.js';
import type { ImportOptions, Side } from '../api.js';
import { listText } from '../lists/list-cells.js';
import type { ListReader } from '../lists/list-reader.js';
import type { FileColumn } from '../table/columns.js';
import type { AnyField, Source } from '../table/map-columns.js';
import { rowsWarning, type Warning } from '../upload.js';
import { cellText } from '../values/cell-text.js';
import type { ImportRow } from './import-row.js';
import { cellOf } from './source-cells.js';

/** A cell that the file and someone else have both changed since the export, to different values. */
export interface Conflict {
  row: ImportRow;
  field: AnyField;
  /** The file's value. */
  given: unknown;
  use?: Side;
}

/** Merges an edited export with what others have changed since it was taken, so that only the edits are applied. */
export class ExportMerge {
  readonly conflicts: Conflict[] = [];
  /** Edited cells whose stored value has changed too. */
  private readonly contested: Pick<Conflict, 'row' | 'field'>[] = [];
  private kept = 0;
  /** The rows in which a cell was emptied, though that keeps its value. */
  private readonly emptied = new Map<Source<AnyField>, ImportRow[]>();

  constructor(
    private readonly states: ExportStates,
    private readonly column: FileColumn,
    private readonly sources: readonly Source[],
    private readonly lists: ReadonlyMap<Collection, ListReader>,
    private readonly options: ImportOptions,
  ) {}

  get warnings(): Warning[] {
    return [
      ...(this.kept > 0 ? [{ code: 'newer_values_kept', params: { count: this.kept } }] : []),
      ...[...this.emptied].flatMap(([{ columns }, rows]) =>
        rowsWarning('emptied', rows, columns[0]!.heading),
      ),
    ];
  }

  /** Runs while relations are still text: the name in an untouched cell may no longer find its record. */
  async dropUntouched(rows: readonly ImportRow[]): Promise<void> {
    for await (const batch of inBatches(rows)) {
      for (const row of batch) {
        const exported = this.exported(row);
        if (!exported) continue;
        for (const source of this.sources.filter(({ field }) => exported.has(field))) {
          if (cellOf(row.source, source) === null) this.noteEmptied(row, source, exported);
          this.compare(row, source.field, row.stored!.entity[source.field.column.property], exported);
        }
        for (const [field, list] of this.lists) {
          if (!exported.has(field)) continue;
          if (listText(row.source, list.source) === '') this.noteEmptied(row, list.source, exported);
          this.compare(row, field, list.stored(row), exported);
        }
      }
    }
  }

  /** Runs once relations are resolved. A conflict that the options do not decide fails its row. */
  settleConflicts(): void {
    const { decisions = [], onConflict = 'fail' } = this.options;
    const decided = new Map(decisions.map(({ row, field, use }) => [`${row} ${field}`, use]));
    for (const { row, field } of this.contested) {
      const given = row.input[field.name];
      if (given === undefined) continue;
      if (isCollection(field) ? this.lists.get(field)!.isStored(row) : isStored(row, field, given)) continue;
      const use =
        decided.get(`${row.number} ${field.name}`) ?? (onConflict === 'fail' ? undefined : onConflict);
      this.conflicts.push({ row, field, given, use });
      if (use !== 'file') row.input[field.name] = undefined;
      if (!use) row.fail({ field: field.name, code: 'conflict' });
    }
  }

  private exported(row: ImportRow): ExportedRow | undefined {
    const state = cellText(row.source.cells[this.column.index] ?? null);
    if (state === '') return undefined;
    const { stored, input } = row;
    const key = this.states.keys.map(({ name, column }) =>
      stored ? stored.entity[column.property] : input[name],
    );
    const exported = this.states.read(state, key);
    if (stored && exported) return exported;

    // A new row with another row's state is a copy, made to add a record.
    const { heading } = this.column;
    if (stored) row.fail({ field: heading, column: heading, code: 'foreign_state' });
    else if (exported && !row.failed)
      row.fail({ field: heading, column: heading, code: 'gone_since_export' });
    return undefined;
  }

  private noteEmptied(row: ImportRow, source: Source<AnyField>, exported: ExportedRow): void {
    const { field } = source;
    if (row.input[field.name] === null || exported.had(field, null)) return;
    if (!this.emptied.has(source)) this.emptied.set(source, []);
    this.emptied.get(source)!.push(row);
  }

  private compare(row: ImportRow, field: AnyField, current: unknown, exported: ExportedRow): void {
    // The reader has left out what the actor may not see, so no result here depends on such a value.
    const given = row.input[field.name];
    if (given === undefined || given === current) return;

    const isNewer = !exported.had(field, current);
    if (wasExported(field, given, exported)) {
      if (isNewer) this.kept++;
      row.input[field.name] = undefined;
    } else if (isNewer) this.contested.push({ row, field });
  }
}

function wasExported(field: AnyField, given: unknown, exported: ExportedRow): boolean {
  if (given === null) return exported.had(field, null);
  if (isCollection(field)) return exported.showed(field, given as string);
  // The export had a mask, so this is an edit. Comparing it would test a guess against the earlier value.
  if (field.column.mask) return false;
  if (field.kind === 'relation') return typeof given === 'string' && exported.showed(field, given);
  const value = readValue(given, field);
  return !(value instanceof Refusal) && exported.had(field, value);
}

function isStored({ stored }: ImportRow, field: ModelField, given: unknown): boolean {
  const current: unknown = stored!.entity[field.column.property] ?? null;
  const raw: unknown = rawOf(current);
  const value = given === null ? null : readValue(given, field);
  // `pg` reads `numeric` and `bigint` columns as text.
  return isDeepStrictEqual(value, typeof value === 'number' && raw !== null ? Number(raw) : raw);
}
