import { createHash } from 'node:crypto';
import pg from 'pg';
import { dropFunctionsSql, IS_ROTATING, quoteIdentifier } from '../../../core/src/internal.js';
import { addedCheckSql } from './added-values.js';
import type { AuditedTable } from './audited-table.js';
import { captureBody } from './capture-function.js';
import { pinSearchPath } from './pin-search-path.js';

const literal = pg.escapeLiteral;

const captureTriggers = {
  keelson_capture_insert: 'AFTER INSERT ON %table REFERENCING NEW TABLE AS new_rows',
  keelson_capture_update: 'AFTER UPDATE ON %table REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows',
  keelson_capture_delete: 'AFTER DELETE ON %table REFERENCING OLD TABLE AS old_rows',
  keelson_capture_truncate: 'BEFORE TRUNCATE ON %table',
};

function captureTriggersOf({ audited }: AuditedTable['model']): [name: string, event: string][] {
  return Object.entries(captureTriggers).filter(
    ([name]) => !(audited?.skipInserts && name === 'keelson_capture_insert'),
  );
}

/** Drops every generated trigger, whichever entities it was made from. */
export const dropTriggersSql = dropFunctionsSql('^keelson_(capture|version|added)_');

export function triggerNames({ audited, model }: AuditedTable): string[] {
  return [
    ...(audited ? captureTriggersOf(model).map(([name]) => name) : []),
    ...(model.version ? ['keelson_version'] : []),
    ...(model.custom ? ['keelson_added'] : []),
  ];
}

/** Equals `md5(prosrc)` of the installed function, so that an edit by hand shows too. */
export function fingerprintOf(table: AuditedTable): string {
  return createHash('md5').update(captureBody(table)).digest('hex');
}

export function createTriggersSql(table: AuditedTable): string[] {
  return [...(table.audited ? captureSql(table) : []), ...versionSql(table), ...addedCheckSql(table)];
}

function captureSql(table: AuditedTable): string[] {
  const { model, columns, suffix } = table;
  const name = `keelson_capture_${suffix}`;
  const plain = columns
    .filter((column) => !column.mask && !column.encrypted)
    .map((column) => literal(column.name));
  return [
    // As its owner, so that a role which may change the table need not be able to write to the trail.
    `CREATE FUNCTION ${name}() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
SET DateStyle = 'ISO' SET jit = off AS $keelson$${captureBody(table)}$keelson$`,
    pinSearchPath(name),
    `REVOKE ALL ON FUNCTION ${name}() FROM PUBLIC`,
    ...captureTriggersOf(model).map(
      ([trigger, event]) =>
        `CREATE TRIGGER ${trigger} ${event.replace('%table', () => model.table)} FOR EACH STATEMENT EXECUTE FUNCTION ${name}()`,
    ),
    `INSERT INTO keelson_audit_triggers (table_name, fingerprint, plain_columns)
VALUES (${literal(model.table)}, '${fingerprintOf(table)}', ARRAY[${plain.join(', ')}]::text[]) ON CONFLICT DO NOTHING`,
  ];
}

/** Raises the version when a statement did not, so that a form opened before a raw update is seen as stale. */
function versionSql({ model, suffix, bookkeeping }: AuditedTable): string[] {
  if (!model.version) return [];
  const name = `keelson_version_${suffix}`;
  const version = quoteIdentifier(model.version.name);
  const rest = (row: string): string => `to_jsonb(${row}) - ARRAY[${bookkeeping.map(literal).join(', ')}]`;
  const keep = [
    ...(bookkeeping.length > 0 ? [`${rest('NEW')} = ${rest('OLD')}`] : []),
    ...(model.columns.some((column) => column.encrypted ?? column.holdsAdded) ? [IS_ROTATING] : []),
  ]
    .map((isNoChange) => `\n  IF ${isNoChange} THEN RETURN NEW; END IF;`)
    .join('');
  return [
    `CREATE FUNCTION ${name}() RETURNS trigger LANGUAGE plpgsql AS $keelson$
BEGIN${keep}
  NEW.${version} := OLD.${version} + 1;
  RETURN NEW;
END
$keelson$`,
    `CREATE TRIGGER keelson_version BEFORE UPDATE ON ${model.table} FOR EACH ROW
WHEN (NEW.${version} <= OLD.${version}) EXECUTE FUNCTION ${name}()`,
  ];
}
