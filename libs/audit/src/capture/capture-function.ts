import pg from 'pg';
import { CALL_SETTING, IS_ROTATING, quoteIdentifier } from '../../../core/src/internal.js';
import { addedDiffSql } from './added-values.js';
import type { AuditedTable, LoggedColumn, Owner } from './audited-table.js';
import { type Event, ownedDiffs, raiseVersionSql } from './owned-rows.js';
import { differsSql, shownSql } from './value-sql.js';

const literal = pg.escapeLiteral;

/** The PL/pgSQL that logs one statement's changes to a table, with one insert however many rows it touched. */
export function captureBody(table: AuditedTable): string {
  const isEncrypted = table.columns.some((column) => column.encrypted ?? column.holdsAdded);
  return `
#variable_conflict use_variable
DECLARE
  handed jsonb := nullif(current_setting('${CALL_SETTING}', true), '')::jsonb;
  call_request text := handed ->> 'requestId';
  call_user text := coalesce(handed ->> 'user', 'db:' || session_user);
  call_agent boolean := handed -> 'viaAgent' IS NOT NULL;
  call_kind text := handed ->> 'kind';
  call_screen text := handed ->> 'screen';
  call_action text := handed ->> 'action';
  call_reason text := handed ->> 'reason';
  call_transition jsonb := handed -> 'transition';${isEncrypted ? `\n  rotating boolean := ${IS_ROTATING};` : ''}
BEGIN${isEncrypted ? logRotation(table) : ''}
  IF TG_OP = 'INSERT' THEN${capture(table, 'INSERT')}
  ELSIF TG_OP = 'DELETE' THEN${capture(table, 'DELETE')}
  ELSIF TG_OP = 'UPDATE' THEN${capture(table, 'UPDATE')}
  ELSE
    RAISE insufficient_privilege USING
      MESSAGE = format('TRUNCATE would empty %s without a trace in the audit trail. Use DELETE.', TG_TABLE_NAME);
  END IF;
  RETURN NULL;
END
`;
}

function capture(table: AuditedTable, event: Event): string {
  if (table.owners.length > 0) {
    const logOf = (owner: Owner): string =>
      owner.logged ? log(owner, ownedDiffs(table, owner, event), `'update'`) : '';
    return table.owners.map((owner) => logOf(owner) + raiseVersionSql(table, owner, event)).join('');
  }
  return log(
    table,
    event === 'UPDATE' ? changedRows(table) : wholeRows(table, event === 'INSERT' ? 'create' : 'delete'),
  );
}

/** Anyone who can run SQL can claim to rotate keys, so that claim is logged in place of the new ciphertexts. */
function logRotation({ model }: AuditedTable): string {
  return `
  IF rotating AND TG_OP = 'UPDATE' THEN
    INSERT INTO keelson_audit_entries (request_id, user_name, kind, model, details)
    SELECT call_request, call_user, 'rotation', ${literal(model.name)}, jsonb_build_object('records', count(*)) FROM new_rows;
  END IF;`;
}

function log({ model }: AuditedTable | Owner, diffs: string, kind = 'diff.operation'): string {
  return `
    INSERT INTO keelson_audit_entries (request_id, user_name, via_agent, screen, action, reason, transition,
      kind, model, operation, record, fields, old_values, new_values)
    SELECT call_request, call_user, call_agent, call_screen, call_action, call_reason, call_transition,
      coalesce(call_kind, ${kind}), ${literal(model.name)}, diff.*
    FROM (${diffs}
    ) AS diff (operation, record, fields, old_values, new_values);`;
}

/** A row that appears or goes shows each column that has a value. */
function wholeRows(table: AuditedTable, operation: 'create' | 'delete'): string {
  const columns = table.columns.filter((column) => !column.metadata.isCreateDate && !column.holdsAdded);
  const host = table.columns.find((column) => column.holdsAdded);
  const added = host && addedDiffSql(host, undefined, 'r');
  const fields = withoutNulls(
    columns.map(
      (each) => `CASE WHEN r.${quoteIdentifier(each.name)} IS NOT NULL THEN ${literal(each.field)} END`,
    ),
    added?.fields,
  );
  const values = withoutNulls(
    columns.map((column) => shownSql(column, 'r')),
    added?.after,
  );
  const [source, before, after] =
    operation === 'create' ? ['new_rows', 'NULL::text[]', values] : ['old_rows', values, 'NULL::text[]'];
  return `
      SELECT '${operation}'::text, ${recordOf(table, 'r')},
        ${fields},
        ${before},
        ${after}
      FROM ${source} AS r`;
}

/**
 * The join is FULL so that it is always hashed: an inner one can keep the plan of a one-row update. It also
 * shows a row whose key changed, as one that went and one that came.
 */
function changedRows(table: AuditedTable): string {
  const { keys, deletedAt } = table.model;
  const key = quoteIdentifier((keys[0] as LoggedColumn).name);
  const deleted = deletedAt && quoteIdentifier(deletedAt.name);
  const softly = deleted
    ? `WHEN o.${deleted} IS NULL AND n.${deleted} IS NOT NULL THEN 'delete'
        WHEN o.${deleted} IS NOT NULL AND n.${deleted} IS NULL THEN 'restore' `
    : '';
  const columns = table.columns.filter((column) => !column.holdsAdded);
  const added = table.columns
    .filter((column) => column.holdsAdded)
    .map((host) => addedDiffSql(host, 'o', 'n'));
  const changed = (part: 'fields' | 'before' | 'after', show: (column: LoggedColumn) => string): string =>
    [
      `'{}'::text[]`,
      ...columns.map((each) => `CASE WHEN ${differsSql(each, 'o', 'n')} THEN ARRAY[${show(each)}] END`),
      ...added.map((diff) => diff[part]),
    ].join('\n          || ');
  // A step of an approval may change nothing but the version, and still has to show.
  const anyChange = [
    `call_kind = 'transition'`,
    `o.${key} IS NULL`,
    `n.${key} IS NULL`,
    ...columns.map((each) => differsSql(each, 'o', 'n')),
    ...added.map(({ fields }) => `${fields} <> '{}'`),
  ];
  return `
      SELECT CASE WHEN o.${key} IS NULL THEN 'create' WHEN n.${key} IS NULL THEN 'delete'
        ${softly}ELSE 'update' END,
        coalesce(${recordOf(table, 'n')}, ${recordOf(table, 'o')}),
        ${changed('fields', (column) => literal(column.field))},
        ${changed('before', (column) => shownSql(column, 'o'))},
        ${changed('after', (column) => shownSql(column, 'n'))}
      FROM old_rows AS o FULL JOIN new_rows AS n USING (${keys.map((each) => quoteIdentifier(each.name)).join(', ')})
      WHERE ${anyChange.join('\n        OR ')}`;
}

function recordOf({ model }: AuditedTable, row: string): string {
  return model.keys.map((key) => shownSql(key, row)).join(` || ',' || `);
}

function withoutNulls(items: string[], more?: string): string {
  return `array_remove(ARRAY[\n          ${items.join(',\n          ')}\n        ]::text[], NULL)${more ? ` || ${more}` : ''}`;
}
