import { isDeepStrictEqual } from 'node:util';
import { type Actor, Change, isCalendarDate, Masked, type Model, type Stored } from 'keelson/core';
import {
  DAMAGED,
  looksMasked,
  MASK,
  MAX_FIELD_ERRORS,
  type ModelField as Field,
  rawOf,
} from '../../../core/src/internal.js';
import { type CollectionKind, type Item } from '../collections/collection-kind.js';
import { Constraints } from './constraints.js';
import { readValue, Refusal } from './read-value.js';

type Row = Record<string, unknown>;

// Responses have these beside the fields, and a client may send a record back as it came.
const envelope = ['id', 'version', '_label', '_can', '_held'];

/** Reads and checks a record's fields, the same way on every path. It makes no query. */
export class RecordValidator {
  private known?: { readonly fields: unknown; readonly names: ReadonlySet<string> };
  private readonly constraints: Constraints;

  constructor(
    private readonly model: Model<Row>,
    private readonly dated: readonly string[] = [],
    private readonly collections: readonly CollectionKind[] = [],
  ) {
    this.constraints = new Constraints(model.entity);
  }

  /** `input` holds values by field name, shaped as the API takes them. Without `stored`, it is a new record. */
  read(given: Readonly<Row>, actor: Actor, stored?: Stored): Change {
    const change = new Change(stored?.entity);
    const input = this.model.custom ? flattened(given, change) : given;
    for (const name in input) {
      if (name === 'effectiveOn' && stored && this.dated.length > 0) readEffectiveOn(change, input[name]);
      else if (!this.knows(name)) change.reject(name, 'unknown_field');
      if (change.errors.length === MAX_FIELD_ERRORS) return change;
    }

    const { fields } = this.model;
    for (const collection of this.collections) readCollection(collection, input, change, actor, stored);
    const outcomes = fields.map((field) =>
      computed(field, change, this.readField(field, input, actor, stored, change.effectiveOn)),
    );
    const lists = this.model.collections.filter(({ name }) => change.touches(name));
    if (stored && lists.length === 0 && outcomes.every((outcome) => outcome === undefined)) return change;

    const broken = this.constraints.check((record) => this.fill(record, outcomes, change));
    for (const { name } of lists) change.errors.push(...(broken.get(name) ?? []));
    fields.forEach(({ name, column, readOnly }, index) => {
      const value = outcomes[index];
      // A field that is left out is checked only where it leaves a new record empty.
      if (value === undefined && (stored || readOnly || column.metadata.default !== undefined)) return;
      const errors = broken.get(name);
      if (value instanceof Refusal) change.reject(name, value.code, value.params);
      else if (errors?.length) change.errors.push(...errors.slice(0, MAX_FIELD_ERRORS));
      else if (value !== undefined)
        change.values[column.property] =
          column.mask && value !== null ? Masked.of(value, column.mask.style) : value;
    });
    return change;
  }

  /** Runs the decorators on the values that code has put in a change, shaped as the entity holds them. */
  checkValues(change: Change): void {
    const { fields } = this.model;
    const { after } = change;
    const values = fields.map(({ column }) => after[column.property]);
    const broken = this.constraints.check((record) => this.fill(record, values, change));
    for (const { name, column } of fields)
      if (change.touches(column.property)) change.errors.push(...(broken.get(name) ?? []));
    for (const collection of this.collections.filter(({ field }) => change.touches(field.name))) {
      change.errors.push(...(broken.get(collection.field.name) ?? []));
      collection.check(change);
    }
  }

  private knows(name: string): boolean {
    const fields = this.model.allFields;
    if (this.known?.fields !== fields)
      this.known = { fields, names: new Set([...envelope, ...fields.map((field) => field.name)]) };
    return this.known.names.has(name);
  }

  /** The record as decorators see it: by field name, unmasked, and with the stored value where none is given. */
  private fill(record: Row, outcomes: readonly unknown[], { before, values }: Change): void {
    for (const { name } of this.model.collections) record[name] = values[name] ?? before?.[name];
    this.model.fields.forEach(({ name, column }, index) => {
      const value = outcomes[index] === undefined ? before?.[column.property] : outcomes[index];
      if (!(value instanceof Refusal)) record[name] = rawOf(value);
    });
  }

  /** Returns the value to write, a `Refusal`, or `undefined` to leave the column alone. */
  private readField(
    field: Field,
    input: Readonly<Row>,
    actor: Actor,
    stored?: Stored,
    effectiveOn?: string,
  ): unknown {
    if (field.readOnly) return !stored && field.default ? this.readNew(field, undefined, actor) : undefined;
    if (!stored) return this.readNew(field, input[field.name], actor);
    const keepsSame = effectiveOn !== undefined && this.dated.includes(field.name);
    return stored.hidden.has(field.name)
      ? undefined
      : this.readUpdate(field, input[field.name], stored, keepsSame);
  }

  private readNew(field: Field, given: unknown, actor: Actor): unknown {
    const input = isEmpty(given) ? field.default?.(actor) : given;
    if (!isEmpty(input)) return readFilled(input, field);
    const { isNullable, default: fallback } = field.column.metadata;
    return isNullable || fallback !== undefined ? undefined : new Refusal('required');
  }

  /** `keepsSame` returns a value even if it is the stored one, since on another day it may be a change. */
  private readUpdate(field: Field, given: unknown, stored: Stored, keepsSame: boolean): unknown {
    if (given === undefined) return undefined;
    const current = stored.entity[field.column.property] ?? null;
    if (given === DAMAGED) return undefined;
    if (current instanceof Masked) {
      if (looksMasked(given)) return undefined;
      // Refused before it is compared, so that the response does not tell whether a guess was right.
      if (!stored.revealable.has(field.name)) return new Refusal('masked_overwrite');
    }
    const raw: unknown = rawOf(current);
    if (given === raw && !keepsSame) return undefined;
    const value = isEmpty(given) ? null : readFilled(given, field);
    if (value instanceof Refusal) return value;
    if (isSame(value, raw) && !keepsSame) return undefined;
    if (value === null && !field.column.metadata.isNullable) return new Refusal('required');
    return field.immutable ? new Refusal('immutable') : value;
  }
}

/** Gives the values in `custom` the names of their fields. */
function flattened(input: Readonly<Row>, change: Change): Readonly<Row> {
  if (input.custom === undefined) return input;
  const { custom, ...declared } = input as Row;
  if (typeof custom !== 'object' || custom === null || Array.isArray(custom))
    change.reject('custom', 'not_object');
  else for (const [key, value] of Object.entries(custom)) declared[`custom.${key}`] = value;
  return declared;
}

/** A new record always gets a list, so that rules see the whole. */
function readCollection(
  collection: CollectionKind,
  input: Readonly<Row>,
  change: Change,
  actor: Actor,
  stored?: Stored,
): void {
  const { name, readOnly, immutable } = collection.field;
  const given = readOnly || stored?.hidden.has(name) ? undefined : input[name];
  const items = given === undefined ? (stored ? undefined : []) : collection.read(given, change, actor);
  if (items && stored && immutable) change.reject(name, 'immutable');
  else if (items) change.values[name] = items;
}

/** With rows, a rule sets the field. A value that comes with changed rows may be the old one, and is ignored. */
function computed({ computedFrom: rows }: Field, change: Change, outcome: unknown): unknown {
  if (!rows) return outcome;
  const isRefused = change.errors.some(({ field }) => field.split('.')[0] === rows);
  if (!isRefused && !(change.after[rows] as Item[] | undefined)?.length) return outcome;
  return outcome === undefined || isRefused || change.touches(rows) ? undefined : new Refusal('computed');
}

function readEffectiveOn(change: Change, given: unknown): void {
  if (typeof given === 'string' && isCalendarDate(given)) change.effectiveOn = given;
  else if (!isEmpty(given)) change.reject('effectiveOn', 'not_date');
}

function readFilled(input: unknown, field: Field): unknown {
  const holdsMask = typeof input === 'string' && input.includes(MASK);
  return field.column.mask && holdsMask ? new Refusal('mask_as_value') : readValue(input, field);
}

function isEmpty(value: unknown): boolean {
  return value == null || (typeof value === 'string' && value.trim() === '');
}

// `pg` reads `numeric` and `bigint` columns as text.
function isSame(value: unknown, stored: unknown): boolean {
  return typeof value === 'number' && typeof stored === 'string'
    ? value === Number(stored)
    : isDeepStrictEqual(value, stored);
}
