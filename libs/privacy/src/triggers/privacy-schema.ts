import { createHash } from 'node:crypto';
import type { Model } from 'keelson/core';
import pg from 'pg';
import type { DataSource } from 'typeorm';
import type { SchemaSql } from '../../../audit/src/internal.js';
import { IS_ROTATING, modelsOf, quoteIdentifier } from '../../../core/src/internal.js';
import { isMaskedInPart } from '../map/columns.js';
import { type Holding, holdingsIn } from '../map/holdings.js';
import type { PrivacyOptions } from '../privacy.options.js';

export interface Trigger {
  readonly model: Model;
  /** Ends in a hash of the definition, so a trigger that was made for other declarations counts as missing. */
  readonly name: string;
  readonly definition: string;
}

const dropTriggers = `DO $$
DECLARE found record;
BEGIN
  FOR found IN SELECT tgname, tgrelid::regclass AS on_table FROM pg_trigger WHERE tgparentid = 0
    AND tgfoid IN (to_regproc('keelson_privacy_refuse_held'), to_regproc('keelson_privacy_keep_former'),
      to_regproc('keelson_privacy_keep_ciphertext'))
  LOOP
    EXECUTE format('DROP TRIGGER %I ON %s', found.tgname, found.on_table);
  END LOOP;
END $$`;

/** The privacy module's generated schema, for an app with its own migration pipeline. It needs no Nest app. */
export const privacySchema = {
  /** Pass the module's options. Run `down` before your migrations and `up` after them. */
  triggers: (dataSource: DataSource, { models = {} }: Pick<PrivacyOptions, 'models'> = {}): SchemaSql => ({
    up: [
      dropTriggers,
      ...triggersOf(holdingsIn(modelsOf(dataSource), models)).map(
        ({ name, definition }) => `CREATE TRIGGER ${name} ${definition}`,
      ),
    ],
    down: [dropTriggers],
  }),
};

export function triggersOf(holdings: readonly Holding[]): Trigger[] {
  const triggers = holdings.flatMap((holding) => [
    // Triggers fire in name order. This prefix comes before that of the audit trigger, which also refuses TRUNCATE.
    ...holdDefinitions(holding).map((definition) => named('keelson_block', holding.model, definition)),
    ...formerDefinitions(holding).map((definition) => named('keelson_former', holding.model, definition)),
  ]);
  // Entities that share a table can produce the same trigger.
  return [...new Map(triggers.map((trigger) => [trigger.name, trigger])).values()];
}

function holdDefinitions({ model, person, subject, userName }: Holding): string[] {
  const refuse = call('keelson_privacy_refuse_held', person.name, subject.name);
  const onUpdate = (when: string): string =>
    `BEFORE UPDATE ON ${model.table} FOR EACH ROW WHEN (${when}) ${refuse}`;
  const id = quoteIdentifier(subject.name);
  const deletedAt = model.deletedAt && quoteIdentifier(model.deletedAt.name);
  return [
    `BEFORE DELETE ON ${model.table} FOR EACH ROW ${refuse}`,
    `BEFORE TRUNCATE ON ${model.table} ${refuse}`,
    ...(deletedAt ? [onUpdate(`OLD.${deletedAt} IS NULL AND NEW.${deletedAt} IS NOT NULL`)] : []),
    ...model.columns.filter(({ files }) => files).map(({ name }) => onUpdate(losesFile(name))),
    // A record that was moved to someone else could then be deleted. A sign-in must stay free to be unlinked.
    ...(userName ? [] : [onUpdate(`OLD.${id} IS DISTINCT FROM NEW.${id}`)]),
  ];
}

/** The trail keeps the old value of any other field, but not a file's content. */
function losesFile(column: string): string {
  const ids = (row: string): string =>
    `jsonb_path_query_array(coalesce(${row}.${quoteIdentifier(column)}, '[]'), '$[*].id')`;
  return `OLD.${quoteIdentifier(column)} IS NOT NULL AND NOT ${ids('NEW')} @> ${ids('OLD')}`;
}

function formerDefinitions({ model, person, subject }: Holding): string[] {
  if (model !== person) return [];
  return model.fields.filter(isMaskedInPart).flatMap(({ name, column }) => {
    const keeper = column.encrypted ? 'keelson_privacy_keep_ciphertext' : 'keelson_privacy_keep_former';
    const unlessRotating = column.encrypted ? ` AND NOT (${IS_ROTATING})` : '';
    const keep = call(keeper, model.name, subject.name, name, column.name);
    const value = quoteIdentifier(column.name);
    const row = `ON ${model.table} FOR EACH ROW WHEN (OLD.${value} IS NOT NULL`;
    return [
      `AFTER DELETE ${row}) ${keep}`,
      `AFTER UPDATE ${row} AND OLD.${value} IS DISTINCT FROM NEW.${value}${unlessRotating}) ${keep}`,
    ];
  });
}

function call(name: string, ...args: string[]): string {
  return `EXECUTE FUNCTION ${name}(${args.map((each) => pg.escapeLiteral(each)).join(', ')})`;
}

function named(prefix: string, model: Model, definition: string): Trigger {
  const hash = createHash('sha256').update(definition).digest('hex').slice(0, 12);
  return { model, name: `${prefix}_${hash}`, definition };
}
