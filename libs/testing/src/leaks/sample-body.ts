import { z, type ZodType } from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;

const textsByFormat: Record<string, string> = {
  date: '2027-03-22',
  'date-time': '2027-03-22T09:00:00Z',
  email: 'someone@example.com',
  uuid: '00000000-0000-4000-8000-000000000000',
};

/** The smallest input that a schema's shape allows. It may still fail a refinement. */
export function sampleOf(schema?: ZodType): Record<string, unknown> {
  return schema
    ? (sample(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })) as Record<string, unknown>)
    : {};
}

function sample(schema: Schema): unknown {
  const [alternative] = schema.anyOf ?? schema.oneOf ?? [];
  if (alternative) return sample(alternative);
  if (schema.const !== undefined || schema.enum) return schema.const ?? schema.enum?.[0];
  switch (schema.type) {
    case 'object':
      return Object.fromEntries(
        (schema.required ?? []).map((name) => [name, sample((schema.properties?.[name] ?? {}) as Schema)]),
      );
    case 'array':
      return Array.from({ length: schema.minItems ?? 0 }, () => sample(schema.items as Schema));
    case 'integer':
    case 'number':
      return Math.max(1, schema.minimum ?? 1);
    case 'boolean':
      return false;
    default:
      return textsByFormat[schema.format ?? ''] ?? 'Checking for leaks'.slice(0, schema.maxLength);
  }
}
