import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Catalog, configurable, contribute, Records, ResourceDeclaration } from 'keelson/core';
import { resourceMessages } from './messages.js';
import { MetaController } from './meta/meta.controller.js';
import { MetaService } from './meta/meta.service.js';
import { ResourceDescriber } from './meta/resource-describer.js';
import { QueryGuard } from './query/query-guard.js';
import { RecordLists } from './reading/record-lists.js';
import { RecordReader } from './reading/record-reader.js';
import { RelationOptions } from './reading/relation-options.js';
import { RecordsController } from './records.controller.js';
import { RecordsService } from './records.service.js';
import { RESOURCES_OPTIONS, type ResourcesOptions, resourcesOptions } from './resources.options.js';
import { RecordTable } from './writing/record-table.js';
import { RecordWriter } from './writing/record-writer.js';
import { RuleRunner } from './writing/rule-runner.js';

@Module({})
class ResourceFeatureModule {}

/** Serves declared resources: their API, and what the browser needs to draw their screens. */
@Module({
  controllers: [RecordsController, MetaController],
  providers: [
    QueryGuard,
    RecordReader,
    RecordLists,
    RelationOptions,
    RecordTable,
    RecordWriter,
    RuleRunner,
    MetaService,
    ResourceDescriber,
    { provide: Records, useClass: RecordsService },
    contribute(Catalog, resourceMessages),
  ],
  exports: [Records, QueryGuard],
})
export class ResourcesModule extends configurable<ResourcesOptions>(RESOURCES_OPTIONS, resourcesOptions) {
  /** Declares a resource. It also registers the entity, so its repository can be injected. */
  static forFeature<Entity extends object>(declaration: ResourceDeclaration<Entity>): DynamicModule {
    return {
      // A class of its own, since Nest may merge dynamic modules that look alike.
      module: class extends ResourceFeatureModule {},
      imports: [TypeOrmModule.forFeature([declaration.entity as Type])],
      providers: [contribute(ResourceDeclaration, declaration as unknown as ResourceDeclaration)],
      exports: [TypeOrmModule],
    };
  }
}
