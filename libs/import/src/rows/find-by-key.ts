import { type RecordId, type Resource, type Sql, sql, type UnitOfWork } from 'keelson/core';
import { folded, foldName, type ModelField, ROW } from '../../../core/src/internal.js';

export interface KeyMatch {
  /** Which of the keys, from 1. */
  place: number;
  id: RecordId;
  /** The stored key, if it is only similar. */
  similar: unknown[] | null;
}

/**
 * Finds the records whose key is one of these, or differs from one only by leading zeros or case, in id order. It
 * looks in the actor's scope only. Whether a key may repeat outside it is for the table's constraints to say.
 */
export async function findByKey(
  unit: UnitOfWork,
  resource: Resource,
  fields: readonly ModelField[],
  keys: readonly unknown[][],
): Promise<KeyMatch[]> {
  const names = fields.map(({ column }) => sql.identifier(column.name));
  const arrays = fields.map(
    ({ column }, at) => sql`${keys.map((key) => key[at])}::${sql.raw(column.sqlType)}[]`,
  );
  const parts = fields.map((field, at) => {
    const [stored, given] = [
      sql.identifier('stored', field.column.name),
      sql.identifier('file', field.column.name),
    ];
    // Only `=` can use a hash or an index, so the other is kept for where it is needed.
    const equals = keys.some((key) => key[at] === null) ? sql`IS NOT DISTINCT FROM` : sql`=`;
    const same = sql`${stored} ${equals} ${given}`;
    return {
      stored,
      same,
      alike: isText(field) ? sql`${loosely(stored)} ${equals} ${loosely(given)}` : same,
    };
  });
  // OFFSET keeps the planner from repeating the cleaning of a stored key wherever that is used.
  const found = await unit.query<KeyMatch>(sql`
    SELECT file.keelson_place::int AS place, stored.keelson_id AS id,
      CASE WHEN NOT ${sql.and(...parts.map(({ same }) => same))}
        THEN json_build_array(${sql.join(parts.map(({ stored }) => stored))}) END AS similar
    FROM unnest(${sql.join(arrays)}) WITH ORDINALITY AS file(${sql.join(names)}, keelson_place)
    JOIN (
      SELECT ${sql.join(fields.map(asFilesHaveIt))}, ${resource.id()}
      FROM ${resource.from()} WHERE ${resource.matchable(unit.actor)} OFFSET 0
    ) AS stored(${sql.join(names)}, keelson_id) ON ${sql.and(...parts.map(({ alike }) => alike))}
    ORDER BY stored.keelson_id`);
  // The query also ignores accents, which do tell two names apart.
  const texts = (key: readonly unknown[]): string => looseKey(key.filter((_, at) => isText(fields[at]!)));
  return found.filter(({ place, similar }) => !similar || texts(similar) === texts(keys[place - 1]!));
}

/** The same text for keys that differ only by leading zeros or case. */
export function looseKey(key: readonly unknown[]): string {
  return keyText(key.map((part) => (typeof part === 'string' ? foldName(part).replace(/^0+/, '') : part)));
}

export function keyText(key: readonly unknown[]): string {
  return key.length === 1 && typeof key[0] === 'string' ? key[0] : JSON.stringify(key);
}

function isText({ kind, column }: ModelField): boolean {
  return kind === 'text' && /text|character/.test(column.sqlType);
}

/** `folded` is slow, and most keys are ASCII. */
function loosely(text: Sql): Sql {
  const isAscii = sql`octet_length(${text}) = length(${text})`;
  return sql`ltrim(CASE WHEN ${isAscii} THEN lower(${text} COLLATE "C") ELSE ${folded(text)} END, '0')`;
}

/** Cells are cleaned when they are read, so stored text is compared in the same form. */
function asFilesHaveIt(field: ModelField): Sql {
  const stored = sql.identifier(ROW, field.column.name);
  if (!isText(field)) return stored;
  const spaces = '\u00a0\u2007\u202f';
  return sql`translate(replace(normalize(${stored}), E'\\r\\n', E'\\n'), ${`\r${spaces}`}, E'\\n   ')`;
}
