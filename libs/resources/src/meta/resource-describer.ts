import { Injectable } from '@nestjs/common';
import { type Operation, type Resource, Resources, Translator, UnitOfWork } from 'keelson/core';
import type { FieldMeta, ResourceMeta } from '../../../core/src/api.js';
import {
  type Collection,
  isCollection,
  type ModelField,
  operatorsByKind,
} from '../../../core/src/internal.js';
import { ActionDescriber } from '../actions/action-describer.js';
import { collectionNamed } from '../collections/kinds.js';
import { operatorsOf } from '../query/conditions.js';
import { isSearchable } from '../search/indexed-text.js';
import { defaultSortOf } from '../query/query-guard.js';
import { isRelation } from '../query/source.js';
import { RelationOptions } from '../reading/relation-options.js';

/** Describes a resource to the browser, for the current actor and in their language. */
@Injectable()
export class ResourceDescriber {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly translator: Translator,
    private readonly options: RelationOptions,
    private readonly actions: ActionDescriber,
  ) {}

  async describe(resource: Resource, readable: readonly Resource[]): Promise<ResourceMeta> {
    const { name, model, declaration } = resource;
    const may = (operation: Operation): boolean => resource.allows(this.unit.actor, operation);
    const fields: FieldMeta[] = [];
    for (const field of model.allFields)
      fields.push(
        await (isCollection(field)
          ? this.describeCollection(resource, field)
          : this.describeField(resource, field)),
      );
    return {
      name,
      model: model.name,
      path: resource.route,
      label: this.text(`resource.${name}`),
      singular: this.text(`model.${model.name}`),
      sensitive: model.sensitive !== undefined,
      asksReason: declaration.asksReason ?? false,
      audited: model.audited !== undefined,
      searchable: resource.fields.some(isSearchable),
      can: {
        create: may('create'),
        update: may('update'),
        delete: may('delete'),
        export: may('export'),
        import: may('import'),
      },
      defaultSort: defaultSortOf(resource),
      fields,
      stateField: resource.fields.find(({ column }) => column.isState)?.name,
      importKey: declaration.import?.key?.toString(),
      readByImport: declaration.import && resource.readByImport,
      actions: this.actions.meta(resource),
      related: readable.flatMap((other) => this.relatedLists(resource, other)),
    };
  }

  private async describeCollection(resource: Resource, field: Collection): Promise<FieldMeta> {
    const describing = { resources: this.resources, describe: this.describeField.bind(this) };
    return { ...this.common(field), ...(await collectionNamed(resource, field.name)?.describe(describing)) };
  }

  private common(field: ModelField | Collection): FieldMeta {
    const { locale } = this.unit.call;
    const { name, kind, multiline = false } = field;
    return {
      name,
      label: this.translator.fieldLabel(locale, field),
      kind,
      required: !isCollection(field) && field.required,
      readOnly: field.readOnly ?? false,
      immutable: field.immutable ?? false,
      inGrid: field.inGrid ?? (!multiline && kind !== 'json' && kind !== 'files'),
      multiline,
      operators: [...(isCollection(field) ? operatorsByKind[kind] : operatorsOf(field))],
      section: field.section && this.text(`section.${field.section}`),
      hint: this.translator.find(locale, `hint.${field.model}.${name}`),
    };
  }

  private async describeField(resource: Resource, field: ModelField): Promise<FieldMeta> {
    const { actor } = this.unit;
    const { name, column } = field;
    const revealable = resource.revealable(field, actor);
    const { default: columnDefault } = column.metadata;
    const constant =
      typeof columnDefault !== 'function' && !column.metadata.isArray ? columnDefault : undefined;
    return {
      ...this.common(field),
      dated: resource.declaration.dated?.fields.includes(name) || undefined,
      computedFrom: field.computedFrom,
      maxLength: field.maxLength,
      default: isRelation(field) && !field.asCode ? undefined : (field.default?.(actor) ?? constant),
      encrypted: column.encrypted && true,
      masked: column.mask && {
        style: column.mask.style,
        reveal: revealable === true ? 'always' : revealable === false ? 'never' : 'perRecord',
      },
      choices: await this.options.choicesOf(field),
      target: isRelation(field) ? this.resources.targetOf(field).name : undefined,
      currency: column.currency,
      files: column.files && {
        ...column.files,
        shareable: resource.declaration.visible?.[name]?.shared !== undefined,
        mayAttach: resource.allows(actor, 'update') && resource.visible(field, actor) !== false,
      },
    };
  }

  private relatedLists(resource: Resource, other: Resource): ResourceMeta['related'] {
    if (other.declaration.related === false) return [];
    const { locale } = this.unit.call;
    const { entity } = resource.model;
    const pointing = other.model.allFields.filter((field) =>
      isCollection(field)
        ? field.kind === 'links' && field.target === entity
        : isRelation(field) && !field.asCode && field.column.target === entity,
    );
    const plural = this.text(`resource.${other.name}`);
    const isPlain = pointing.length === 1 && other !== resource;
    return pointing.map((field) => ({
      resource: other.name,
      field: field.name,
      label:
        this.translator.find(locale, `related.${field.model}.${field.name}`) ??
        (isPlain ? plural : `${plural} (${this.translator.fieldLabel(locale, field)})`),
      timeline: other.declaration.timeline,
    }));
  }

  private text(key: string): string {
    return this.translator.translate(this.unit.call.locale, key);
  }
}
