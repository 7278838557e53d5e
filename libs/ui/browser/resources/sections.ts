import type { FieldMeta } from '#api/core';

/** Fields under their headings, in the order of declaration. */
export function sectionsOf(fields: FieldMeta[]): { title?: string; fields: FieldMeta[] }[] {
  const titles = new Set(fields.map((field) => field.section));
  return [...titles].map((title) => ({ title, fields: fields.filter((field) => field.section === title) }));
}

export function isWide(field: FieldMeta): boolean {
  return field.multiline || ['json', 'rows', 'files'].includes(field.kind);
}
