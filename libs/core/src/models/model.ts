import type { Type } from '@nestjs/common';
import type { EntityMetadata } from 'typeorm';
import type { FieldKind } from '../api.js';
import type { ColumnDeclaration, ModelDeclaration } from './declarations.js';
import type { FieldOptions } from './decorators.js';

export type ColumnMetadata = EntityMetadata['columns'][number];

/** The kinds of field that are a column of the record's own table. */
export type ColumnKind = Exclude<FieldKind, 'rows' | 'links'>;

/** A column of an entity's table, whether or not it is a field. */
export interface Column extends Omit<ColumnDeclaration, 'field'> {
  /** The entity's property: `managerId`. */
  readonly property: string;
  /** The name in SQL, unquoted: `manager_id`. */
  readonly name: string;
  /** The name that people see: the relation's for a foreign key (`manager`), else the property's. */
  readonly field: string;
  /** The type to cast a parameter to. It has no length or scale, which would cut a value short. */
  readonly sqlType: string;
  readonly kind: ColumnKind;
  /** The entity that a foreign key points to. */
  readonly target?: Type;
  /** Set for a field that an admin added. It has no column of its own, so read it with `columnSql`. */
  readonly added?: { readonly host: Column; readonly key: string };
  readonly metadata: ColumnMetadata;
}

/** A column that `@Field()` shows. */
export interface Field extends FieldOptions {
  readonly name: string;
  readonly model: string;
  readonly kind: ColumnKind;
  readonly column: Column;
  /** Whether a new record must come with it. */
  readonly required: boolean;
  readonly maxLength?: number;
  /** These two are for a field that an admin added. */
  readonly label?: string;
  readonly archived?: boolean;
}

/** A field that is a list of rows in another table. */
interface InTable extends Omit<FieldOptions, 'kind'> {
  readonly name: string;
  readonly model: string;
  readonly table: Model;
  /** The table's column that points to the record. */
  readonly owner: Column;
}

/** A one-to-many relation whose rows are part of the record. */
export interface RowsField extends InTable {
  readonly kind: 'rows';
  /** The table's column that keeps the rows in order. */
  readonly position: Column;
}

/** A many-to-many relation. Its `table` is the junction. */
export interface LinksField extends InTable {
  readonly kind: 'links';
  /** The junction's column that points to the other record. */
  readonly link: Column;
  readonly target: Type;
}

export type Collection = RowsField | LinksField;

/** An entity, as its TypeORM and Keelson decorators describe it. */
export interface Model<Entity = object> extends ModelDeclaration {
  readonly name: string;
  readonly entity: Type<Entity>;
  readonly tableName: string;
  /** The table as SQL: quoted, and with its schema if it has one. */
  readonly table: string;
  readonly columns: readonly Column[];
  /** The declared ones, then the added ones that are in use. Those change while the app runs, so keep no copy. */
  readonly fields: readonly Field[];
  /** The column of `@CustomFields()`. */
  readonly custom?: Column;
  /** The fields that admins added, oldest first, the archived ones too. */
  readonly added: readonly Field[];
  readonly collections: readonly Collection[];
  /** The many-to-many relations that are not fields. The audit trail logs them all the same. */
  readonly undeclaredLinks: readonly LinksField[];
  /** `fields` and `collections`, in the order of their declaration. */
  readonly allFields: readonly (Field | Collection)[];
  readonly keys: readonly Column[];
  readonly version?: Column;
  readonly deletedAt?: Column;
  readonly metadata: EntityMetadata;
}
