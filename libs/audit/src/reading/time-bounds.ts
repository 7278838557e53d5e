import { sql, type Sql } from 'keelson/core';

const dayOf = (instant: Sql): Sql => sql`(${instant} AT TIME ZONE 'UTC')::date`;
const DAY = dayOf(sql`at`);

/**
 * Ids between which all entries of a time lie, so that a page can start there. Ids follow time only roughly, as a
 * clock can be set back, so each day is asked for its own first or last id. That is one step in an index for each.
 */
export function idsBetween(from: Sql | undefined, until: Sql | undefined): Sql {
  const [first, last] = [
    sql`greatest((SELECT min(${DAY}) FROM keelson_audit_entries), ${from ? dayOf(from) : sql`NULL`})`,
    sql`least((SELECT max(${DAY}) FROM keelson_audit_entries), ${until ? dayOf(until) : sql`NULL`})`,
  ];
  // With `=`, PostgreSQL might search for the day along the primary key.
  const ofEachDay = (edge: Sql, order: Sql): Sql => sql`
    FROM generate_series(0, ${last} - ${first}) AS days, LATERAL (
      SELECT id FROM keelson_audit_entries WHERE ${DAY} ${edge} ${first} + days
      ORDER BY ${DAY} ${order}, id ${order} LIMIT 1) AS edge`;
  return sql.and(
    !from || sql`stored.id >= ${ifIndexed(sql`SELECT min(id) ${ofEachDay(sql`>=`, sql`ASC`)}`, 0n)}`,
    !until ||
      sql`stored.id <= ${ifIndexed(sql`SELECT max(id) ${ofEachDay(sql`<=`, sql`DESC`)}`, 2n ** 63n - 1n)}`,
  );
}

/** An app's own pipeline may leave the index out, and each day's step would then read the whole trail. */
function ifIndexed(bound: Sql, otherwise: bigint): Sql {
  return sql`CASE WHEN to_regclass('keelson_audit_entries_day') IS NULL THEN ${String(otherwise)}::bigint ELSE (${bound}) END`;
}
