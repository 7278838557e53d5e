import type { RecordId, Resource } from 'keelson/core';
import { foldName, inBatches, type ModelField } from '../../../core/src/internal.js';
import { Refusal } from '../../../resources/src/internal.js';
import { cleanText } from '../values/cell-text.js';
import type { ImportRow } from './import-row.js';
import { type Candidate, lookupFields, type RecordFinder } from './record-finder.js';

/** A stored record, or a row of the same file. All rows that point to it share its `value`. */
type Match = Candidate & { row?: ImportRow; value?: Pick<Candidate, 'id' | 'label'> };

/**
 * Replaces the text that each row has for a relation with `{id, label}`. Where the relation points into the
 * resource that is being imported, `own` is that resource, and the file's rows are candidates too. An optional link
 * that names no record is noted in the row's `unmatched`, and the caller decides whether that fails the row.
 */
export async function resolveRelation(
  field: ModelField,
  all: readonly ImportRow[],
  finder: RecordFinder,
  own?: Resource,
): Promise<void> {
  const rows = await withoutUnchanged(field, all, finder);
  const texts = [...new Set(rows.map(({ input }) => input[field.name] as string))];
  const inFile = own && texts.length > 0 ? all.filter((row) => row.id !== undefined) : [];
  const matches = new Map<string, Match[]>(texts.map((text) => [text, []]));

  for (const candidate of await finder.exactly(texts)) add(matches.get(candidate.names[0] ?? ''), candidate);
  const [firstField = ''] = own ? lookupFields(own) : [];
  for (const row of inFile) {
    const found = matches.get(row.input[firstField] as string);
    if (found) add(found, asMatch(row, own!));
  }

  const rest = texts.filter((text) => matches.get(text)!.length === 0);
  if (rest.length > 0) {
    const candidates = [...(await finder.loosely(rest)), ...inFile.map((row) => asMatch(row, own!))];
    for (const [text, found] of await matchLoosely(rest, candidates)) matches.set(text, found);
  }
  for (const row of rows) point(row, field, matches.get(row.input[field.name] as string)!);
}

/** A cell that names what the record already points to is no change, even if others share that name. */
async function withoutUnchanged(
  field: ModelField,
  all: readonly ImportRow[],
  finder: RecordFinder,
): Promise<ImportRow[]> {
  const currentId = (row: ImportRow): RecordId | undefined =>
    (row.stored?.entity[field.column.property] as RecordId | null) ?? undefined;
  const rows = all.filter(({ input }) => typeof input[field.name] === 'string');
  const ids = [...new Set(rows.map(currentId))].filter((id) => id !== undefined);
  const current = new Map(
    (await finder.byId(ids, { pickableOnly: false })).map((found) => [found.id, found]),
  );

  return rows.filter((row) => {
    const record = current.get(currentId(row) ?? '');
    const text = row.input[field.name];
    if (!record || (text !== record.names[0] && text !== cleanText(record.label ?? ''))) return true;
    row.input[field.name] = { id: record.id, label: record.label };
    return false;
  });
}

/** For each text, the candidates that have it as the earliest of their names. */
async function matchLoosely(texts: string[], candidates: Match[]): Promise<[string, Match[]][]> {
  const byName = new Map(texts.map((text) => [foldName(text), [] as Match[][]]));
  for await (const batch of inBatches(candidates)) {
    for (const candidate of batch) {
      candidate.names.forEach((name, position) => {
        const found = name === null ? undefined : byName.get(foldName(name));
        if (found) add((found[position] ??= []), candidate);
      });
    }
  }
  return texts.map((text) => [text, byName.get(foldName(text))!.find(Boolean) ?? []]);
}

/** Two are enough to know that a name is ambiguous. */
function add(found: Match[] | undefined, match: Match): void {
  if (found && found.length < 2 && !found.some(({ id }) => id === match.id)) found.push(match);
}

function asMatch(row: ImportRow, resource: Resource): Match {
  const text = (name = ''): string | null => (typeof row.input[name] === 'string' ? row.input[name] : null);
  const names = lookupFields(resource).map((name) => text(name));
  return { id: row.id!, label: text(resource.labelField?.name) ?? names[0] ?? '', names, row };
}

function isOptional({ required, column }: ModelField): boolean {
  return !required && column.metadata.isNullable;
}

function point(row: ImportRow, field: ModelField, [match, rival]: Match[]): void {
  if (!match || rival) {
    const text = row.input[field.name] as string;
    row.input[field.name] = undefined;
    if (!match && isOptional(field)) return void (row.unmatched ??= []).push({ field: field.name, text });
    return row.refuse(field, new Refusal(rival ? 'ambiguous_record' : 'missing_record'));
  }
  row.input[field.name] = match.value ??= { id: match.id, label: match.label };
  if (match.row && !match.row.stored && match.row !== row)
    // `push` would set room aside for 16 more, in each of 50,000 rows.
    row.needs = (row.needs ?? []).concat({ field: field.name, row: match.row });
}
