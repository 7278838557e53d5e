import { type DynamicModule, Module } from '@nestjs/common';
import { Catalog, contribute, Migration, type ResourceDeclaration } from 'keelson/core';
import { z } from 'zod';
import { type AsyncOptions, configurable } from '../../../core/src/internal.js';
import { CreateCustomFields1799000002600 } from '../migrations/create-custom-fields.js';
import { ResourcesModule } from '../resources.module.js';
import { CustomField } from './custom-field.entity.js';
import { CustomFieldRules } from './custom-field.rules.js';
import { CustomFieldsMetaSource } from './custom-fields-meta.js';
import { Definitions } from './definitions.js';
import { MaskedValuesStore } from './masked-values.store.js';
import { customFieldMessages } from './messages.js';
import { MANAGE_FIELDS } from './permissions.js';
import { ReshapingRules } from './reshaping.rules.js';
import { StoredValues } from './stored-values.js';

const definitions: ResourceDeclaration<CustomField> = {
  entity: CustomField,
  path: 'custom-fields',
  prefix: '_keelson',
  label: 'label',
  sort: 'resource,label',
  permissions: {
    read: MANAGE_FIELDS,
    create: MANAGE_FIELDS,
    update: MANAGE_FIELDS,
    delete: false,
    export: false,
  },
  menu: { section: 'set_up', icon: 'settings', order: 305 },
};

/** Lets admins add fields to the entities that have `@CustomFields()`. */
@Module({
  providers: [
    Definitions,
    CustomFieldRules,
    ReshapingRules,
    StoredValues,
    MaskedValuesStore,
    CustomFieldsMetaSource,
    contribute(Migration, CreateCustomFields1799000002600),
    contribute(Catalog, customFieldMessages),
  ],
})
export class CustomFieldsModule extends configurable<object>(
  Symbol('CustomFieldsOptions'),
  z.strictObject({}),
  ['KeelsonModule', 'ResourcesModule'],
) {
  static override forRootAsync(options: AsyncOptions<object>): DynamicModule {
    // Not in the decorator: TypeORM would load the entity in every app that imports this lib.
    return super.forRootAsync({
      ...options,
      imports: [...(options.imports ?? []), ResourcesModule.forFeature(definitions)],
    });
  }
}
