import { foldName } from '../../../core/src/internal.js';
import { Refusal } from '../../../resources/src/internal.js';
import type { ImportOptions, UnknownValueJson } from '../api.js';
import { fieldReader, listItems } from '../rows/field-reader.js';
import type { ImportRow } from '../rows/import-row.js';
import { cellOf } from '../rows/source-cells.js';
import { isMappable } from '../rows/value-map.js';
import type { Source } from '../table/map-columns.js';
import { cellText } from '../values/cell-text.js';
import type { Outcome, Wording } from './describe-result.js';

const VALUES_SHOWN = 100;
const MAX_LENGTH = 200;
const UNKNOWN = ['not_choice', 'missing_record', 'ambiguous_record'];

/** The words that failed rows because they name no choice or no single record, the most frequent first. */
export function unknownValues(
  outcome: Outcome,
  wording: Wording,
  options: ImportOptions,
): UnknownValueJson[] {
  // In a shifted row, a masked field's value may stand under a plain one.
  const failed = outcome.rows.filter(({ faults }) => faults?.every(({ code }) => code !== 'extra_value'));
  const inColumn = (source: Source): UnknownValueJson[] => {
    const { field } = source;
    const read = fieldReader(field, { ...wording, conventions: outcome.conventions });
    const mapped = new Set(Object.keys(options.values?.[field.name] ?? {}).map(foldName));
    const wordsOf = (row: ImportRow): string[] => {
      if (!row.faults!.some((fault) => fault.field === field.name && UNKNOWN.includes(fault.code))) return [];
      const cell = cellOf(row.source, source);
      return field.kind === 'choices'
        ? listItems(cell).filter((item) => read(item) instanceof Refusal)
        : [cellText(cell)];
    };

    const found = new Map<string, UnknownValueJson>();
    for (const value of failed.flatMap(wordsOf)) {
      const word = foldName(value);
      if (word === '' || value.length > MAX_LENGTH || mapped.has(word)) continue;
      if (!found.has(word)) found.set(word, { field: field.name, value, rows: 0 });
      found.get(word)!.rows++;
    }
    return [...found.values()];
  };
  return outcome.sources
    .filter(({ field }) => isMappable(field) && !field.readOnly)
    .flatMap(inColumn)
    .sort((a, b) => b.rows - a.rows)
    .slice(0, VALUES_SHOWN);
}
