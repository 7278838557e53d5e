import type { Resource } from 'keelson/core';
import {
  type Collection,
  isCollection,
  type ModelField,
  operatorsByKind,
} from '../../../core/src/internal.js';
import { collectionNamed } from '../collections/kinds.js';
import { type JsonSchema, keySchema, oneOf, shownSchema, takenSchema } from './field-schema.js';

const text = { type: 'string' };

/** A record as the API sends it. */
export function recordSchema(resource: Resource): JsonSchema {
  const flag = { type: 'boolean' };
  const properties = {
    id: idSchema(resource),
    ...(resource.model.version && { version: { type: 'integer' } }),
    ...propertiesOf(resource, resource.model.allFields, (field) =>
      isCollection(field) ? listSchema(resource, field, 'output') : shownSchema(resource, field),
    ),
    _label: text,
    _can: {
      type: 'object',
      required: ['update', 'delete', 'reveal'],
      properties: {
        update: flag,
        delete: flag,
        reveal: { type: 'array', items: text },
        actions: { type: 'array', items: text },
        attach: { type: 'array', items: text },
        ...(resource.declaration.changeable && { only: { type: 'array', items: text } }),
        ...(resource.declaration.byApproval && { byApproval: { type: 'array', items: text } }),
      },
    },
  };
  const _held = {
    type: 'object',
    description:
      'Only after a save that responds 202: the change, or part of it, waits in this other record.',
    required: ['message', 'resource', 'id'],
    properties: { message: text, resource: text, id: { type: ['string', 'integer'] } },
  };
  return { type: 'object', required: Object.keys(properties), properties: { ...properties, _held } };
}

/** What creating or changing a record takes. */
export function inputSchema(resource: Resource, operation: 'create' | 'update'): JsonSchema {
  const fields = resource.model.allFields.filter(
    ({ readOnly, immutable }) => !readOnly && !(immutable && operation === 'update'),
  );
  const properties = propertiesOf(resource, fields, (field) =>
    isCollection(field) ? listSchema(resource, field, 'input') : takenSchema(field),
  );
  if (operation === 'create')
    return {
      type: 'object',
      required: fields
        .filter((field) => !isCollection(field) && field.required && !field.computedFrom)
        .map((field) => (isAdded(field) ? 'custom' : field.name))
        .filter((name, at, all) => all.indexOf(name) === at),
      properties,
    };
  const { dated } = resource.declaration;
  if (dated) {
    const description = `The first day of ${dated.fields.join(', ')}. Today by default.`;
    properties.effectiveOn = { ...text, format: 'date', description };
  }
  if (!resource.model.version) return { type: 'object', properties };
  const version = {
    type: 'integer',
    description: 'The version that you read. Any other is refused with 409.',
  };
  return { type: 'object', required: ['version'], properties: { version, ...properties } };
}

/** A list's filters: `{field: {operator: value}}`. */
export function filterSchema({ model }: Resource): JsonSchema {
  const operators = ({ kind }: ModelField | Collection): JsonSchema => ({
    type: 'object',
    properties: Object.fromEntries(operatorsByKind[kind].map((operator) => [operator, text])),
  });
  return {
    type: 'object',
    properties: Object.fromEntries(model.allFields.map((field) => [field.name, operators(field)])),
  };
}

export function idSchema({ key }: Resource): JsonSchema {
  return keySchema(key.sqlType);
}

function listSchema(resource: Resource, { name }: Collection, direction: 'input' | 'output'): JsonSchema {
  const list = collectionNamed(resource, name)?.schema(direction);
  return oneOf([
    list,
    direction === 'output' && name in (resource.declaration.visible ?? {}) && { type: 'null' },
  ]);
}

function isAdded(field: ModelField | Collection): field is ModelField {
  return !isCollection(field) && field.column.added !== undefined;
}

/** The fields that admins added are the properties of `custom`. */
function propertiesOf(
  { model }: Resource,
  fields: readonly (ModelField | Collection)[],
  schemaOf: (field: ModelField | Collection) => JsonSchema,
): Record<string, JsonSchema> {
  const added = fields
    .filter(isAdded)
    .map((field) => [field.column.added!.key, { title: field.label, ...schemaOf(field) }] as const);
  const custom = {
    type: 'object',
    description: 'The fields that admins have added.',
    properties: Object.fromEntries(added),
    additionalProperties: true,
  };
  return {
    ...Object.fromEntries(
      fields.filter((field): boolean => !isAdded(field)).map((field) => [field.name, schemaOf(field)]),
    ),
    ...(model.custom && { custom }),
  };
}
