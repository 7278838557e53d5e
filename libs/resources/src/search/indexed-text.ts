import { type Resource, type Sql, sql } from 'keelson/core';
import { CIPHERTEXT_PREFIX, folded, type ModelField } from '../../../core/src/internal.js';

export function isSearchable({ column, searchable, kind }: ModelField): boolean {
  return !column.mask && !column.encrypted && (searchable ?? (kind === 'text' || kind === 'relation'));
}

/** Whether a resource's search index holds the field's text. */
export function isIndexed(field: ModelField): boolean {
  return isSearchable(field) && (field.kind === 'text' || field.column.added !== undefined);
}

/** The expression of the search index. Added fields come and go without a migration, so it has all that are plain. */
export function indexedText({ model, fields }: Resource, alias?: string): Sql {
  const column = (name: string): Sql => (alias ? sql.identifier(alias, name) : sql.identifier(name));
  const texts = fields
    .filter((field) => isIndexed(field) && !field.column.added)
    .map((field) => sql`coalesce(${column(field.column.name)}::text, '')`);
  if (model.custom) {
    const plain = sql.raw(`'$.* ? (@.type() != "string" || !(@ starts with "${CIPHERTEXT_PREFIX}"))'`);
    texts.push(sql`coalesce(jsonb_path_query_array(${column(model.custom.name)}, ${plain})::text, '')`);
  }
  return folded(sql`(${sql.join([sql`''`, ...texts], ` || ' ' || `)})`);
}

/** Trigrams need three characters in a row, and JSON writes a quote, a backslash or a control character otherwise. */
export function suitsIndex(word: string): boolean {
  return /[\p{L}\p{N}]{3}/u.test(word) && !/["\\\p{Cc}]/u.test(word);
}

/** Holds for every row whose indexed fields contain the word, and perhaps for a few more. */
export function mayContain(resource: Resource, alias: string, word: string): Sql {
  const pattern = `%${word.normalize('NFC').replace(/[%_]/g, '\\$&')}%`;
  return sql`${indexedText(resource, alias)} LIKE ${folded(pattern)}`;
}
