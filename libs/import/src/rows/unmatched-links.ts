import type { OpenLinkJson } from '../api.js';
import type { AnyField, Source } from '../table/map-columns.js';
import type { Warning } from '../upload.js';
import { dependentsByRow } from './dependencies.js';
import type { ImportRow } from './import-row.js';

const NAMES_SHOWN = 10;
const MAX_NAME_LENGTH = 100;

export function failUnmatched(rows: readonly ImportRow[]): void {
  for (const row of rows)
    for (const { field } of row.unmatched ?? []) row.fail({ field, code: 'missing_record' });
}

/** The links that valid rows are imported without. */
export function openLinks(
  rows: readonly ImportRow[],
  sources: readonly Source<AnyField>[],
): OpenLinkJson[] | undefined {
  const links = rows
    .filter((row) => row.unmatched && !row.failed)
    .flatMap(({ number, unmatched }) =>
      unmatched!.map(({ field, text }) => ({
        row: number,
        column: headingOf(sources.find((source) => source.field.name === field)!),
        value: text.slice(0, MAX_NAME_LENGTH),
      })),
    );
  return links.length > 0 ? links : undefined;
}

/** For each column, the names that were not found, and how many rows failed for them or go without the link. */
export function unmatchedWarnings(
  all: readonly ImportRow[],
  sources: readonly Source<AnyField>[],
): Warning[] {
  // In a shifted row, the link's cell may hold a masked field's value.
  const unmatched = all.filter(
    (row) => row.unmatched && !row.faults?.some(({ code }) => code === 'extra_value'),
  );
  return sources.flatMap((source) => {
    const field = source.field.name;
    const textsOf = (row: ImportRow): string[] =>
      row.unmatched!.filter((link) => link.field === field).map(({ text }) => text.slice(0, MAX_NAME_LENGTH));
    const rows = unmatched.filter((row) => textsOf(row).length > 0);
    const groups = {
      unmatched: rows.filter((row) => row.hasFault(field)),
      links_left_open: rows.filter((row) => !row.failed),
    };
    return Object.entries(groups)
      .filter(([, group]) => group.length > 0)
      .map(([code, group]) => {
        const column = headingOf(source);
        const names = quoted([...new Set(group.flatMap(textsOf))]);
        const dependents = code === 'unmatched' ? countDependents(all, group) : 0;
        const params = { column, names, count: group.length, dependents };
        return { code: dependents > 0 ? 'unmatched_with_dependents' : code, column, params };
      });
  });
}

function countDependents(all: readonly ImportRow[], causes: readonly ImportRow[]): number {
  const dependents = dependentsByRow(all);
  const reached = new Set(causes);
  for (const cause of reached) for (const { row } of dependents.get(cause) ?? []) reached.add(row);
  return reached.size - causes.length;
}

function quoted(names: string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => `“${name}”`);
  return shown.join(', ') + (names.length > NAMES_SHOWN ? ` (+${names.length - NAMES_SHOWN})` : '');
}

function headingOf({ columns }: Source<AnyField>): string {
  return columns.map(({ heading }) => heading).join(' + ');
}
