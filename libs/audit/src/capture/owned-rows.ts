import pg from 'pg';
import { type Collection, quoteIdentifier } from '../../../core/src/internal.js';
import type { AuditedTable, LoggedColumn, Owner } from './audited-table.js';
import { differsSql, shownSql } from './value-sql.js';

const literal = pg.escapeLiteral;

export type Event = 'INSERT' | 'UPDATE' | 'DELETE';

/**
 * One statement's changes to a collection's table, as one diff for each record that owns some of the rows. So the
 * record's scope, history, erasure and retention all cover them. A diff has no operation if its record is only
 * just being created, or is gone.
 */
export function ownedDiffs(table: AuditedTable, owner: Owner, event: Event): string {
  const { model, field } = owner;
  const place = either(field.kind === 'rows' ? field.position : field.link);
  const changes = changesOf(table, field).map(
    ({ name, column }, rank) =>
      `(${rank}, ${name}, ${shownSql(column, 'o')}, ${shownSql(column, 'n')}, ${differsSql(column, 'o', 'n')})`,
  );
  const ordered = (value: string): string => `array_agg(change.${value} ORDER BY ${place}, change.rank)`;
  const isNew = model.version
    ? `parent.${quoteIdentifier(model.version.name)} = 1 AND ${isWriters(owner)}`
    : 'false';
  return `
      SELECT (SELECT 'update' FROM ${model.table} AS parent WHERE parent.${keyOf(owner)} = owned.id AND (${isNew}) IS NOT TRUE),
        owned.id::text, owned.fields, owned.before, owned.after
      FROM (
        SELECT ${either(field.owner)}, ${ordered('field')}, ${ordered('before')}, ${ordered('after')}
        FROM ${pairs(table, owner, event)},
          LATERAL (VALUES ${changes.join(',\n          ')}) AS change (rank, field, before, after, differs)
        WHERE change.differs GROUP BY 1
      ) AS owned (id, fields, before, after)`;
}

/** A change by any other path than the writer raises the record's version too, which ends a standing approval. */
export function raiseVersionSql(table: AuditedTable, owner: Owner, event: Event): string {
  const { model } = owner;
  if (!model.version || !model.collections.includes(owner.field)) return '';
  const version = quoteIdentifier(model.version.name);
  return `
    IF (${isWriters(owner)}) IS NOT TRUE${table.columns.some(({ encrypted }) => encrypted) ? ' AND NOT rotating' : ''} THEN
      UPDATE ${model.table} AS parent SET ${version} = parent.${version} + 1
      WHERE parent.${keyOf(owner)} IN (SELECT ${either(owner.field.owner)} FROM ${pairs(table, owner, event)});
    END IF;`;
}

/** The columns that a diff shows, each with the SQL for its name. A link shows as the other record's id. */
function changesOf({ columns }: AuditedTable, field: Collection): { name: string; column: LoggedColumn }[] {
  if (field.kind === 'links') return [{ name: `${literal(field.name)}::text`, column: field.link }];
  const row = `${literal(`${field.name}.`)} || ${either(field.position)}`;
  return columns
    .filter(({ name }) => name !== field.owner.name && name !== field.position.name)
    .map((column) => ({ name: `${row} || ${literal(`.${column.field}`)}`, column }));
}

/** Rows before and after. One that moved to another record is one that went and one that came. */
function pairs({ model }: AuditedTable, { field }: Owner, event: Event): string {
  const before = event === 'INSERT' ? '(SELECT * FROM new_rows LIMIT 0)' : 'old_rows';
  const after = event === 'DELETE' ? '(SELECT * FROM old_rows LIMIT 0)' : 'new_rows';
  const keys = new Set([field.owner, ...model.keys].map(({ name }) => quoteIdentifier(name)));
  return `${before} AS o FULL JOIN ${after} AS n USING (${[...keys].join(', ')})`;
}

function either({ name }: LoggedColumn): string {
  const column = quoteIdentifier(name);
  return `coalesce(n.${column}, o.${column})`;
}

function keyOf({ model }: Owner): string {
  return quoteIdentifier(model.keys[0]!.name);
}

function isWriters({ field }: Owner): string {
  return `handed ->> 'writing' = ${literal(`${field.model}.${field.name}`)}`;
}
