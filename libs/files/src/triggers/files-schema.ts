import { createHash } from 'node:crypto';
import pg from 'pg';
import type { DataSource } from 'typeorm';
import type { SchemaSql } from '../../../audit/src/internal.js';
import { modelsOf, quoteIdentifier } from '../../../core/src/internal.js';

interface Trigger {
  readonly model: string;
  /** Ends in a hash of the definition, so a trigger that was made for other columns counts as missing. */
  readonly name: string;
  readonly definition: string;
}

const dropTriggers = `DO $$
DECLARE found record;
BEGIN
  FOR found IN SELECT tgname, tgrelid::regclass AS on_table FROM pg_trigger
    WHERE tgparentid = 0 AND tgfoid = to_regproc('keelson_files_release')
  LOOP
    EXECUTE format('DROP TRIGGER %I ON %s', found.tgname, found.on_table);
  END LOOP;
END $$`;

/** The files module's generated schema, for an app with its own migration pipeline. It needs no Nest app. */
export const filesSchema = {
  /** The triggers that delete a file's content when its record lets go of it. Run `down` before your migrations and `up` after them. */
  triggers: (dataSource: DataSource): SchemaSql => ({
    up: [
      dropTriggers,
      ...triggersOf(dataSource).map(({ name, definition }) => `CREATE TRIGGER ${name} ${definition}`),
    ],
    down: [dropTriggers],
  }),
};

export function triggersOf(dataSource: DataSource): Trigger[] {
  const models = modelsOf(dataSource);
  // With single-table inheritance, each entity declares some of the table's columns.
  return [...new Map(models.map((model) => [model.table, model.name]))].flatMap(([table, model]) => {
    const columns = models.filter((each) => each.table === table).flatMap((each) => each.columns);
    const names = [...new Set(columns.filter(({ files }) => files).map(({ name }) => name))];
    if (names.length === 0) return [];
    const on = (event: string, test: (column: string) => string): Trigger => {
      const definition = `AFTER ${event} ON ${table} FOR EACH ROW WHEN (${names.map(quoteIdentifier).map(test).join(' OR ')})
        EXECUTE FUNCTION keelson_files_release(${names.map((name) => pg.escapeLiteral(name)).join(', ')})`;
      const hash = createHash('sha256').update(definition).digest('hex').slice(0, 12);
      return { model, name: `keelson_files_${hash}`, definition };
    };
    return [
      on('DELETE', (column) => `OLD.${column} IS NOT NULL`),
      on('UPDATE', (column) => `OLD.${column} <> coalesce(NEW.${column}, '[]')`),
    ];
  });
}
