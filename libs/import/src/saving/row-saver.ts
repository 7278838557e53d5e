import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import {
  Batches,
  type Change,
  type EffectJson,
  Effects,
  type NotedEffects,
  Problems,
  type Resource,
  UnitOfWork,
} from 'keelson/core';
import { databaseFault, inBatches, ROWS_PER_STATEMENT } from '../../../core/src/internal.js';
import { RecordWriter } from '../../../resources/src/internal.js';
import { checkRows } from '../rows/check-rows.js';
import { failDependents } from '../rows/dependencies.js';
import { findFurtherFaults } from '../rows/further-faults.js';
import type { ImportRow } from '../rows/import-row.js';
import type { Upload } from '../upload.js';
import { failOffenders } from './find-offenders.js';
import { type Explain, writeOrSplit } from './write-or-split.js';
import { inWriteOrder } from './write-order.js';

/** Whether rows are checked as they are written, are already checked, or must be tried in ever smaller groups. */
type Way = 'checking' | 'checked' | 'splitting';

/** Thrown to roll an attempt back. */
class Undo extends Error {
  constructor(readonly tryAgain: boolean) {
    super('The import was rolled back');
  }
}

/**
 * Checks and writes the rows in the unit's transaction. Whenever the database or the row scope refuses some, the
 * write is undone and made again without them. A preview is the same write, undone, so its counts are exact.
 */
@Injectable()
export class RowSaver {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly writer: RecordWriter,
    private readonly problems: Problems,
    private readonly modules: ModuleRef,
    private readonly effects: Effects,
    private readonly batches: Batches,
  ) {}

  /** Returns what follows from the rows, or in a preview what would. */
  save(resource: Resource, all: readonly ImportRow[], upload: Upload, keep: boolean): Promise<EffectJson[]> {
    return this.effects.watch((noted) => this.attempt(resource, all, upload, keep, noted));
  }

  private async attempt(
    resource: Resource,
    all: readonly ImportRow[],
    upload: Upload,
    keep: boolean,
    noted: NotedEffects,
  ): Promise<EffectJson[]> {
    let way: Way = 'checking';
    let effects: EffectJson[] = [];
    for (;;) {
      try {
        return await this.unit.savepoint(async () => {
          await this.write(resource, all, way, progressOf(upload, all.length, keep));
          const written = all.filter((row) => row.writes);
          await this.failOutsideScope(resource, written);
          // A row may have been written before the row that it points to failed.
          failDependents(all);
          if (written.some((row) => row.failed)) throw new Undo(true);
          await findFurtherFaults(this.writer, resource, all);
          if (upload.options?.allOrNothing && all.some((row) => row.failed)) throw new Undo(false);
          await this.announce(resource, written, keep);
          effects = await noted.describe();
          if (!keep) throw new Undo(false);
          for (const { held } of all) if (held) await held.store();
          return effects;
        });
      } catch (error) {
        if (error instanceof Undo && !error.tryAgain) return effects;
        way = await this.prepareRetry(resource, all, way, error);
        failDependents(all);
      }
    }
  }

  private async write(
    resource: Resource,
    all: readonly ImportRow[],
    way: Way,
    onWritten: (count: number) => void,
  ): Promise<void> {
    const check =
      way === 'checking' ? (rows: readonly ImportRow[]) => checkRows(this.writer, resource, rows) : undefined;
    const write = async (batch: readonly ImportRow[]): Promise<void> => {
      const rows = batch.filter((row) => row.writes);
      if (way === 'splitting')
        await writeOrSplit(this.unit, rows, (some) => this.writeRows(resource, some), this.explain);
      else if (rows.length > 0) await this.writeRows(resource, rows);
      onWritten(batch.length);
    };
    if (resource.declaration.import?.handler) {
      await check?.(all);
      return write(all);
    }

    let pending: Promise<void> | undefined;
    try {
      // The next batch is checked while the database writes this one.
      for await (const batch of inWriteOrder(all, check)) {
        await pending;
        pending = write(batch);
        // Its failure is thrown where it is awaited, and must not count as unhandled until then.
        pending.catch(() => undefined);
      }
    } finally {
      // A failed write makes the queries of the next check fail too, and only its own error says why.
      await pending;
    }
  }

  private async writeRows(resource: Resource, rows: ImportRow[]): Promise<void> {
    const handler = resource.declaration.import?.handler;
    if (!handler) return this.writer.write(resource, changesOf(rows));
    await this.modules.get(handler, { strict: false }).import(changesOf(rows));
    for (const row of rows) row.adoptErrors();
  }

  /** Fails the rows behind a refused statement if it can, and says how to write next. Rethrows any other error. */
  private async prepareRetry(
    resource: Resource,
    all: readonly ImportRow[],
    way: Way,
    error: unknown,
  ): Promise<Way> {
    const explanation = this.explain(error);
    if (!(error instanceof Undo) && (!explanation || way === 'splitting')) throw error;
    for (const { change } of all) if (change) change.saved = undefined;
    // The first attempt may have stopped part way, and its rules saw rows that are now undone.
    if (way === 'checking') await checkRows(this.writer, resource, all);
    if (!explanation) return 'checked';

    const rows = all.filter((row) => row.writes);
    return (await failOffenders(this.unit, resource, rows, databaseFault(error)!, explanation))
      ? 'checked'
      : 'splitting';
  }

  private readonly explain: Explain = (error) =>
    databaseFault(error) ? this.problems.from(error).details.errors?.[0] : undefined;

  /** As with a form, a record that the actor saves must stay one that they may see and edit. */
  private async failOutsideScope(resource: Resource, rows: ImportRow[]): Promise<void> {
    // A handler may move its records on to where nobody edits them, such as an approved state.
    const editable = !resource.declaration.import?.handler;
    for await (const batch of inBatches(rows, ROWS_PER_STATEMENT)) {
      const outside = new Set(await this.writer.outsideScope(resource, changesOf(batch), { editable }));
      for (const row of batch) if (outside.has(row.change!)) row.fail({ field: '', code: 'outside_scope' });
    }
  }

  private async announce(resource: Resource, rows: ImportRow[], keep: boolean): Promise<void> {
    // A handler takes the place of the write, and of all that follows from it.
    if (resource.declaration.import?.handler) return;
    for await (const batch of this.batches.of(rows, ROWS_PER_STATEMENT))
      await this.writer[keep ? 'announce' : 'preview'](resource, changesOf(batch));
  }
}

function changesOf(rows: readonly ImportRow[]): Change[] {
  return rows.map(({ change }) => change!);
}

function progressOf({ onProgress }: Upload, total: number, keep: boolean): (count: number) => void {
  let done = 0;
  return (count) => onProgress?.({ phase: keep ? 'saving' : 'checking', done: (done += count), total });
}
