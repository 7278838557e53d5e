import pg from 'pg';
import { CIPHERTEXT_PREFIX, MASK, maskInSql, quoteIdentifier } from '../../../core/src/internal.js';
import type { AuditedTable, LoggedColumn } from './audited-table.js';
import { pinSearchPath } from './pin-search-path.js';

const literal = pg.escapeLiteral;

/** The added fields that differ between two rows, as three arrays. One of the rows may be missing. */
export function addedDiffSql(
  { name, field }: LoggedColumn,
  before: string | undefined,
  after: string | undefined,
): Record<'fields' | 'before' | 'after', string> {
  const [old, now] = [before, after].map((row) =>
    row ? `coalesce(${row}.${quoteIdentifier(name)}, '{}')` : `'{}'::jsonb`,
  );
  const differs = `CASE WHEN 'array' IN (jsonb_typeof(was), jsonb_typeof(became))
    THEN was IS DISTINCT FROM became AND NOT (rotating AND was IS NOT NULL AND became IS NOT NULL)
    ELSE ${shownSql('was')} IS DISTINCT FROM ${shownSql('became')} END`;
  const listed = (item: string): string => `CASE WHEN ${old} <> ${now} THEN ARRAY(
          SELECT ${item} FROM jsonb_object_keys(${old} || ${now}) AS added,
            LATERAL (SELECT ${old} -> added, ${now} -> added) AS pair (was, became)
          WHERE ${differs} ORDER BY added) END`;
  return {
    fields: listed(`${literal(`${field}.`)} || added`),
    before: listed(shownSql('was')),
    after: listed(shownSql('became')),
  };
}

function shownSql(value: string): string {
  return `CASE jsonb_typeof(${value})
    WHEN 'array' THEN coalesce(${maskInSql(`(${value} ->> 0)`)}, '${MASK}')
    WHEN 'object' THEN (${value} ->> 'amount') || ' ' || (${value} ->> 'currency')
    ELSE ${value} #>> '{}' END`;
}

/**
 * The trigger that refuses a value which does not fit its field: from SQL, or from a save that began before an admin
 * changed the field. One such value would break every list, or leave a masked one in the clear.
 */
export function addedCheckSql({ model, suffix }: AuditedTable): string[] {
  if (!model.custom) return [];
  const [name, column] = [`keelson_added_${suffix}`, quoteIdentifier(model.custom.name)];
  return [
    `CREATE FUNCTION ${name}() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $keelson$
DECLARE misfit text;
BEGIN
  SELECT key INTO misfit FROM jsonb_each(NEW.${column}) AS given
  LEFT JOIN keelson_custom_fields AS field ON field.model = ${literal(model.name)} AND field.name = key
  WHERE value IS DISTINCT FROM OLD.${column} -> key AND CASE
    WHEN field.mask IS NOT NULL THEN jsonb_typeof(value) = 'array' AND starts_with(value ->> 0, '${CIPHERTEXT_PREFIX}')
    WHEN field.type IN ('number', 'boolean') THEN jsonb_typeof(value) = field.type
    WHEN field.type = 'money' THEN value ->> 'amount' ~ '^-?[0-9]+([.][0-9]+)?$' AND value ->> 'currency' ~ '^[A-Z]{3}$'
    WHEN jsonb_typeof(value) <> 'string' THEN false
    WHEN field.type = 'date' THEN to_jsonb((value #>> '{}')::date) = value AND isfinite((value #>> '{}')::date)
    ELSE field.type IS NOT NULL END IS NOT TRUE;
  IF FOUND THEN
    RAISE check_violation USING CONSTRAINT = 'keelson_added',
      MESSAGE = format('%s has no field %s that takes this value. A masked one is written through the app.', TG_TABLE_NAME, misfit);
  END IF;
  RETURN NEW;
END
$keelson$`,
    pinSearchPath(name),
    `CREATE TRIGGER keelson_added BEFORE INSERT OR UPDATE OF ${column} ON ${model.table} FOR EACH ROW
WHEN (NEW.${column} <> '{}') EXECUTE FUNCTION ${name}()`,
  ];
}
