import {
  type FieldError,
  hydrate,
  type RecordId,
  type Resource,
  ROW,
  type Sql,
  sql,
  type UnitOfWork,
} from 'keelson/core';
import { inBatches } from '../batches.js';
import { inDependencyOrder } from '../rows/dependencies.js';
import type { ImportRow } from '../rows/import-row.js';
import { insertRows, updateRows } from './statements.js';

type Build = (resource: Resource, rows: readonly ImportRow[]) => Sql;

export interface WriteOptions {
  /** Whether anything reads `change.saved` beyond its id. Reading 50,000 rows back takes a while. */
  readBack: boolean;
  onWritten: (count: number) => void;
  /** Given this, a statement that a row breaks is split until that row is alone, and only the row fails. */
  explain?: (error: unknown) => FieldError | undefined;
}

/** The default write: a few large statements. */
export class RowWriter {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resource: Resource,
    private readonly options: WriteOptions,
  ) {}

  async write(rows: readonly ImportRow[]): Promise<void> {
    const { ordered, circular } = inDependencyOrder(rows.filter((row) => !row.stored));
    await this.writeInBatches(insertRows, ordered);
    // Foreign keys are checked when a statement ends, so rows that point to each other must share one.
    if (circular.length > 0) await this.writeBatch(insertRows, circular);
    await this.writeInBatches(
      updateRows,
      rows.filter((row) => row.stored),
    );
  }

  private async writeInBatches(build: Build, rows: ImportRow[]): Promise<void> {
    for await (const batch of inBatches(rows)) {
      await this.writeBatch(build, batch);
      this.options.onWritten(batch.length);
    }
  }

  private async writeBatch(build: Build, batch: ImportRow[]): Promise<void> {
    const { explain } = this.options;
    if (!explain) return this.execute(build, batch);

    const rows = batch.filter((row) => !failsThroughOthers(row));
    if (rows.length === 0) return;
    try {
      await this.unit.savepoint(() => this.execute(build, rows));
    } catch (error) {
      const fault = explain(error);
      if (!fault) throw error;
      if (rows.length === 1) return rows[0]!.fail(fault);
      const half = Math.ceil(rows.length / 2);
      await this.writeBatch(build, rows.slice(0, half));
      await this.writeBatch(build, rows.slice(half));
    }
  }

  private async execute(build: Build, rows: ImportRow[]): Promise<void> {
    const { model, key } = this.resource;
    const statement = build(this.resource, rows);
    if (!this.options.readBack) {
      await this.unit.query(statement);
      for (const { change } of rows) change!.saved = change!.before ? change!.after : change!.values;
      return;
    }
    const written = await this.unit.query(sql`${statement} RETURNING ${sql.identifier(ROW)}.*`);
    const byId = new Map(written.map((row) => [row[key.name] as RecordId, row]));
    for (const { id, change } of rows) change!.saved = hydrate(model, byId.get(id!)!);
  }
}

function failsThroughOthers(row: ImportRow): boolean {
  const need = row.needs?.find((each) => each.row.failed);
  if (need) row.fail({ field: need.field, code: 'related_row_failed', params: { row: need.row.number } });
  return need !== undefined;
}
