import { Injectable } from '@nestjs/common';
import { Clock, Problems, type Resource, ResourceGate, Translator, UnitOfWork } from 'keelson/core';
import { Idempotency, KeyedQueue, localesOf, parseInput } from '../../core/src/internal.js';
import { importLock } from '../../resources/src/internal.js';
import { ChangeReview } from './results/change-review.js';
import { describeResult, type Outcome, type Wording } from './results/describe-result.js';
import { reportRows } from './results/error-report.js';
import { outlineFile } from './results/outline.js';
import { readingWarnings } from './results/reading-warnings.js';
import type { FileFormat, FileOutline, ImportResult } from './api.js';
import { type LaidOutTable, RowReader } from './rows/row-reader.js';
import { settleConventions } from './rows/settle-conventions.js';
import { runOptions } from './run-options.js';
import { ImportRecorder } from './saving/import-recorder.js';
import { RowSaver } from './saving/row-saver.js';
import { writeCsv, writeXlsx } from './sheets/write-sheet.js';
import { layOut } from './table/lay-out.js';
import { type OpenTable, TableOpener } from './table/table-opener.js';
import type { Upload, Warning } from './upload.js';

/** A file that has been read, and is ready for the database. */
interface ReadFile extends LaidOutTable {
  resource: Resource;
  upload: Upload;
  table: OpenTable;
  warnings: Warning[];
}

/**
 * Imports spreadsheets as the current actor, in the current unit of work. Each method demands the resource's import
 * permission, and rejects with a `Problem` when the file cannot be read at all.
 */
@Injectable()
export class Importer {
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly unit: UnitOfWork,
    private readonly gate: ResourceGate,
    private readonly translator: Translator,
    private readonly problems: Problems,
    private readonly clock: Clock,
    private readonly opener: TableOpener,
    private readonly reader: RowReader,
    private readonly recorder: ImportRecorder,
    private readonly saver: RowSaver,
    private readonly review: ChangeReview,
    private readonly idempotency: Idempotency,
  ) {}

  /** Returns what `import` would, and saves nothing. */
  preview<Entity>(resource: Resource<Entity>, upload: Upload): Promise<ImportResult> {
    return this.withFile(resource, upload, (file) => this.result(file, false));
  }

  /** Saves the valid rows. They commit when the unit of work does. */
  import<Entity>(resource: Resource<Entity>, upload: Upload): Promise<ImportResult> {
    return this.withFile(resource, upload, (file) => {
      const save = (): Promise<ImportResult> => this.result(file, true);
      const { idempotencyKey: key, options: input, file: bytes } = file.upload;
      if (key === undefined) return save();
      const request = { key, namespace: resource.name, input, file: bytes, serialize: JSON.stringify };
      return this.idempotency.once<ImportResult>(request, save);
    });
  }

  /** A file of the rows that would fail, with their messages. It is CSV for a text file and XLSX otherwise. */
  report<Entity>(resource: Resource<Entity>, upload: Upload): Promise<{ format: FileFormat; bytes: Buffer }> {
    return this.withFile(resource, upload, async (file) => {
      const outcome = await this.run(file, false);
      const rows = await reportRows(file.table, outcome, this.wording, file.upload.options ?? {});
      const { name, separator } = file.table.sheet;
      if (separator === undefined) return { format: 'xlsx', bytes: await writeXlsx(rows, name) };
      return { format: 'csv', bytes: await writeCsv(rows, separator) };
    });
  }

  /** The file's sheets, first rows and columns, from which a user can choose the options. It makes no query. */
  outline<Entity>(resource: Resource<Entity>, upload: Upload): Promise<FileOutline> {
    return this.queued(resource, upload, (untyped, checked) => outlineFile(this.opener, untyped, checked));
  }

  private get wording(): Wording {
    return { problems: this.problems, translator: this.translator, locale: this.unit.call.locale };
  }

  /** Someone whose own language the app lacks reads it in another, but still writes dates and numbers their way. */
  private get writingLocale(): string {
    const { locale, request } = this.unit.call;
    const [own] = request ? localesOf(request) : [];
    return own && own.split('-')[0] !== this.translator.languageOf(own) ? own : locale;
  }

  private async queued<Entity, Result>(
    typed: Resource<Entity>,
    upload: Upload,
    work: (resource: Resource, upload: Upload) => Promise<Result>,
  ): Promise<Result> {
    const resource = typed as unknown as Resource;
    this.gate.enter(resource, 'import');
    const options = parseInput(runOptions, upload.options ?? {});
    // Imports into one resource run in turn, so that each sees what the last one saved. One that waits holds no parsed file.
    return this.queue.run(this.unit, resource.name, () => work(resource, { ...upload, options }));
  }

  private withFile<Entity, Result>(
    typed: Resource<Entity>,
    given: Upload,
    work: (file: ReadFile) => Promise<Result>,
  ): Promise<Result> {
    return this.queued(typed, given, async (resource, upload) => {
      const file = await this.read(resource, upload);
      await this.unit.query(importLock(resource));
      return this.unit.annotated({ kind: 'import', action: 'import' }, () => work(file));
    });
  }

  private async read(resource: Resource, upload: Upload): Promise<ReadFile> {
    const { options = {} } = upload;
    const { locale, timeZone } = this.unit.call;
    const table = await this.opener.open(resource, upload);
    const map = layOut(resource, table, options, (field) => this.translator.fieldLabel(locale, field));
    const year = this.clock.now().getUTCFullYear();
    const user = { locale: this.writingLocale, timeZone, year };
    const conventions = await settleConventions(table.rows, map, options, user);
    const warnings = readingWarnings(table, conventions, (key) => this.translator.translate(locale, key));
    return { resource, upload, table, ...map, conventions, warnings };
  }

  private async result(file: ReadFile, keep: boolean): Promise<ImportResult> {
    const { options } = file.upload;
    const outcome = await this.run(file, keep);
    return describeResult(outcome, await this.review.of(outcome, options), this.wording, options);
  }

  private async run(file: ReadFile, keep: boolean): Promise<Outcome> {
    const { resource, upload } = file;
    const { rows, warnings, conflicts } = await this.reader.read(resource, file, upload);
    const record = keep ? await this.recorder.begin(resource, rows, upload) : undefined;
    const effects = await this.saver.save(resource, rows, upload, keep);
    return {
      ...file,
      importId: await record?.(),
      rows,
      conflicts,
      effects,
      warnings: [...file.warnings, ...warnings()],
      allOrNothing: upload.options?.allOrNothing ?? false,
    };
  }
}
