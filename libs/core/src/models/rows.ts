import { encryptionOf } from '../encryption/encrypted-columns.js';
import { type Sql, sql } from '../sql/sql.js';
import { Masked } from '../values/masked.js';
import { driverOf } from './driver.js';
import { refusePlainValue } from './mask-transformer.js';
import type { Column, Model } from './model.js';

/** A row's columns as SQL, by the entity's property names. */
export type Columns<Entity> = { readonly [Property in keyof Entity]-?: Sql };

const cache = new WeakMap<object, Map<string, unknown>>();

/** The columns of a model's table under an alias. */
export function columnsOf<Entity>(model: Model<Entity>, alias: string): Columns<Entity> {
  const byAlias = cache.get(model) ?? new Map<string, unknown>();
  if (!byAlias.has(alias)) {
    const columns = model.columns.map((column) => [column.property, sql.identifier(alias, column.name)]);
    cache.set(model, byAlias.set(alias, Object.fromEntries(columns)));
  }
  return byAlias.get(alias) as Columns<Entity>;
}

/** What the entity holds for a value that `pg` read: `Masked` and `Money` are wrapped. */
export function fromDatabase({ metadata }: Column, value: unknown): unknown {
  return driverOf(metadata.entityMetadata).prepareHydratedValue(value, metadata);
}

/** What `pg` takes for a value of the entity: masked values are raw or encrypted, and JSON is text. */
export function toDatabase({ metadata }: Column, value: unknown): unknown {
  refusePlainValue(metadata, value);
  const encryption = encryptionOf({ metadata });
  if (encryption && value != null) return encryption.replacing(value);
  return driverOf(metadata.entityMetadata).preparePersistentValue(value, metadata) ?? null;
}

/** Encrypts masked values now, so that `toDatabase` finds them ready. */
export function encryptAhead({ columns }: Model, values: Readonly<Record<string, unknown>>): void {
  for (const column of columns) {
    const value = values[column.property];
    if (value instanceof Masked) encryptionOf(column)?.encryptAhead(value);
  }
}

/** Builds an entity, without its relations, from a row keyed by column name. */
export function hydrate<Entity>(model: Model<Entity>, row: Record<string, unknown>): Entity {
  const entity = model.metadata.create(undefined, { fromDeserializer: true }) as object;
  for (const column of model.columns) {
    if (column.name in row && !column.metadata.isVirtual)
      column.metadata.setEntityValue(entity, fromDatabase(column, row[column.name]));
  }
  for (const { column } of model.added)
    if (column.name in row)
      Object.assign(entity, { [column.property]: fromDatabase(column, row[column.name]) });
  return entity as Entity;
}

/** An entity's key as the audit trail writes it, or nothing if it was loaded without it. */
export function recordIdOf(model: Model, entity: object): string | undefined {
  const parts = model.keys.map(({ metadata }): unknown => metadata.getEntityValue(entity));
  return parts.some((part) => part == null) ? undefined : parts.join(',');
}
