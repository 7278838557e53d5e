import { type Resource, type Sql, sql } from 'keelson/core';

/** Waits for the imports and undos of this resource in every process, and holds them off until the transaction ends. */
export function importLock({ name }: Resource): Sql {
  return sql`SELECT pg_advisory_xact_lock(hashtextextended(${`keelson.import ${name}`}, 0))`;
}
