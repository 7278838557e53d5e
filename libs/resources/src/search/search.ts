import { containsText, type Resource, type Sql, sql, type UnitOfWork } from 'keelson/core';
import { type ModelField, ROW } from '../../../core/src/internal.js';
import { isRelation, type Source } from '../query/source.js';
import { isIndexed, isSearchable, mayContain, suitsIndex } from './indexed-text.js';

const MAX_WORDS = 8;
/** A word in more related records than this is common, and a scan soon fills a page with it. */
const MAX_RELATED = 200;
/** Up to this many matches are passed on by their keys. */
const MAX_OWN = 1000;

/** Every word must be somewhere in the record's text or in the label of what it points to. */
export async function searchCondition(unit: UnitOfWork, source: Source, search: string): Promise<Sql> {
  const fields = source.resource.fields.filter(isSearchable);
  if (fields.length === 0) return sql.and(false);
  const texts = fields.map((field) => source.own(field)).map(({ label, value }) => label ?? value);
  const words = search.split(/\s+/, MAX_WORDS);
  const conditions = words.map((word) => containsText(sql`concat_ws(' ', ${sql.join(texts)})`, word));
  if (canNarrow(source, fields))
    for (const word of words.filter(suitsIndex))
      conditions.push(await narrowing(unit, source, fields.filter(isRelation), word));
  return sql.and(...conditions);
}

/** The index holds stored text. A field that shows something else where it is hidden could match without it. */
function canNarrow({ resource: { declaration } }: Source, fields: readonly ModelField[]): boolean {
  const isAsStored = ({ name }: ModelField): boolean => declaration.visible?.[name]?.otherwise === undefined;
  return (
    declaration.searchIndex === true &&
    fields.every((field) => isAsStored(field) && (isIndexed(field) || isRelation(field)))
  );
}

/**
 * A condition that drops no match, and that indexes can answer. The related records are looked up first, since
 * PostgreSQL combines indexes only for an `OR` on one table.
 */
async function narrowing(
  unit: UnitOfWork,
  { resource, resources, language }: Source,
  relations: readonly ModelField[],
  word: string,
): Promise<Sql> {
  const places: Sql[] = [];
  for (const field of relations) {
    const target = resources.targetOf(field);
    const inLabel = containsText(target.label(language), word);
    const found = await unit.read<{ id: unknown; named: boolean }>(sql`
      SELECT ${target.id()} AS id, ${inLabel} AS named FROM ${target.from()}
      WHERE ${hasIndexedLabel(target) ? mayContain(target, ROW, word) : inLabel} LIMIT ${MAX_RELATED + 1}`);
    if (found.length > MAX_RELATED) return sql`true`;
    const ids = found.filter(({ named }) => named).map(({ id }) => id);
    if (ids.length > 0) places.push(sql`${sql.identifier(ROW, field.column.name)} = ANY(${ids})`);
  }
  return sql.or(await inOwnText(unit, resource, word), ...places);
}

/** PostgreSQL takes a rare word for a common one if it is in a sampled row, and would then read the whole list in order. */
async function inOwnText(unit: UnitOfWork, resource: Resource, word: string): Promise<Sql> {
  const condition = mayContain(resource, ROW, word);
  const found = await unit.read<{ id: unknown }>(
    sql`SELECT ${resource.id()} AS id FROM ${resource.from()} WHERE ${condition} LIMIT ${MAX_OWN + 1}`,
  );
  return found.length > MAX_OWN ? condition : sql`${resource.id()} = ANY(${found.map(({ id }) => id)})`;
}

function hasIndexedLabel({ declaration, labelField }: Resource): boolean {
  const isField = typeof declaration.label !== 'function' && labelField !== undefined;
  return declaration.searchIndex === true && isField && isIndexed(labelField);
}
