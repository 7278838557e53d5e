import { Injectable } from '@nestjs/common';
import { type Resource, Resources, Translator, UnitOfWork } from 'keelson/core';
import { inBatches, type ModelField, Secrets } from '../../../core/src/internal.js';
import { ExportStates, RecordLocks, RecordWriter } from '../../../resources/src/internal.js';
import { ListReader } from '../lists/list-reader.js';
import { keyFields } from '../table/lay-out.js';
import type { ColumnMap } from '../table/map-columns.js';
import type { Table } from '../table/read-table.js';
import type { Upload, Warning } from '../upload.js';
import type { Conventions } from '../values/convention.js';
import { ColumnReader } from './column-reader.js';
import { type Conflict, ExportMerge } from './export-merge.js';
import { ImportRow } from './import-row.js';
import { KeyMatcher } from './match-keys.js';
import { assignIds } from './new-ids.js';
import { optionReader, readDefaults } from './read-defaults.js';
import { readStatus } from './read-status.js';
import { recountWarnings } from './recounted.js';
import { RecordFinder } from './record-finder.js';
import { resolveRelation } from './resolve-relation.js';
import { failUnmatched, unmatchedWarnings } from './unmatched-links.js';
import { readValueMaps } from './value-map.js';

export interface LaidOutTable extends ColumnMap {
  table: Table;
  conventions: Conventions;
}

/** Takes a table from cells to rows of values, each tied to its record and to those that it points to. */
@Injectable()
export class RowReader {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly writer: RecordWriter,
    private readonly locks: RecordLocks,
    private readonly resources: Resources,
    private readonly translator: Translator,
    private readonly secrets: Secrets,
  ) {}

  /** Call `warnings` once the rows have been checked, since some depend on how that ended. */
  async read(
    resource: Resource,
    { table, sources, lists, untitled, state, conventions }: LaidOutTable,
    { options = {}, onProgress }: Upload,
  ): Promise<{ rows: ImportRow[]; conflicts: Conflict[]; warnings: () => Warning[] }> {
    const context = { conventions, translator: this.translator, locale: this.unit.call.locale };
    const readOption = optionReader(context, (field) => this.finderFor(field));
    const defaults = await readDefaults(resource, options, readOption);
    const values = await readValueMaps(resource, options, readOption);
    const { clear = [], unmatched } = options;
    const readers = sources
      .filter(({ field }) => !field.readOnly)
      .map((source) => {
        const { field } = source;
        return new ColumnReader(source, table.rows, context, clear.includes(field.name), values.get(field));
      });
    const listContext = {
      ...context,
      resource,
      writer: this.writer,
      finderFor: (field: ModelField) => this.finderFor(field),
    };
    const listReaders = new Map(
      lists.map((source) => [
        source.field,
        new ListReader(source, listContext, clear.includes(source.field.name)),
      ]),
    );
    const all = table.rows.map((source) => new ImportRow(source));
    const { rows, warnings: skipped } = readStatus(resource, all, sources, context);
    onProgress?.({ phase: 'checking', done: 0, total: rows.length });

    // The key comes first, because how the other cells are read depends on the record that a row updates.
    const keys = keyFields(resource);
    const others = resource.fields.filter((field) => !keys.includes(field));
    await this.fill(rows, keys, readers, defaults);
    await this.resolveRelations(rows, keys);
    if (unmatched !== 'leave-empty') failUnmatched(rows);
    const matcher = new KeyMatcher(this.unit, this.locks, resource, options);
    await matcher.match(rows);
    // A key that has lost a part may be another record's.
    failUnmatched(rows.filter((row) => row.stored));

    await this.fill(rows, others, readers, defaults);
    for (const list of listReaders.values()) await list.fill(rows);
    await assignIds(
      this.unit,
      resource,
      rows.filter((row) => !row.stored && !matcher.displaced.has(row)),
    );
    const merge =
      state && options.mode === 'upsert'
        ? new ExportMerge(new ExportStates(resource, this.secrets), state, sources, listReaders, options)
        : undefined;
    await merge?.dropUntouched(rows);
    await this.resolveRelations(rows, others, resource);
    for (const list of listReaders.values()) await list.resolve(rows);
    if (unmatched !== 'leave-empty') failUnmatched(rows);
    merge?.settleConflicts();
    for (const row of rows) refuseStrays(row, untitled);
    const warnings = (): Warning[] => [
      ...skipped,
      ...[...readers, ...listReaders.values()].flatMap((reader) => reader.warnings),
      ...(merge?.warnings ?? []),
      ...unmatchedWarnings(rows, [...sources, ...lists]),
      ...recountWarnings(resource, rows, sources, context),
    ];
    return { rows, warnings, conflicts: merge?.conflicts ?? [] };
  }

  private async fill(
    rows: ImportRow[],
    fields: ModelField[],
    all: ColumnReader[],
    defaults: Map<ModelField, unknown>,
  ): Promise<void> {
    const readers = all.filter(({ field }) => fields.includes(field));
    const fallbacks = [...defaults].filter(([field]) => fields.includes(field));
    for await (const batch of inBatches(rows)) {
      for (const row of batch) {
        for (const reader of readers) reader.fill(row);
        if (row.stored) continue;
        for (const [{ name }, value] of fallbacks) {
          if (!row.hasFault(name)) row.input[name] ??= value;
        }
      }
    }
  }

  private async resolveRelations(rows: ImportRow[], fields: ModelField[], own?: Resource): Promise<void> {
    for (const field of fields.filter(({ kind }) => kind === 'relation')) {
      const pointsIntoFile = this.resources.targetOf(field) === own;
      await resolveRelation(field, rows, this.finderFor(field), pointsIntoFile ? own : undefined);
    }
  }

  private finderFor(field: ModelField): RecordFinder {
    const own = this.translator.languageOf(this.unit.call.locale);
    return new RecordFinder(this.unit, this.resources.targetOf(field), [own, ...this.translator.languages]);
  }
}

/** A value without a heading usually means that a separator in an earlier cell has shifted the whole row. */
function refuseStrays(row: ImportRow, untitled: ColumnMap['untitled']): void {
  const { cells, stray } = row.source;
  const column =
    untitled.find(({ index }) => cells[index] != null)?.heading ?? (stray && `(${stray.letter})`);
  if (column) row.fail({ field: column, column, code: 'extra_value' });
}
