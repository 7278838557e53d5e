import type { Type } from '@nestjs/common';
import type { EntityMetadata } from 'typeorm';
import { SetupError } from '../problems/setup-error.js';
import { declaredColumns } from './declarations.js';
import type { FieldOptions } from './decorators.js';
import type { Collection, Column, Field, LinksField, Model, RowsField } from './model.js';

type Relation = EntityMetadata['relations'][number];
type Describe = (metadata: EntityMetadata) => Model;

/** The most items in one field of one record. */
export const MAX_ITEMS = 500;

export function isCollection(field: Field | Collection): field is Collection {
  return 'table' in field;
}

/** Returns nothing for a property that is not a relation to many. */
export function describeCollection(
  entity: EntityMetadata,
  name: string,
  options: FieldOptions,
  describe: Describe,
): Collection | undefined {
  const relation = relationsToMany(entity).find(({ propertyPath }) => propertyPath === name);
  if (!relation) return undefined;
  if (!entity.versionColumn || entity.primaryColumns.length !== 1)
    throw new SetupError(
      `${entity.name}.${name} is saved under the record's version. Give ${entity.name} a @VersionColumn() and a primary key of one column.`,
    );
  if (relation.isOneToMany)
    return { ...options, name, model: entity.name, ...describeRows(relation, describe) };
  const links = describeLinks(entity, relation, describe);
  if (!links)
    throw new SetupError(
      `${entity.name}.${name} must join two primary keys of one column each to be a field.`,
    );
  return { ...options, ...links };
}

/** Returns nothing for a junction that refers to anything but two simple primary keys. */
export function describeLinks(
  entity: EntityMetadata,
  relation: Relation,
  describe: Describe,
): LinksField | undefined {
  const { junctionEntityMetadata: junction, inverseEntityMetadata: other } = relation;
  const isSimple = [entity, other].every(({ primaryColumns }) => primaryColumns.length === 1);
  if (
    !junction ||
    !isSimple ||
    !junction.columns.every(({ referencedColumn }) => referencedColumn?.isPrimary)
  )
    return undefined;
  const table = describe(junction);
  const [first, second] = [junction.ownerColumns, junction.inverseColumns].map(
    ([column]) => table.columns.find(({ metadata }) => metadata === column) as Column,
  ) as [Column, Column];
  const [owner, link] = relation.isOwning ? [first, second] : [second, first];
  return {
    kind: 'links',
    name: relation.propertyPath,
    model: entity.name,
    table,
    owner,
    link,
    target: other.target as Type,
  };
}

/** A many-to-many relation by its name, whether or not it is a field. */
export function linksNamed(model: Model | undefined, name: string): LinksField | undefined {
  const found = model && [...model.collections, ...model.undeclaredLinks].find((each) => each.name === name);
  return found?.kind === 'links' ? found : undefined;
}

/** Reads the name of a field inside child rows: `lines.0.quantity`, or `lines.quantity` for that of any row. */
export function pathInRows(
  model: Pick<Model, 'collections'> | undefined,
  path: string,
): { rows: RowsField; row?: string; column: Column } | undefined {
  const [, name, row, inner] = /^([^.]+)\.(?:(.+)\.)?([^.]+)$/.exec(path) ?? [];
  const rows = model?.collections.find((each) => each.name === name);
  const column = rows?.table.columns.find(({ field }) => field === inner);
  return rows?.kind === 'rows' && column ? { rows, row, column } : undefined;
}

function relationsToMany(entity: EntityMetadata): Relation[] {
  return [...entity.oneToManyRelations, ...entity.manyToManyRelations];
}

function describeRows(relation: Relation, describe: Describe): Omit<RowsField, 'name' | 'model'> {
  const { inverseEntityMetadata: child, inverseRelation: back } = relation;
  const refuse = (mistake: string): never => {
    const where = `${relation.entityMetadata.name}.${relation.propertyPath}`;
    throw new SetupError(`${where} has rows of ${child.name}, which ${mistake}`);
  };
  const declared = declaredColumns(child.target as object);
  if (relationsToMany(child).some(({ propertyPath }) => declared.get(propertyPath)?.field))
    refuse('cannot have a relation to many as a field.');

  const table = describe(child);
  const owner = table.columns.find(({ metadata }) => metadata === back?.joinColumns[0]);
  const position = table.columns.find(({ property, kind }) => property === 'position' && kind === 'integer');
  if (!owner || owner.metadata.isVirtual)
    return refuse(`needs a property for its record's key. Add "@Column() ${back?.propertyName}Id".`);
  if (!position) return refuse(`needs a column for its order. Add "@Column('integer') position".`);
  if (back?.onDelete !== 'CASCADE')
    refuse(`must be deleted with its record. Give "${back?.propertyName}" { onDelete: 'CASCADE' }.`);
  if (table.keys.length !== 1 || !table.keys[0]?.metadata.isGenerated)
    refuse('needs one @PrimaryGeneratedColumn().');
  if (table.audited ?? table.sensitive)
    refuse('is logged as a part of its record. Remove @Audited() and @Sensitive() from it.');
  if (table.columns.some(({ files }) => files)) refuse('cannot have a @FileColumn(). Put it on the record.');
  if (table.deletedAt) refuse('cannot have a @DeleteDateColumn().');
  if (table.fields.length === 0) refuse('has no fields. Put @Field() on the properties to show.');
  if (table.fields.some(({ column }) => column === owner || column === position))
    refuse(`gets "${owner.field}" and "position" from its record. Remove @Field() from them.`);
  return { kind: 'rows', table, owner, position };
}
