import { Inject, Injectable } from '@nestjs/common';
import { Directory, Extensions, type Model, Models, Resources, Translator, UnitOfWork } from 'keelson/core';
import { isCollection, type ModelField } from '../../../core/src/internal.js';
import type { InventoryField, InventoryModel } from '../api.js';
import { isPersonal } from '../map/columns.js';
import { DataMap } from '../map/data-map.js';
import { PRIVACY_OPTIONS, type PrivacySettings } from '../privacy.options.js';

/** Which personal data the app holds and how it is protected, read from the declarations that enforce it. */
@Injectable()
export class Inventory {
  constructor(
    @Inject(PRIVACY_OPTIONS) private readonly options: PrivacySettings,
    private readonly unit: UnitOfWork,
    private readonly models: Models,
    private readonly resources: Resources,
    private readonly map: DataMap,
    private readonly translator: Translator,
    private readonly extensions: Extensions,
  ) {}

  async list(): Promise<InventoryModel[]> {
    const items: InventoryModel[] = [];
    const childRows = this.models.all.flatMap(({ collections }) =>
      collections.map(({ table }) => table.entity),
    );
    for (const model of this.models.all.filter(({ entity }) => !childRows.includes(entity))) {
      const item = await this.describe(model);
      if (model.sensitive ?? item.fields.length > 0) items.push(item);
    }
    return items.sort((a, b) => b.fields.length - a.fields.length);
  }

  private async describe(model: Model): Promise<InventoryModel> {
    const { locale } = this.unit.call;
    const { records, trail } = this.options.retention;
    const holding = this.map.holdings.find((each) => each.model === model);
    const retention = records[model.name];
    const fields: InventoryField[] = [];
    const inRows = model.collections.flatMap(({ name, table }) =>
      table.fields.map((field) => ({ name: `${name}.${field.name}`, field })),
    );
    const erased = holding && [
      ...holding.erasable,
      ...holding.emptied.flatMap((each) => [each, ...each.table.fields]),
      ...holding.erasableInRows.map(({ field }) => field),
    ];
    for (const { name, field } of [
      ...[...new Set([...model.allFields, ...model.added])].map((field) => ({ name: field.name, field })),
      ...inRows,
    ]) {
      if (!isPersonal(field)) continue;
      fields.push({
        name,
        label: this.translator.pathLabel(locale, model, name) ?? this.translator.fieldLabel(locale, field),
        mask: isCollection(field) ? null : (field.column.mask?.style ?? null),
        reveal: isCollection(field) ? null : await this.whoReveals(field),
        keptOnErasure: holding?.onErasure !== 'delete' && !erased?.includes(field),
      });
    }
    return {
      model: model.name,
      label: this.translator.translate(locale, `model.${model.name}`),
      readsLogged: model.sensitive !== undefined,
      changesLogged: model.audited !== undefined,
      onErasure: holding?.onErasure ?? null,
      retention: retention
        ? {
            ...retention,
            fromLabel: this.translator.translate(locale, `field.${model.name}.${retention.from}`),
          }
        : null,
      trailDays: trail[model.name] ?? trail['*'] ?? null,
      fields,
    };
  }

  private async whoReveals({ model, name, column: { mask } }: ModelField): Promise<InventoryField['reveal']> {
    if (!mask) return null;
    const users = (await this.extensions.optional(Directory)?.withPermission(mask.permission)) ?? [];
    return {
      permission: mask.permission,
      users: users.map((user) => user.displayName),
      perRecord: this.resources.ofModel(model)?.declaration.revealable?.[name] !== undefined,
    };
  }
}
