import type { FieldMeta, ResourceMeta } from '#api/core';
import type { FileOutline, ImportOptions } from '#api/import';

/** Where each column goes: to a field, nowhere (`null`), or not yet decided (absent). */
export interface Mapping {
  targets: Record<string, string | null | undefined>;
  /** The fields whose columns are joined from right to left, as in "Surname, First name". */
  reversed: string[];
  /** The headings that start out skipped only because they were last time. */
  skippedBefore?: string[];
}

export function importableFields(resource: ResourceMeta): FieldMeta[] {
  return resource.fields.filter((field) => !field.readOnly || resource.readByImport?.includes(field.name));
}

/** The headings that feed a field, in the order in which they are joined. */
export function sourcesOf(field: string, outline: FileOutline, mapping: Mapping): string[] {
  const headings = outline.columns
    .map(({ heading }) => heading)
    .filter((one) => mapping.targets[one] === field);
  return mapping.reversed.includes(field) ? headings.toReversed() : headings;
}

export function mappingOptions(
  outline: FileOutline,
  mapping: Mapping,
): Pick<ImportOptions, 'columns' | 'join'> {
  const columns = new Map<string, string | null>();
  const join = new Map<string, string[]>();
  for (const { heading } of outline.columns) {
    const field = mapping.targets[heading] ?? null;
    const sources = field === null ? [] : sourcesOf(field, outline, mapping);
    if (sources.length > 1) join.set(field!, sources);
    else columns.set(heading, field);
  }
  return { columns: Object.fromEntries(columns), join: Object.fromEntries(join) };
}

/** What the user chose for these headings last time, and otherwise what the server recognised. */
export function suggestMapping(storageKey: string, resource: ResourceMeta, outline: FileOutline): Mapping {
  const { targets, reversed } = recall(storageKey);
  const usable = new Set<unknown>([null, ...importableFields(resource).map(({ name }) => name)]);
  const suggested = outline.columns.map(({ heading, field }) => {
    const remembered = targets[heading];
    return [heading, usable.has(remembered) ? remembered : field] as const;
  });
  const skippedBefore = outline.columns
    .filter(({ heading, field }) => targets[heading] === null && field !== null)
    .map(({ heading }) => heading);
  return { targets: Object.fromEntries(suggested), reversed, skippedBefore };
}

export function rememberMapping(storageKey: string, { targets, reversed }: Mapping): void {
  // A column without a heading goes by its letter, which means something else in the next file.
  const named = Object.entries(targets).filter(([heading]) => !/^\([A-Z]+\)$/.test(heading));
  try {
    const all = { ...recall(storageKey).targets, ...Object.fromEntries(named) };
    localStorage.setItem(storageKey, JSON.stringify({ targets: all, reversed }));
  } catch {
    // A full or blocked store costs only the convenience.
  }
}

function recall(storageKey: string): Mapping {
  try {
    return { targets: {}, reversed: [], ...(JSON.parse(localStorage.getItem(storageKey) ?? '{}') as object) };
  } catch {
    return { targets: {}, reversed: [] };
  }
}
