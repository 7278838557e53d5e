import type { Resource } from 'keelson/core';
import { foldHeading } from '../../../core/src/internal.js';
import type { Source } from '../table/map-columns.js';
import { rowsWarning, type Warning } from '../upload.js';
import { cellText } from '../values/cell-text.js';
import type { ReaderContext } from './field-reader.js';
import type { ImportRow } from './import-row.js';
import { cellOf } from './source-cells.js';

/** Leaves out the rows whose status says that they do not count, and fails those whose status does not say. */
export function readStatus(
  resource: Resource,
  all: ImportRow[],
  sources: readonly Source[],
  { translator, locale }: ReaderContext,
): { rows: ImportRow[]; warnings: Warning[] } {
  const { status } = resource.declaration.import ?? {};
  const source = sources.find(({ field }) => field.name === status?.field);
  if (!status || !source) return { rows: all, warnings: [] };

  const { field } = source;
  const label = (word: string, language = locale): string =>
    field.choices?.includes(word) ? translator.choiceLabel(language, field, word) : word;
  const [accepted, skipped] = [status.accept, status.skip].map((words) => {
    const labels = translator.languages.flatMap((language) => words.map((word) => label(word, language)));
    return new Set([...words, ...labels].map(foldHeading));
  });
  const params = { accept: label(status.accept[0] ?? ''), skip: label(status.skip[0] ?? '') };

  const rows: ImportRow[] = [];
  const leftOut: ImportRow[] = [];
  for (const row of all) {
    const cell = cellOf(row.source, source);
    const word = foldHeading(cellText(cell));
    (skipped!.has(word) ? leftOut : rows).push(row);
    if (cell !== null && !accepted!.has(word))
      row.fail({ field: field.name, code: 'undecided_status', params });
  }
  return { rows, warnings: rowsWarning('status_skipped', leftOut, source.columns[0]!.heading) };
}
