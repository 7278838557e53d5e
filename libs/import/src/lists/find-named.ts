import type { RecordId } from 'keelson/core';
import type { RelationJson } from '../../../core/src/api.js';
import type { ModelField } from '../../../core/src/internal.js';
import { Refusal } from '../../../resources/src/internal.js';
import { ImportRow } from '../rows/import-row.js';
import type { RecordFinder } from '../rows/record-finder.js';
import { resolveRelation } from '../rows/resolve-relation.js';
import { cleanText } from '../values/cell-text.js';

/** The names in one cell, and the records that its stored list points to. */
export interface Naming {
  readonly names: readonly string[];
  readonly current: readonly RecordId[];
}

/** Finds the record for each name. One that the list already points to wins, even if others share its name. */
export async function findNamed(
  field: ModelField,
  cells: readonly Naming[],
  finder: RecordFinder,
): Promise<(RelationJson | Refusal)[][]> {
  const ids = [...new Set(cells.flatMap(({ current }) => current))];
  const known = new Map(
    (await finder.byId(ids, { pickableOnly: false })).map((each) => [String(each.id), each]),
  );
  const lookUps = new Map<string, ImportRow>();
  const found = cells.map(({ names, current }) => {
    const left = current.flatMap((id) => known.get(String(id)) ?? []);
    return names.map((name) => {
      const at = left.findIndex((each) => name === each.names[0] || name === cleanText(each.label ?? ''));
      if (at >= 0) return left.splice(at, 1)[0]!;
      if (!lookUps.has(name)) lookUps.set(name, new ImportRow({ number: 0, cells: [], width: 0 }));
      const lookUp = lookUps.get(name)!;
      lookUp.input[field.name] = name;
      return lookUp;
    });
  });
  await resolveRelation(field, [...lookUps.values()], finder);
  return found.map((records) =>
    records.map((each) =>
      each instanceof ImportRow
        ? ((each.input[field.name] as RelationJson | undefined) ??
          new Refusal(each.faults?.[0]!.code ?? 'missing_record'))
        : { id: each.id, label: each.label },
    ),
  );
}
