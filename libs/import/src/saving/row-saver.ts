import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import {
  databaseFault,
  entityOfRules,
  Extensions,
  type FieldError,
  Problems,
  type RecordId,
  RecordRules,
  Records,
  type Resource,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { inBatches } from '../batches.js';
import { failDependents } from '../rows/dependencies.js';
import type { ImportRow } from '../rows/import-row.js';
import type { Upload } from '../upload.js';
import { failOffenders } from './find-offenders.js';
import { RowWriter } from './row-writer.js';

/** Thrown to roll an attempt back. */
class Undo extends Error {
  constructor(readonly tryAgain: boolean) {
    super('The import was rolled back');
  }
}

/**
 * Writes the valid rows in the unit's transaction. Whenever the database or the row scope refuses some, the write
 * is undone and made again without them. A preview is the same write, undone at the end, so its counts are exact.
 */
@Injectable()
export class RowSaver {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly records: Records,
    private readonly problems: Problems,
    private readonly extensions: Extensions,
    private readonly modules: ModuleRef,
  ) {}

  async save(
    resource: Resource,
    all: readonly ImportRow[],
    upload: Upload,
    { keep }: { keep: boolean },
  ): Promise<void> {
    for (let rowByRow = false; ; failDependents(all)) {
      const rows = all.filter(({ outcome }) => outcome === 'created' || outcome === 'updated');
      if (rows.length === 0) return;
      try {
        return await this.unit.savepoint(async () => {
          await this.write(resource, rows, upload, rowByRow);
          if (await this.failOutsideScope(resource, rows)) throw new Undo(true);
          if (!keep || (upload.options?.allOrNothing && all.some((row) => row.failed))) throw new Undo(false);
          await this.announce(resource, rows);
        });
      } catch (error) {
        for (const { change } of rows) change!.saved = undefined;
        if (!(error instanceof Undo)) rowByRow = await this.blame(resource, rows, error, rowByRow);
        else if (!error.tryAgain) return;
      }
    }
  }

  private async write(
    resource: Resource,
    rows: ImportRow[],
    { onProgress }: Upload,
    rowByRow: boolean,
  ): Promise<void> {
    let done = 0;
    const onWritten = (count: number): void =>
      onProgress?.({ phase: 'saving', done: (done += count), total: rows.length });
    onWritten(0);

    const handler = resource.declaration.import?.handler;
    if (handler) {
      await this.modules.get(handler, { strict: false }).import(rows.map(({ change }) => change!));
      for (const row of rows) row.adoptErrors();
      return onWritten(rows.length);
    }
    const rules = this.extensions
      .all(RecordRules)
      .filter((each) => entityOfRules(each) === resource.model.entity);
    const explain = rowByRow ? (error: unknown) => this.explain(error) : undefined;
    await new RowWriter(this.unit, resource, {
      readBack: rules.some((each) => each.saved),
      onWritten,
      explain,
    }).write(rows);
  }

  /** Fails the rows behind a refused statement. Resolves to true if they can only be found by trying each. */
  private async blame(
    resource: Resource,
    rows: ImportRow[],
    error: unknown,
    triedEach: boolean,
  ): Promise<boolean> {
    const explanation = this.explain(error);
    if (!explanation || triedEach) throw error;
    if (await failOffenders(this.unit, resource, rows, databaseFault(error)!, explanation)) return false;
    return true;
  }

  /** What to tell a row that the database refused. Nothing if the error is not about the data. */
  private explain(error: unknown): FieldError | undefined {
    if (error instanceof Error && databaseFault(error)) return this.problems.from(error).details.errors?.[0];
    return undefined;
  }

  /** As with a form, a record that the actor saves must stay one that they may see and edit. */
  private async failOutsideScope(resource: Resource, rows: ImportRow[]): Promise<boolean> {
    const { actor } = this.unit;
    const allowed = sql.and(resource.scope(actor), resource.editable(actor));
    if (/^[()]*true[()]*$/.test(allowed.compile().text)) return false;

    let found = false;
    for await (const batch of inBatches(rows.filter((row) => !row.failed))) {
      const byId = new Map(
        batch.map((row) => [(row.change!.saved?.[resource.key.property] ?? row.id) as RecordId, row]),
      );
      const outside = await this.unit.query<{ id: RecordId }>(sql`
        SELECT ${resource.id()} AS id FROM ${resource.from()}
        WHERE ${resource.id()} = ANY(${[...byId.keys()]}::${sql.raw(resource.key.sqlType)}[]) AND ${allowed} IS NOT TRUE`);
      for (const { id } of outside) byId.get(id)!.fail({ field: '', code: 'outside_scope' });
      found ||= outside.length > 0;
    }
    return found;
  }

  private async announce(resource: Resource, rows: ImportRow[]): Promise<void> {
    // A handler takes the place of the write, and of all that follows from it.
    if (resource.declaration.import?.handler) return;
    await this.records.announce(
      resource,
      rows.filter((row) => !row.failed).map(({ change }) => change!),
    );
  }
}
