import { type FieldError, Problem, type Resource } from 'keelson/core';
import { type Collection, foldHeading, isCollection, type ModelField } from '../../../core/src/internal.js';
import type { ImportOptions } from '../api.js';
import type { FileColumn } from './columns.js';
import { splitNotation } from './notation.js';

/** The column that feeds a field, or the columns that are joined to do so. */
export interface Source<Field = ModelField> {
  field: Field;
  columns: FileColumn[];
}

export type AnyField = ModelField | Collection;

export interface ColumnMap {
  sources: Source[];
  /** The same, for child rows and links. */
  lists: Source<Collection>[];
  /** Columns without a heading that the options say nothing about. A value in one fails its row. */
  untitled: FileColumn[];
  /** The columns that the options skip. */
  skipped: FileColumn[];
  /** The column in which an export keeps the state that it was taken from. */
  state?: FileColumn;
}

/** Gives every column a field or skips it, as the options say or else as its heading does. It never guesses. */
export function mapColumns(resource: Resource, columns: FileColumn[], options: ImportOptions): ColumnMap {
  const sources = joinedSources(resource, columns, options);
  const joined = new Set(sources.flatMap((source) => source.columns));
  const chosen = new Map(
    Object.entries(options.columns ?? {}).map(([heading, name]) => [
      findColumn(columns, heading),
      name === null ? null : chosenField(resource, name, `columns.${heading}`),
    ]),
  );

  const untitled: FileColumn[] = [];
  const faults: FieldError[] = [];
  const refuse = ({ heading }: FileColumn, code: string, other = ''): unknown =>
    faults.push({ field: heading, code, params: { heading, other } });
  for (const column of columns) {
    const target = chosen.has(column) ? chosen.get(column) : joined.has(column) ? null : column.meaning;
    const rival = sources.find((source) => source.field === target);
    if (target === null || target === 'messages' || target === 'state') continue;
    if (target === undefined && !column.titled) untitled.push(column);
    else if (target === undefined) refuse(column, 'unknown_column');
    else if (target === 'internal' || !isReadable(resource, target)) refuse(column, 'read_only_column');
    else if (rival) refuse(column, 'duplicate_column', rival.columns[0]!.heading);
    else sources.push({ field: target, columns: [column] });
  }
  if (faults.length === 0) {
    const lists = sources.filter((source): source is Source<Collection> => isCollection(source.field));
    const plain = sources.filter((source): source is Source => !isCollection(source.field));
    const read = withStatus(resource, columns, plain);
    const used = new Set([...read, ...lists].flatMap((source) => source.columns));
    const skipped = columns.filter(
      (column) => chosen.get(column) === null && !used.has(column) && column.meaning !== 'messages',
    );
    const state = columns.find((column) => column.meaning === 'state' && !chosen.has(column));
    return { sources: read, lists, untitled, skipped, state };
  }

  const headings = faults.flatMap(({ field, params }) => [String(params?.other), field]).filter(Boolean);
  throw new Problem(
    422,
    'unusable_columns',
    { columns: [...new Set(headings)].join(', ') },
    { errors: faults },
  );
}

/** Whether a file may have a column for the field. */
export function isReadable(resource: Resource, field: AnyField): boolean {
  return !field.readOnly || resource.readByImport.includes(field.name);
}

/** The status is read even from a column that is skipped, since rows that were turned down must never be saved. */
function withStatus(resource: Resource, columns: FileColumn[], sources: Source[]): Source[] {
  const field = resource.field(resource.declaration.import?.status?.field ?? '');
  if (!field || sources.some((source) => source.field === field)) return sources;
  const used = new Set(sources.flatMap((source) => source.columns));
  const skipped = columns.find((column) => column.meaning === field && !used.has(column));
  return skipped ? [...sources, { field, columns: [skipped] }] : sources;
}

function chosenField(resource: Resource, name: string, option: string): AnyField {
  return resource.readByImport.includes(name)
    ? resource.field(name)!
    : writableFieldOrList(resource, name, option);
}

export function writableFieldOrList(resource: Resource, name: string, option: string): AnyField {
  const list = resource.collection(name);
  return list && !list.readOnly ? list : writableField(resource, name, option);
}

/** The field that an option names, or a 422 at that option. */
export function writableField(resource: Resource, name: string, option: string): ModelField {
  const field = resource.field(name);
  if (field && !field.readOnly) return field;
  throw Problem.invalid({ field: option, code: 'not_importable', params: { name } });
}

function joinedSources(
  resource: Resource,
  columns: FileColumn[],
  { join = {} }: ImportOptions,
): Source<AnyField>[] {
  return Object.entries(join).map(([name, headings]) => ({
    field: writableFieldOrList(resource, name, `join.${name}`),
    columns: headings.map((heading) => {
      const column = findColumn(columns, heading);
      if (column) return column;
      throw Problem.invalid({ field: `join.${name}`, code: 'no_such_column', params: { heading } });
    }),
  }));
}

function findColumn(columns: FileColumn[], heading: string): FileColumn | undefined {
  const exact = columns.find((column) => column.heading === heading);
  const folded = foldHeading(splitNotation(heading).heading);
  return exact ?? columns.find((column) => column.titled && foldHeading(column.heading) === folded);
}
