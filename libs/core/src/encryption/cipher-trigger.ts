import { hash } from 'node:crypto';
import pg from 'pg';
import { dropFunctionsSql } from '../sql/drop-functions.js';
import { quoteIdentifier } from '../sql/sql.js';
import { CHECK_LENGTH, CIPHERTEXT_PREFIX, placeOf } from './ciphertext.js';
import { type EntityCipherColumn, tableSql } from './encrypted-columns.js';

const literal = pg.escapeLiteral;

export const dropCipherTriggersSql = dropFunctionsSql('^keelson_cipher_');

/** It ends in a hash of the declaration, so a trigger that was made for another counts as missing. */
export function cipherTriggerName({
  schema,
  table,
  column,
  mask,
  lookup = false,
}: EntityCipherColumn): string {
  return `keelson_cipher_${hash('sha256', JSON.stringify([schema, table, column, mask, lookup])).slice(0, 16)}`;
}

export function prefixOf({ table, column }: EntityCipherColumn): string {
  return `${CIPHERTEXT_PREFIX}${placeOf(table, column)}$`;
}

/**
 * The trigger that refuses plain text, and settles a `Cipher.offer`. It is no check constraint, whose error would
 * quote the row. The writer's own ciphertexts pass without calling it.
 */
export function cipherTriggerSql(spec: EntityCipherColumn & { keys: string[] }): string[] {
  const [name, table, column] = [cipherTriggerName(spec), tableSql(spec), quoteIdentifier(spec.column)];
  const refusal = `${spec.table}.${spec.column} is encrypted. Write it through the app, or set it to NULL.`;
  const { schema = '', table: tableName, column: columnName, mask = '', lookup } = spec;
  const declared = [schema, tableName, columnName, mask, String(lookup)].map(literal);
  return [
    `CREATE FUNCTION ${name}() RETURNS trigger LANGUAGE plpgsql AS $keelson$
#variable_conflict use_variable
DECLARE offer text[];
BEGIN
  IF NOT starts_with(NEW.${column}, ${literal(`["${prefixOf(spec)}`)}) THEN
    RAISE check_violation USING MESSAGE = ${literal(refusal)}, CONSTRAINT = 'keelson_encrypted';
  END IF;
  offer := ARRAY(SELECT json_array_elements_text(NEW.${column}::json));
  NEW.${column} := coalesce((SELECT stored.${column} FROM ${table} AS stored WHERE ${sameValue(spec)}), offer[1]);
  RETURN NEW;
END
$keelson$`,
    `CREATE TRIGGER ${name} BEFORE INSERT OR UPDATE OF ${column} ON ${table} FOR EACH ROW
WHEN (NOT starts_with(NEW.${column}, ${literal(prefixOf(spec))})) EXECUTE FUNCTION ${name}(${declared.join(', ')})`,
  ];
}

function sameValue({ column, lookup, keys }: EntityCipherColumn & { keys: string[] }): string {
  const stored = `stored.${quoteIdentifier(column)}`;
  // While keys are rotated, a value keeps one ciphertext in all rows, so that unique indexes go on working.
  if (lookup) return `${stored} = ANY (offer) LIMIT 1 FOR SHARE`;
  const row = keys.map(quoteIdentifier).map((key) => `stored.${key} = NEW.${key}`);
  const rest = `substring(${stored} FROM '^(?:[^$]*[$]){4}[^$]*(.*)$')`;
  return `${row.join(' AND ')} AND split_part(${stored}, '$', 5) IN (
    SELECT left(encode(sha256(convert_to(tag || ${rest}, 'UTF8')), 'hex'), ${CHECK_LENGTH}) FROM unnest(offer[2:]) AS tag)`;
}
