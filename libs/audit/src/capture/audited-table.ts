import { createHash } from 'node:crypto';
import { type Model, SetupError } from 'keelson/core';
import type { MaskStyle } from '../../../core/src/api.js';
import type { Collection, ModelColumn } from '../../../core/src/internal.js';
import { secretColumns } from './secret-columns.js';

/** A column, with the mask that it has in the trail. */
export type LoggedColumn = Omit<ModelColumn, 'mask'> & { readonly mask?: { readonly style: MaskStyle } };

/** A record's field that is kept in another table. */
export interface Owner {
  readonly model: Model;
  readonly field: Collection;
  /** Whether its changes go into the record's history. */
  readonly logged: boolean;
}

/** A table that gets triggers. */
export interface AuditedTable {
  readonly model: Model;
  /** Whether changes are logged. A table that is not audited only has its version kept. */
  readonly audited: boolean;
  /** The columns that diffs show. */
  readonly columns: readonly LoggedColumn[];
  /** The columns whose values must never be logged as they are. */
  readonly hidden: readonly string[];
  /** Read-only fields that stay out of the trail. No form can conflict with a change to these alone. */
  readonly bookkeeping: readonly string[];
  /** For a collection's table: the records that its changes belong to. */
  readonly owners: readonly Owner[];
  /** Makes the names of the table's functions unique, within PostgreSQL's 63 bytes. */
  readonly suffix: string;
}

export function auditedTables(models: readonly Model[]): AuditedTable[] {
  const allOwners = ownersIn(models);
  const tables = [...models, ...allOwners.map(({ field }) => field.table)].map((model) => model.table);
  return [...new Set(tables)].sort().flatMap((table) => {
    const owners = allOwners.filter(({ field }) => field.table.table === table);
    const owned = owners[0]?.field.table;
    if (owned) return [{ ...describeTable(owned, [owned], true), owners }];
    // With single-table inheritance, each entity declares some of the table's columns.
    const sharing = models.filter((model) => model.table === table);
    const model = sharing.find((each) => !each.metadata.parentEntityMetadata) ?? (sharing[0] as Model);
    const audited = sharing.some((each) => each.audited);
    const versioned = model.version && sharing.some((each) => each.fields.length > 0);
    return audited || versioned ? [describeTable(model, sharing, audited)] : [];
  });
}

function ownersIn(models: readonly Model[]): Owner[] {
  // A junction that is also an audited entity is logged as that entity.
  const isEntity = ({ table }: Collection): boolean =>
    models.some((each) => each.audited && each.table === table.table);
  return models.flatMap((model) => {
    const isLogged = ({ name }: Collection): boolean =>
      model.audited !== undefined && !model.audited.exclude?.includes(name);
    // With single-table inheritance, the entity that declares the field stands for those that inherit it.
    const isOwn = ({ name }: Collection): boolean =>
      !model.metadata.parentEntityMetadata?.findRelationWithPropertyPath(name);
    const undeclared = model.undeclaredLinks.filter((field) => isLogged(field) && !isEntity(field));
    return [...model.collections, ...undeclared]
      .filter(isOwn)
      .map((field) => ({ model, field, logged: isLogged(field) }));
  });
}

function describeTable(model: Model, sharing: Model[], audited: boolean): AuditedTable {
  const excluded = sharing.flatMap(({ columns, audited }) =>
    columns.filter((column) => audited?.exclude?.includes(column.property)).map((column) => column.name),
  );
  const masked: LoggedColumn[] = [
    ...sharing.flatMap(({ columns }) => columns.filter((column) => column.mask)),
    ...sharing.flatMap(secretColumns).map((column) => ({ ...column, mask: { style: 'full' as const } })),
  ];
  const hidden = [...new Set([...excluded, ...masked.map((column) => column.name)])];
  const hiddenKey = model.keys.find((key) => hidden.includes(key.name));
  if (audited && hiddenKey)
    throw new SetupError(
      `${model.name}.${hiddenKey.property} is a key, which the trail must show. Give the entity another key.`,
    );

  const columns = model.columns
    .filter(({ metadata }) => !metadata.isPrimary && !metadata.isVersion && !metadata.isUpdateDate)
    .filter((column) => !excluded.includes(column.name))
    .map((column) => masked.find((each) => each.name === column.name) ?? column);
  const hash = createHash('sha256').update(model.table).digest('hex').slice(0, 8);
  const suffix = `${model.tableName.toLowerCase().replace(/\W/g, '_').slice(0, 36)}_${hash}`;
  const bookkeeping = model.fields
    .filter(({ readOnly, column }) => readOnly && excluded.includes(column.name))
    .map(({ column }) => column.name);
  return { model, audited, columns, hidden, bookkeeping, owners: [], suffix };
}
