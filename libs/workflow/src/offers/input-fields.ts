import type { FieldKind, FieldMeta } from 'keelson/core';
import { type core, toJSONSchema, type ZodObject } from 'zod';

const kinds: Record<string, FieldKind> = {
  string: 'text',
  date: 'date',
  'date-time': 'instant',
  integer: 'integer',
  number: 'number',
  boolean: 'boolean',
};

interface InputWords {
  label(name: string): string;
  choice(name: string, value: string): string;
}

/** A transition's inputs as the browser draws fields. What has no plainer kind is entered as JSON. */
export function inputFields(schema: ZodObject, words: InputWords): FieldMeta[] {
  const { properties = {}, required = [] } = toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return Object.entries(properties).map(([name, described]) => {
    const property = described as core.JSONSchema.JSONSchema;
    // A nullable value is described as a choice between it and null.
    const { type, format = '', enum: values, maxLength } = property.anyOf?.[0] ?? property;
    return {
      name,
      label: words.label(name),
      kind: values ? 'choice' : (kinds[format] ?? kinds[String(type)] ?? 'json'),
      required: required.includes(name),
      choices: values?.map(String).map((value) => ({ value, label: words.choice(name, value) })),
      maxLength,
      readOnly: false,
      immutable: false,
      inGrid: false,
      multiline: false,
      operators: [],
    };
  });
}
