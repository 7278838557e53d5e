import { Injectable } from '@nestjs/common';
import { type Resource, Resources, SetupError } from 'keelson/core';
import { isPermissionName } from '../../../core/src/internal.js';

/** Stops the boot at a mistake in a resource's declaration, before its routes are registered. */
@Injectable()
export class DeclarationCheck {
  constructor({ all }: Resources) {
    SetupError.throwIfAny(all.flatMap((resource) => declarationMistakes(resource, all)));
  }
}

function declarationMistakes(resource: Resource, all: readonly Resource[]): string[] {
  const { declaration, model, name } = resource;
  const {
    label,
    distinguishBy = [],
    lookupBy = [],
    visible = {},
    revealable = {},
    changeable = {},
    byApproval,
    timeline,
    permissions = {},
    sort,
  } = declaration;
  const mistakes: string[] = [];

  if (!/^[a-z][a-z0-9-]*$/.test(name)) mistakes.push('its path must be lower-case words joined by hyphens.');
  if (all.some((other) => other !== resource && other.name === name))
    mistakes.push('another resource has this path.');
  if (model.keys.length !== 1) mistakes.push('a resource needs a primary key of one column.');
  if (model.fields.length === 0) mistakes.push('it has no fields. Put @Field() on the properties to show.');
  if (model.custom && !model.audited) mistakes.push('it has @CustomFields(), which needs @Audited().');
  if (model.custom && !all.some((other) => other.route === '_keelson/custom-fields'))
    mistakes.push('it has @CustomFields(). Import CustomFieldsModule.forRoot().');
  for (const permission of Object.values(permissions)) {
    if (permission && !isPermissionName(permission))
      mistakes.push(`"${permission}" is not a permission name such as "claim.read".`);
  }

  const naming = [
    ...(typeof label === 'string' ? [label] : []),
    ...lookupBy,
    ...[declaration.import?.key ?? []].flat(),
  ];
  const sorted = sort?.split(',').map((term) => term.replace(/^-/, '').split('.')[0] ?? '') ?? [];
  const named = [
    ...naming,
    ...distinguishBy,
    ...sorted,
    ...resource.readByImport,
    ...(declaration.dated?.fields ?? []),
    ...Object.keys(revealable),
    ...Object.keys(visible).filter((field) => !resource.collection(field)),
    ...Object.values(timeline ?? {}),
  ];
  const ruled = [...Object.keys(revealable), ...Object.keys(visible)];
  for (const field of new Set(named)) {
    if (!resource.field(field) && !(field === model.custom?.field && ruled.includes(field)))
      mistakes.push(`it names "${field}", which is not a field. Put @Field() on it.`);
  }
  for (const field of [...Object.keys(changeable), ...Object.keys(byApproval?.fields ?? {})]) {
    const { kind, readOnly } = resource.field(field) ?? {};
    if (!kind || kind === 'files' || readOnly)
      mistakes.push(
        `"${field}" is not a column that a save can change, so it cannot be changeable or by approval.`,
      );
  }
  for (const field of byApproval?.reauth?.filter((each) => !byApproval.fields[each]) ?? [])
    mistakes.push(`"${field}" is in byApproval.reauth, but not in byApproval.fields.`);
  for (const field of naming) {
    if (resource.field(field)?.column.mask || field in visible) {
      mistakes.push(
        `"${field}" is masked or hidden, so it cannot be the label, a lookup field or the import key.`,
      );
    }
  }
  for (const field of [...naming, ...distinguishBy]) {
    const { encrypted, mask } = resource.field(field)?.column ?? {};
    if (encrypted && !mask) mistakes.push(`"${field}" is encrypted, so it cannot name a record.`);
  }
  for (const field of distinguishBy) {
    const { kind = 'text', column } = resource.field(field) ?? {};
    if (column?.mask || field in visible || !['text', 'integer', 'date', 'relation'].includes(kind)) {
      mistakes.push(
        `"${field}" cannot be in distinguishBy, which takes text, integer, date and relation fields that are neither masked nor hidden.`,
      );
    }
  }
  if (typeof label === 'function') {
    const { text } = resource.label('en').compile();
    for (const column of model.columns) {
      if (
        (column.mask || column.encrypted || column.field in visible) &&
        text.includes(`."${column.name}"`)
      ) {
        mistakes.push(
          `its label uses "${column.field}", which is ${column.encrypted ? 'encrypted' : 'masked or hidden'}.`,
        );
      }
    }
  }
  for (const { name: field, computedFrom } of model.fields) {
    if (computedFrom && resource.collection(computedFrom)?.kind !== 'rows')
      mistakes.push(`"${field}" is computed from "${computedFrom}", which is not a field of child rows.`);
  }
  for (const { name: field, table } of model.collections) {
    if (all.some((other) => other.model.table === table.table))
      mistakes.push(`"${field}" is saved with its record, so ${table.name} cannot be a resource of its own.`);
  }
  for (const field of model.collections) {
    if (field.kind === 'links' && !all.some((other) => other.model.entity === field.target))
      mistakes.push(
        `"${field.name}" links to ${field.target.name}, which is not a resource. Declare it with ResourcesModule.forFeature().`,
      );
  }
  for (const { name: field, column, choicesFrom } of model.fields) {
    if (
      choicesFrom &&
      !(column.metadata.isArray && all.some((other) => other.model.entity === choicesFrom()))
    )
      mistakes.push(
        `"${field}" has "choicesFrom", which takes an array column and the entity of a resource.`,
      );
  }
  for (const [field, rule] of Object.entries(visible)) {
    if (rule?.shared && resource.field(field)?.kind !== 'files')
      mistakes.push(`"${field}" has a "shared" rule, which only a @FileColumn() can have.`);
  }
  const inRows = model.collections.flatMap(({ table }) => table.fields);
  for (const { name: field, kind, column } of [...model.fields, ...inRows]) {
    if (kind === 'relation' && !all.some((other) => other.model.entity === column.target)) {
      mistakes.push(
        `"${field}" points to ${column.target?.name}, which is not a resource. Declare it with ResourcesModule.forFeature().`,
      );
    }
  }
  return mistakes.map((mistake) => `Resource "${name}" (${model.name}): ${mistake}`);
}
