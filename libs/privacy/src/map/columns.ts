import { type Model, type Sql, sql } from 'keelson/core';
import {
  type Collection,
  isCollection,
  type ModelColumn,
  type ModelField,
  pathInRows,
  storedFields,
} from '../../../core/src/internal.js';

export function columnNamed(model: Model, property: string | undefined): ModelColumn | undefined {
  return model.columns.find((column) => column.property === property);
}

/** A field of the model, or one inside its child rows: `lines.0.description`. */
export function fieldAt(model: Model | undefined, path: string): ModelField | undefined {
  const inRows = pathInRows(model, path);
  const owner = inRows?.rows.table ?? model;
  return owner && storedFields(owner).find(({ name }) => name === (inRows?.column.field ?? path));
}

export function tableOf(model: Model): Sql {
  return sql.raw(model.table);
}

/** A record's key as the audit trail writes it. */
export function keyOf(model: Model): Sql {
  return sql.join(
    model.keys.map((key) => sql`${sql.identifier(key.name)}::text`),
    ` || ',' || `,
  );
}

export function isAmong(model: Model, ids: readonly string[]): Sql {
  const [key, second] = model.keys;
  if (!key || second) return sql`${keyOf(model)} = ANY (${ids})`;
  return sql`${sql.identifier(key.name)} = ANY (${ids}::${sql.raw(key.sqlType)}[])`;
}

export function isPersonal(field: ModelField | Collection): boolean {
  return field.personal === true || (!isCollection(field) && field.column.mask !== undefined);
}

/** The rows of a collection's table that belong to these records. */
export function isOwnedBy({ owner }: Collection, ids: readonly string[]): Sql {
  return sql`${sql.identifier(owner.name)} = ANY (${ids}::${sql.raw(owner.sqlType)}[])`;
}

/** A value that is masked only in part, such as a phone number or an IBAN, identifies its owner. */
export function isMaskedInPart({ column }: ModelField): boolean {
  return column.mask !== undefined && column.mask.style !== 'full';
}

/** The database never requires an added field. */
export function mayBeEmpty({ metadata, added }: ModelColumn): boolean {
  return metadata.isNullable || added !== undefined;
}

export function holdsText({ sqlType, metadata }: ModelColumn): boolean {
  return /^(text|character varying|bpchar|citext)$/.test(sqlType) && metadata.relationMetadata === undefined;
}

export function isUnique({ metadata }: ModelColumn): boolean {
  const { uniques, indices } = metadata.entityMetadata;
  return [...uniques, ...indices.filter((index) => index.isUnique)].some(({ columns }) =>
    columns.includes(metadata),
  );
}
