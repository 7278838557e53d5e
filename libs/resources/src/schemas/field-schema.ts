import type { Resource } from 'keelson/core';
import { toJSONSchema } from 'zod';
import { fileSchema } from '../../../core/src/api.js';
import { MASK, type ModelField } from '../../../core/src/internal.js';

/** JSON Schema, draft 2020-12. */
export type JsonSchema = Record<string, unknown>;

const text = { type: 'string' };
const money = {
  type: 'object',
  required: ['amount', 'currency'],
  properties: {
    amount: { type: 'string', examples: ['1234.56'] },
    currency: { type: 'string', examples: ['EUR'] },
  },
};
const { $schema: _, ...file } = toJSONSchema(fileSchema);
const maskExamples = { last4: `${MASK} 8901`, email: `p${MASK}@example.com`, full: MASK };

/** A field as a save takes it. */
export function takenSchema(field: ModelField): JsonSchema {
  return oneOf([valueSchema(field), field.column.metadata.isNullable && { type: 'null' }]);
}

/** A field as a record shows it. */
export function shownSchema(resource: Resource, field: ModelField): JsonSchema {
  const { column, kind, name } = field;
  const hidden = resource.declaration.visible?.[name];
  const value = valueSchema(field);
  const relation = { type: 'object', required: ['id', 'label'], properties: { id: value, label: text } };
  return {
    ...oneOf([
      kind === 'relation' && !field.asCode ? relation : column.mask && kind === 'text' ? text : value,
      column.mask && kind !== 'text' && { const: MASK },
      hidden?.otherwise !== undefined && { const: hidden.otherwise },
      (column.metadata.isNullable || column.added || hidden) && { type: 'null' },
    ]),
    ...(column.mask && {
      description: `Masked, as in "${maskExamples[column.mask.style]}". A bearer client with ${column.mask.permission} gets the value.`,
      'x-keelson-mask': { style: column.mask.style, permission: column.mask.permission },
    }),
  };
}

function valueSchema({ kind, choices, maxLength, column }: ModelField): JsonSchema {
  const schemas: Record<ModelField['kind'], JsonSchema> = {
    text: { ...text, maxLength },
    integer: { type: 'integer' },
    number: { type: 'number' },
    boolean: { type: 'boolean' },
    date: { ...text, format: 'date' },
    instant: { ...text, format: 'date-time' },
    money,
    choice: { ...text, enum: choices },
    choices: { type: 'array', items: { ...text, enum: choices } },
    relation: keySchema(column.sqlType),
    json: {},
    files: { type: 'array', items: file },
  };
  return schemas[kind];
}

export function keySchema(sqlType: string): JsonSchema {
  if (sqlType === 'uuid') return { ...text, format: 'uuid' };
  return sqlType === 'integer' || sqlType === 'smallint' ? { type: 'integer' } : text;
}

export function oneOf(candidates: (JsonSchema | false | undefined)[]): JsonSchema {
  const schemas = candidates.filter((schema) => typeof schema === 'object');
  return schemas.length > 1 ? { anyOf: schemas } : (schemas[0] ?? {});
}
