import type { OpenApiJson, SchemaJson } from '#api/openapi';

interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  description?: string;
}

/** A schema in TypeScript's notation, which reads faster than JSON Schema. */
export function outline(document: OpenApiJson, given: SchemaJson, indent = ''): string {
  const schema = given as Schema;
  const inner = (part: Schema, deeper = indent): string => outline(document, part as SchemaJson, deeper);
  if (schema.$ref) return inner(document.components.schemas[schema.$ref.split('/').at(-1) ?? ''] ?? {});
  if (schema.anyOf) return schema.anyOf.map((part) => inner(part)).join(' | ');
  if (schema.enum || 'const' in schema)
    return (schema.enum ?? [schema.const]).map((value) => JSON.stringify(value)).join(' | ');
  if (schema.items) return `Array<${inner(schema.items)}>`;
  if (!schema.properties) return schema.format ?? [schema.type ?? 'any'].flat().join(' | ');

  const lines = Object.entries(schema.properties).flatMap(([name, part]) => [
    ...(part.description ? [`// ${part.description}`] : []),
    `${name}${schema.required?.includes(name) ? '' : '?'}: ${inner(part, `${indent}  `)}`,
  ]);
  return ['{', ...lines.map((line) => `${indent}  ${line}`), `${indent}}`].join('\n');
}
