import { type RecordId, type Sql, sql } from 'keelson/core';

/** Locks the employees whom rows of the table belong to. That lock must come before the rows' own. */
export function lockEmployeesOf(table: string, ids: readonly RecordId[]): Sql {
  return sql`SELECT FROM employee
    WHERE id IN (SELECT employee_id FROM ${sql.identifier(table)} WHERE id = ANY(${ids})) ORDER BY id FOR NO KEY UPDATE`;
}
