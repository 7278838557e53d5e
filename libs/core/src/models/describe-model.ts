import type { Type } from '@nestjs/common';
import { getMetadataStorage } from 'class-validator';
import type { EntityMetadata } from 'typeorm';
import { SetupError } from '../problems/setup-error.js';
import { quoteIdentifier } from '../sql/sql.js';
import { describeCollection, describeLinks, isCollection } from './collections.js';
import { type ColumnDeclaration, declaredColumns, declaredModel } from './declarations.js';
import type { FieldOptions } from './decorators.js';
import { driverOf } from './driver.js';
import type { Column, ColumnKind, ColumnMetadata, Field, Model } from './model.js';

const kindsByType: [RegExp, ColumnKind][] = [
  [/^(smallint|integer|bigint)$/, 'integer'],
  [/^(numeric|real|double precision)$/, 'number'],
  [/^boolean$/, 'boolean'],
  [/^date$/, 'date'],
  [/^timestamp/, 'instant'],
  [/^jsonb?$/, 'json'],
];

/** Types that `pg` reads as bytes or as objects of its own, which no form, filter or file can show. */
const unsupportedType = /^(bytea|interval|point|circle)$/;

/** Reads an entity's declarations. It needs no Nest app and no connection. */
export function describeModel(metadata: EntityMetadata): Model {
  // A junction table has no class.
  const entity = (metadata.isJunction ? Object : metadata.target) as Type;
  const declared = declaredColumns(entity);
  const columns = metadata.columns
    .filter((column) => !column.isVirtualProperty)
    .map((column) => describeColumn(metadata, column, declared));
  const allFields = [...declared].flatMap(([name, { field }]) =>
    field
      ? [
          describeCollection(metadata, name, field, describeModel) ??
            describeField(metadata, name, field, columns),
        ]
      : [],
  );
  return {
    ...declaredModel(entity),
    name: metadata.name,
    entity,
    tableName: metadata.tableName,
    table: qualified(metadata, metadata.tableName),
    columns,
    fields: allFields.filter((field): field is Field => !isCollection(field)),
    custom: columns.find((column) => column.holdsAdded),
    added: [],
    collections: allFields.filter(isCollection),
    undeclaredLinks: metadata.manyToManyRelations
      .filter(({ propertyPath }) => !declared.get(propertyPath)?.field)
      .flatMap((relation) => describeLinks(metadata, relation, describeModel) ?? []),
    allFields,
    keys: columns.filter((column) => column.metadata.isPrimary),
    version: columns.find((column) => column.metadata.isVersion),
    deletedAt: columns.find((column) => column.metadata.isDeleteDate),
    metadata,
  };
}

function describeColumn(
  entity: EntityMetadata,
  metadata: ColumnMetadata,
  declared: ReadonlyMap<string, ColumnDeclaration>,
): Column {
  const relation = entity.relations.find(
    ({ joinColumns }) => joinColumns.length === 1 && joinColumns[0] === metadata,
  );
  const property = metadata.isVirtual ? metadata.propertyName : metadata.propertyPath;
  const { field: options, ...declaration } = declared.get(property) ?? {};
  const type = driverOf(entity).normalizeType(metadata);
  const enumType = (): string =>
    qualified(entity, metadata.enumName ?? `${entity.tableName}_${metadata.databaseName.toLowerCase()}_enum`);

  let kind =
    kindsByType.find(([pattern]) => pattern.test(declaration.encrypted?.type ?? type))?.[1] ?? 'text';
  if (declaration.currency) kind = 'money';
  else if (declaration.files) kind = 'files';
  else if (options?.choices || metadata.enum) kind = metadata.isArray ? 'choices' : 'choice';
  else if (metadata.isArray) kind = options?.choicesFrom ? 'choices' : 'json';
  else if (relation && !options) kind = 'relation';

  return {
    ...declaration,
    property,
    name: metadata.databaseName,
    field: relation && !options ? relation.propertyName : property,
    sqlType:
      (metadata.enum && type === 'enum' ? enumType() : type.replace(/^character$/, 'bpchar')) +
      (metadata.isArray ? '[]' : ''),
    kind: options?.kind ?? kind,
    target: relation?.inverseEntityMetadata.target as Type | undefined,
    metadata,
  };
}

function describeField(
  entity: EntityMetadata,
  name: string,
  options: FieldOptions,
  columns: Column[],
): Field {
  const column = columns.find((each) => each.field === name);
  const where = `${entity.name}.${name}`;
  if (!column)
    throw new SetupError(`${where} has @Field() but is neither a column nor a relation. Add @Column().`);
  const { metadata } = column;
  if (metadata.isVirtual)
    throw new SetupError(
      `${where} needs a property for its key. Add "@Column() ${name}Id" to ${entity.name}.`,
    );
  // A mask's transformer passes the value through, while the app's own may turn it into text.
  if (unsupportedType.test(column.sqlType) && (column.mask || !metadata.transformer))
    throw new SetupError(
      `${where} has the type ${column.sqlType}, which a field cannot have. Remove @Field() and serve it from a route of your own, or give the column a transformer that turns it into text.`,
    );
  const generated =
    metadata.isGenerated ||
    metadata.isCreateDate ||
    metadata.isUpdateDate ||
    metadata.asExpression !== undefined;
  const readOnly = Boolean(options.readOnly || column.isState || column.files || generated);
  return {
    // Nobody knows what a file holds, so it goes with its person.
    ...(column.files && { personal: true }),
    ...options,
    name,
    model: entity.name,
    kind: column.kind,
    column,
    readOnly,
    immutable: options.immutable || metadata.isPrimary,
    required: !readOnly && !metadata.isNullable && metadata.default === undefined && !options.default,
    choices: options.choices ?? metadata.enum?.map(String),
    maxLength:
      declaredMaxLength(entity.target as Type, name) ??
      column.encrypted?.length ??
      (Number(metadata.length) || undefined),
  };
}

function declaredMaxLength(entity: Type, property: string): number | undefined {
  const decorator = getMetadataStorage()
    .getTargetValidationMetadatas(entity, '', false, false)
    .find(
      ({ propertyName, name }) => propertyName === property && (name === 'maxLength' || name === 'isLength'),
    );
  return decorator?.constraints[decorator.name === 'isLength' ? 1 : 0] as number | undefined;
}

function qualified({ schema }: EntityMetadata, name: string): string {
  return (schema ? [schema, name] : [name]).map(quoteIdentifier).join('.');
}
