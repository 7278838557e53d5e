import { Module } from '@nestjs/common';
import { Catalog, contribute, Migration } from 'keelson/core';
import { configurable } from '../../core/src/internal.js';
import { WritingModule } from '../../resources/src/internal.js';
import { HoldJsonBodies } from './http/hold-json-bodies.js';
import { ImportResponses } from './http/import-responses.js';
import { ImportCommand } from './import.command.js';
import { ImportController } from './import.controller.js';
import { IMPORT_OPTIONS, type ImportModuleOptions, importModuleOptions } from './import.options.js';
import { Importer } from './importer.js';
import { fileMessages } from './messages/file-messages.js';
import { resultMessages } from './messages/result-messages.js';
import { reviewMessages } from './messages/review-messages.js';
import { rowMessages } from './messages/row-messages.js';
import { CreateImportReceipts1798000000045 } from './migrations/create-import-receipts.js';
import { ChangeReview } from './results/change-review.js';
import { RowReader } from './rows/row-reader.js';
import { ImportRecorder } from './saving/import-recorder.js';
import { RowSaver } from './saving/row-saver.js';
import { TableOpener } from './table/table-opener.js';

/** Spreadsheet import for every resource that declares `import`: its routes, and the `import` command. */
@Module({
  imports: [WritingModule],
  controllers: [ImportController],
  providers: [
    Importer,
    TableOpener,
    RowReader,
    RowSaver,
    ChangeReview,
    ImportRecorder,
    ImportResponses,
    HoldJsonBodies,
    ImportCommand,
    contribute(Catalog, fileMessages, rowMessages, resultMessages, reviewMessages),
    contribute(Migration, CreateImportReceipts1798000000045),
  ],
  exports: [Importer],
})
export class ImportModule extends configurable<ImportModuleOptions>(IMPORT_OPTIONS, importModuleOptions, [
  'KeelsonModule',
  'ResourcesModule',
]) {}
