import { Injectable } from '@nestjs/common';
import {
  type Actor,
  can,
  Contributes,
  MetaSource,
  type Resource,
  Resources,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import type { Choice } from '../../../core/src/api.js';
import type { CustomFieldsMeta } from '../api.js';
import { defaultPermission, MANAGE_FIELDS } from './permissions.js';

/** What the form for a new field offers. An admin may add fields to records that they cannot read. */
@Contributes(MetaSource)
@Injectable()
export class CustomFieldsMetaSource implements MetaSource {
  readonly module = 'customFields';

  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly translator: Translator,
  ) {}

  describe(actor: Actor): CustomFieldsMeta {
    const open = this.resources.all.filter(({ model }) => model.custom && can(actor, MANAGE_FIELDS));
    return {
      resources: open.map((resource) => ({
        value: resource.name,
        label: this.translator.translate(this.unit.call.locale, `resource.${resource.name}`),
        permissions: this.permissionsOf(resource),
      })),
    };
  }

  private permissionsOf(resource: Resource): Choice[] {
    const { translator } = this;
    const { locale } = this.unit.call;
    const like = resource.fields.flatMap((field) => {
      const { mask, added } = field.column;
      const params = { field: translator.fieldLabel(locale, field) };
      return mask && !added
        ? [[mask.permission, translator.translate(locale, 'custom.reveals_like', params)] as const]
        : [];
    });
    const all = new Map([
      [defaultPermission(resource), translator.translate(locale, 'custom.reveals_added')],
      ...like,
    ]);
    return [...all].map(([value, label]) => ({ value, label }));
  }
}
