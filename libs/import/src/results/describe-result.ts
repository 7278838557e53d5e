import type { EffectJson, Problems, Resource, Translator } from 'keelson/core';
import { type Collection, inBatches } from '../../../core/src/internal.js';
import { readValue, Refusal } from '../../../resources/src/internal.js';
import type { ImportOptions, ImportResult, PreviewRowJson, RowErrorJson, WarningJson } from '../api.js';
import type { Conflict } from '../rows/export-merge.js';
import type { Fault, ImportRow } from '../rows/import-row.js';
import { openLinks } from '../rows/unmatched-links.js';
import type { FileColumn } from '../table/columns.js';
import type { Source } from '../table/map-columns.js';
import type { Warning } from '../upload.js';
import type { Conventions } from '../values/convention.js';
import type { Review } from './change-review.js';
import { shownList, shownValue } from './shown-value.js';
import { unknownValues } from './unknown-values.js';

const PREVIEW_ROWS = 10;
/** Later failed rows give their first error only, to bound the response. The error report has them all. */
const ROWS_WITH_ALL_ERRORS = 5_000;

/** An import that has finished, whether it was committed or rolled back. */
export interface Outcome {
  importId?: string;
  resource: Resource;
  rows: ImportRow[];
  sources: Source[];
  lists: Source<Collection>[];
  conventions: Conventions;
  warnings: Warning[];
  allOrNothing: boolean;
  skipped: FileColumn[];
  conflicts: Conflict[];
  effects: EffectJson[];
}

export interface Wording {
  problems: Problems;
  translator: Translator;
  locale: string;
}

/** Whether `allOrNothing` keeps the valid rows out. */
export function isWithheld({ allOrNothing, rows }: Outcome): boolean {
  return allOrNothing && rows.some((row) => row.failed);
}

export async function describeResult(
  outcome: Outcome,
  review: Review,
  wording: Wording,
  options: ImportOptions = {},
): Promise<ImportResult> {
  const { resource, rows, conventions, warnings } = outcome;
  const counts = { created: 0, updated: 0, unchanged: 0, failed: 0, withheld: 0 };
  const errors: RowErrorJson[] = [];
  const held: Warning[] = [];
  for await (const batch of inBatches(rows)) {
    for (const row of batch) {
      counts[row.outcome]++;
      if (row.held) held.push({ code: 'held', params: { row: row.number, message: row.held.message } });
      if (!row.failed) continue;
      const faults = describeFaults(row, outcome, wording);
      errors.push(...(counts.failed > ROWS_WITH_ALL_ERRORS ? faults.slice(0, 1) : faults));
    }
  }
  const withheld = isWithheld(outcome) && {
    created: 0,
    updated: 0,
    withheld: counts.created + counts.updated,
  };
  const { dateOrder, decimalMark } = conventions;
  return {
    importId: outcome.importId,
    ...counts,
    ...withheld,
    errors,
    warnings: [...warnings, ...(withheld ? [] : held)].map((warning) => describeWarning(warning, wording)),
    openLinks: openLinks(rows, [...outcome.sources, ...outcome.lists]),
    preview: rows.slice(0, PREVIEW_ROWS).map((row) => previewRow(resource, row)),
    ...review,
    effects: outcome.effects,
    skippedColumns: outcome.skipped.map(({ heading }) => heading),
    unknownValues: unknownValues(outcome, wording, options),
    dateOrder: dateOrder.mattered ? dateOrder.value : undefined,
    decimalMark: decimalMark.mattered ? decimalMark.value : undefined,
  };
}

/** No message quotes a cell, so none can quote a masked one. */
export function describeFaults(row: ImportRow, outcome: Outcome, wording: Wording): RowErrorJson[] {
  return (row.faults ?? []).map((fault) => {
    const { code, message } = wording.problems.describe(fault, wording.locale);
    const place =
      fault.path && wording.translator.pathLabel(wording.locale, outcome.resource.model, fault.path);
    const column = columnOf(fault, outcome, wording);
    return { row: row.number, column, code, message: place ? `${place}: ${message}` : message };
  });
}

function columnOf(
  fault: Fault,
  { resource, sources, lists }: Outcome,
  { translator, locale }: Wording,
): string | null {
  const field = resource.field(fault.field) ?? resource.collection(fault.field);
  if (!field) return fault.column ?? null;
  const columns = [...sources, ...lists].find((source) => source.field === field)?.columns;
  return columns?.map(({ heading }) => heading).join(' + ') ?? translator.fieldLabel(locale, field);
}

function describeWarning({ code, column, params }: Warning, { translator, locale }: Wording): WarningJson {
  return { code, column, message: translator.translate(locale, `import.warning.${code}`, params) };
}

/** Shows what the file gave, never what is stored, so a preview is not a read of anyone's record. */
function previewRow(
  resource: Resource,
  { number, outcome, input, lists, faults }: ImportRow,
): PreviewRowJson {
  const preview: PreviewRowJson = { _row: number, _outcome: outcome };
  // In a shifted row, a masked field's value may stand under a plain one.
  if (faults?.some(({ code }) => code === 'extra_value')) return preview;
  for (const field of resource.fields) {
    const given = input[field.name];
    if (given == null || faults?.some((fault) => fault.field === field.name)) continue;
    const value = field.kind === 'relation' && !field.asCode ? given : readValue(given, field);
    if (!(value instanceof Refusal)) preview[field.name] = shownValue(field, value);
  }
  for (const [list, items] of lists ?? [])
    if (input[list.name] && !faults?.some(({ field }) => field === list.name))
      preview[list.name] = shownList(list, items, (_field, related) => related);
  return preview;
}
