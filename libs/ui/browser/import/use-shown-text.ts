import type { FieldMeta } from '#api/core';
import { useFieldText } from '#ui';

/** Writes a value from an import's result, where a masked field has its mask. An empty value gives `null`. */
export function useShownText(): (field: FieldMeta, value: unknown) => string | null {
  const text = useFieldText();
  return (field, value) => (field.masked ? (value as string | null) : text(field, value)) || null;
}
