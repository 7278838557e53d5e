import { type Call, can, type FieldKind, type FieldMeta, humanize, type Translator } from 'keelson/core';
import { type core, z } from 'zod';
import type { TaskJson } from '../api.js';
import type { TaskType } from './task.decorator.js';

type Schema = core.JSONSchema.JSONSchema;

const MULTILINE_FROM = 500;
const kindsByFormat: Record<string, FieldKind> = { date: 'date', 'date-time': 'instant' };

/** Describes a task's parameters as fields, so that the browser draws them with the inputs that it has. */
export function describeTask(task: TaskType, { actor, locale }: Call, translator: Translator): TaskJson {
  const key = `task.${task.name}`;
  const { properties = {}, required = [] } = z.toJSONSchema(task.params, {
    io: 'input',
    unrepresentable: 'any',
  });
  const describe = (name: string, schema: Schema): FieldMeta => ({
    name,
    label: translator.translate(locale, `${key}.${name}`),
    hint: translator.find(locale, `hint.${key}.${name}`) ?? schema.description,
    kind: kindOf(schema),
    choices: choicesOf(schema)?.map((value) => ({
      value,
      label: translator.find(locale, `${key}.${name}.${value}`) ?? humanize(value),
    })),
    required: required.includes(name),
    default: schema.default,
    maxLength: schema.maxLength,
    multiline: !schema.format && (schema.maxLength ?? 0) >= MULTILINE_FROM,
    readOnly: false,
    immutable: false,
    inGrid: false,
    operators: [],
  });
  return {
    name: task.name,
    label: translator.translate(locale, key),
    hint: translator.find(locale, `hint.${key}`),
    permission: task.permission,
    allowed: can(actor, task.permission),
    params: Object.entries(properties).map(([name, schema]) => describe(name, schema as Schema)),
  };
}

function kindOf(schema: Schema): FieldKind {
  const { type, format = '' } = schema;
  if (choicesOf(schema)) return type === 'array' ? 'choices' : 'choice';
  if (type === 'string') return kindsByFormat[format] ?? 'text';
  return type === 'integer' || type === 'number' || type === 'boolean' ? type : 'json';
}

function choicesOf(schema: Schema): string[] | undefined {
  const item = schema.type === 'array' ? (schema.items as Schema | undefined) : schema;
  return item?.type === 'string' ? item.enum?.map(String) : undefined;
}
