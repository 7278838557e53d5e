import type { FieldMeta } from '#api/core';
import { hasExplainedChoices } from '../fields/explained-choices.js';

/** Fields under their headings, in the order of declaration. */
export function sectionsOf(fields: FieldMeta[]): { title?: string; fields: FieldMeta[] }[] {
  const titles = new Set(fields.map((field) => field.section));
  return [...titles].map((title) => ({ title, fields: fields.filter((field) => field.section === title) }));
}

export function isWide(field: FieldMeta): boolean {
  return field.multiline || hasExplainedChoices(field) || ['json', 'rows', 'files'].includes(field.kind);
}
