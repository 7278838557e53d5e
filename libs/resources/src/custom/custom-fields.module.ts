import { type DynamicModule, Module } from '@nestjs/common';
import { Catalog, contribute, Migration } from 'keelson/core';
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
export class CustomFieldsModule {
  // In the decorator, this would give the entity to every app that loads the lib.
  static forRoot(): DynamicModule {
    return {
      module: CustomFieldsModule,
      imports: [
        ResourcesModule.forFeature({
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
          menu: { section: 'admin', icon: 'settings', order: 305 },
        }),
      ],
    };
  }
}
