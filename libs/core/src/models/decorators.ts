import type { Type } from '@nestjs/common';
import { Column, type ColumnOptions, type ValueTransformer } from 'typeorm';
import type { Actor } from '../actor/actor.js';
import type { MaskStyle, MoneyJson } from '../api.js';
import { snakeCase } from '../catalogs/words.js';
import { declareEncrypted } from '../encryption/declare-encrypted.js';
import type { Masked } from '../values/masked.js';
import { Money } from '../values/money.js';
import { declareColumn, declareModel } from './declarations.js';
import { MaskTransformer } from './mask-transformer.js';
import type { ColumnKind } from './model.js';

export interface FieldOptions {
  /** Only where the column's type does not say it. */
  kind?: ColumnKind;
  /** Shown, but never taken from a client. */
  readOnly?: boolean;
  /** Taken when the record is created, and never changed. */
  immutable?: boolean;
  /** The allowed values of a text column, or of each item of an array column. */
  choices?: readonly string[];
  /** For an array of keys: the resource, of 500 records at most, whose records are the choices. */
  choicesFrom?: () => Type;
  /** For a relation to a short list keyed by code: the API uses the bare code, and forms offer the whole list. */
  asCode?: boolean;
  /** The value of a new record that comes without one, shaped as the API takes it. A read-only field always gets it. */
  default?: (actor: Actor) => unknown;
  multiline?: boolean;
  /** Whether grids show it until the user chooses columns. All but long text, by default. */
  inGrid?: boolean;
  /** Whether `q` looks in it. All text that is not masked, by default. */
  searchable?: boolean;
  /** The form section, labelled `section.<name>` in the catalog. */
  section?: string;
  /** Whether it says something about a person. Masked fields always do. */
  personal?: boolean;
  /** Names child rows. While there are any, a rule sets this field, and a client need not and cannot. */
  computedFrom?: string;
}

/** Shows a column or a relation in the API, forms, grids, imports and exports. */
export function Field(options: FieldOptions = {}): PropertyDecorator {
  return (prototype, property) => declareColumn(prototype, property, { field: options });
}

export interface AuditedOptions {
  /** Properties that stay out of the trail, such as a password hash. A read-only field among them is bookkeeping:
   * a change to it alone keeps the record's version. */
  exclude?: readonly string[];
  /** For an append-only table, whose rows are their own history: only updates and deletions are logged. */
  skipInserts?: boolean;
}

/** Has the database log every change to this entity's table. */
export function Audited(options: AuditedOptions = {}): ClassDecorator {
  return (entity) => declareModel(entity, { audited: options });
}

export interface SensitiveOptions {
  /** The property with the id of the person whom a record is about. The record is the person when left out. */
  subject?: string;
  /** The person's entity, where `subject` is not the column of a relation that says so. */
  of?: () => Type;
}

/** Logs every read of this entity's records. */
export function Sensitive(options: SensitiveOptions = {}): ClassDecorator {
  return (entity) => declareModel(entity, { sensitive: options });
}

type TypedDecorator<Value> = <Key extends string>(
  prototype: { [Name in Key]?: Value | null },
  property: Key,
) => void;

/** Lets admins add fields to the entity, on a property named `custom`. Their values are kept in this `jsonb` column. */
export function CustomFields(): (prototype: object, property: 'custom') => void {
  return (prototype, property) => {
    declareColumn(prototype, property, { holdsAdded: true });
    Column({ type: 'jsonb', default: {}, select: false })(prototype, property);
  };
}

export interface MoneyColumnOptions extends Pick<ColumnOptions, 'name' | 'nullable'> {
  /** The currency of an amount that comes without one. EUR by default. */
  currency?: string;
}

/** @internal */
export const moneyTransformer: ValueTransformer = {
  to: (money: unknown) => (money instanceof Money ? money.toJSON() : money),
  from: (stored: MoneyJson | null) => stored && Money.fromStored(stored),
};

/** Stores `Money` in one `jsonb` column, so that an amount and its currency always change together. */
export function MoneyColumn({ currency = 'EUR', ...column }: MoneyColumnOptions = {}): TypedDecorator<Money> {
  return (prototype, property) => {
    declareColumn(prototype, property, { currency });
    Column({ ...column, type: 'jsonb', transformer: moneyTransformer })(prototype, property);
  };
}

export interface MaskedColumnOptions extends Omit<ColumnOptions, 'transformer'> {
  /** Who may reveal it. `<model>.<field>.unmask` in snake case, by default. */
  permission?: string;
  /** For a column of type `money`: the currency of an amount that comes without one. EUR by default. */
  currency?: string;
  /** Stores it encrypted. The column must be of text, a date or money. */
  encrypted?: boolean;
  /** Lets an encrypted column be compared for equality, and be unique. A dump then shows which rows are equal. */
  lookup?: boolean;
}

/** A column that loads as `Masked`. It is `text` by default; the type `money` stores `Money`. */
export function MaskedColumn(
  style: 'last4' | 'email',
  options?: MaskedColumnOptions,
): TypedDecorator<Masked<string>>;
export function MaskedColumn(style: 'full', options?: MaskedColumnOptions): TypedDecorator<Masked<unknown>>;
export function MaskedColumn(
  style: MaskStyle,
  options: MaskedColumnOptions = {},
): TypedDecorator<Masked<unknown>> {
  return (prototype, field) => {
    const model = prototype.constructor.name;
    const {
      permission = `${snakeCase(model)}.${snakeCase(field)}.unmask`,
      currency = 'EUR',
      type = 'text',
      encrypted,
      lookup = false,
      ...column
    } = options;
    const isMoney = type === 'money';
    const origin = { model, field, permission };
    declareColumn(prototype, field, { mask: { style, ...origin }, currency: isMoney ? currency : undefined });
    if (encrypted)
      return declareEncrypted(prototype, field, { ...column, type }, { lookup, mask: { style, ...origin } });
    const transformer = new MaskTransformer(style, origin, isMoney ? moneyTransformer : undefined);
    Column({ ...column, type: isMoney ? 'jsonb' : type, transformer })(prototype, field);
  };
}

/** A column of text that is stored encrypted, and that code and users see as plain text. */
export function EncryptedColumn(
  options: Pick<ColumnOptions, 'name' | 'nullable' | 'select' | 'comment'> = {},
): TypedDecorator<string> {
  return (prototype, field) =>
    declareEncrypted(prototype, field, { ...options, type: 'text' }, { lookup: false });
}
