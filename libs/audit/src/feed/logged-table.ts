import type { Model, Models } from 'keelson/core';
import { type AuditedTable, auditedTables } from '../capture/audited-table.js';

/** The table as the trail logs it, if it does. With single-table inheritance, entries name the root entity. */
export function loggedTable(model: Model, models: Models): AuditedTable | undefined {
  return auditedTables(models.all.filter(({ table }) => table === model.table)).find(
    (table) => table.audited && table.model.table === model.table,
  );
}
