import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Catalog, contribute, Exporter, Migration, Records, ResourceDeclaration } from 'keelson/core';
import { configurable, encryptedColumns } from '../../core/src/internal.js';
import { ActionDescriber } from './actions/action-describer.js';
import { ActionRunner } from './actions/action-runner.js';
import { ActionsController } from './actions/actions.controller.js';
import { Actions } from './actions/actions.js';
import { BulkActions } from './bulk/bulk-actions.js';
import { BulkController } from './bulk/bulk.controller.js';
import { DeletePreviewController } from './deleting/delete-preview.controller.js';
import { DeletePreview } from './deleting/delete-preview.js';
import { ExportController } from './exports/export.controller.js';
import { FileExporter } from './exports/file-exporter.js';
import { RecordExports } from './exports/record-exports.js';
import { resourceMessages } from './messages.js';
import { MetaController } from './meta/meta.controller.js';
import { ResourceDescriber } from './meta/resource-describer.js';
import { CreateImportHistory1799000002100 } from './migrations/create-import-history.js';
import { CreateSavedViews1798000000035 } from './migrations/create-saved-views.js';
import { childEntitiesOf } from './collections/rows/child-entities.js';
import { QueryGuard } from './query/query-guard.js';
import { OptionsController } from './reading/options.controller.js';
import { RecordLists } from './reading/record-lists.js';
import { RecordReader } from './reading/record-reader.js';
import { RelationOptions } from './reading/relation-options.js';
import { RecordsController } from './records.controller.js';
import { RecordsService } from './records.service.js';
import { RESOURCES_OPTIONS, type ResourcesOptions, resourcesOptions } from './resources.options.js';
import { SearchIndexes } from './search/search-indexes.js';
import { CreatedRecords } from './undo/created-records.js';
import { Dependents } from './undo/dependents.js';
import { DIFFERENCE_COLUMN, Differences } from './undo/differences.js';
import { ImportHistory } from './undo/import-history.js';
import { ImportsController } from './undo/imports.controller.js';
import { undoMessages } from './undo/messages.js';
import { Attempts } from './undo/outcome.js';
import { UndoWindow } from './undo/undo-window.js';
import { UndoEraser } from './undo/undo.eraser.js';
import { Undo } from './undo/undo.js';
import { UpdateEntries } from './undo/update-entries.js';
import { UpdatedRecords } from './undo/updated-records.js';
import { SavedViewsController } from './views/saved-views.controller.js';
import { SavedViewsEraser } from './views/saved-views.eraser.js';
import { SavedViews } from './views/saved-views.js';
import { WritingModule } from './writing/writing.module.js';

@Module({})
class ResourceFeatureModule {}

/** Serves declared resources: their API, and what the browser needs to draw their screens. */
@Module({
  imports: [WritingModule],
  // `export` has to come before `:id`.
  controllers: [
    ExportController,
    BulkController,
    ActionsController,
    DeletePreviewController,
    OptionsController,
    RecordsController,
    SavedViewsController,
    ImportsController,
    MetaController,
  ],
  providers: [
    QueryGuard,
    RecordReader,
    RecordLists,
    SearchIndexes,
    RelationOptions,
    RecordExports,
    BulkActions,
    Actions,
    ActionRunner,
    ActionDescriber,
    DeletePreview,
    SavedViews,
    SavedViewsEraser,
    ResourceDescriber,
    ...[ImportHistory, Differences, UpdateEntries, UndoWindow, UndoEraser],
    encryptedColumns(DIFFERENCE_COLUMN),
    ...[Undo, UpdatedRecords, CreatedRecords, Dependents, Attempts],
    { provide: Records, useClass: RecordsService },
    { provide: Exporter, useClass: FileExporter },
    contribute(Migration, CreateSavedViews1798000000035, CreateImportHistory1799000002100),
    contribute(Catalog, resourceMessages, undoMessages),
  ],
  exports: [Actions, ActionRunner, ActionDescriber, Records, QueryGuard, SavedViews, Exporter, ImportHistory],
})
export class ResourcesModule extends configurable<ResourcesOptions>(RESOURCES_OPTIONS, resourcesOptions, [
  'KeelsonModule',
  'AuditModule',
]) {
  /** Declares a resource. It also registers the entity and those of its child rows, so each repository can be injected. */
  static forFeature<Entity extends object>(declaration: ResourceDeclaration<Entity>): DynamicModule {
    return {
      // A class of its own, since Nest may merge dynamic modules that look alike.
      module: class extends ResourceFeatureModule {},
      imports: [
        TypeOrmModule.forFeature([declaration.entity as Type, ...childEntitiesOf(declaration.entity)]),
      ],
      providers: [contribute(ResourceDeclaration, declaration as unknown as ResourceDeclaration)],
      exports: [TypeOrmModule],
    };
  }
}
