import { isDeepStrictEqual } from 'node:util';
import type { Actor } from '../actor/actor.js';
import type { Field, Model } from '../models/model.js';
import { MAX_FIELD_ERRORS } from '../problems/problem.js';
import { looksMasked, MASK } from '../values/mask.js';
import { Masked } from '../values/masked.js';
import { Change } from './change.js';
import { type ConstraintCheck, constraintCheck } from './constraints.js';
import { readValue, Refusal } from './read-value.js';

/** A stored record, and what the actor may do with it. */
export interface Stored<Entity = Record<string, unknown>> {
  readonly entity: Entity;
  readonly editable: boolean;
  readonly deletable: boolean;
  /** The masked fields that the actor may reveal on it, and so may overwrite. */
  readonly revealable: ReadonlySet<string>;
  /** The fields that the actor may not see on it. */
  readonly hidden: ReadonlySet<string>;
}

type Row = Record<string, unknown>;

// Answers carry these beside the fields, and a client may send a record back as it came.
const envelope = new Set(['id', 'version', '_label', '_can']);

/** Reads and checks a record the same way on every path. It makes no query. */
export class RecordValidator<Entity> {
  private readonly checks: ReadonlyMap<string, ConstraintCheck>;

  constructor(private readonly model: Model<Entity>) {
    this.checks = new Map(model.fields.map(({ name }) => [name, constraintCheck(model.entity, name)]));
  }

  /** `input` holds values by field name, shaped as the API takes them. Without `stored`, it is a new record. */
  read(input: Readonly<Row>, actor: Actor, stored?: Stored<Entity>): Change<Entity> {
    const change = new Change(stored?.entity);
    for (const name in input) {
      if (!this.checks.has(name) && !envelope.has(name)) change.reject(name, 'unknown_field');
      if (change.errors.length === MAX_FIELD_ERRORS) return change;
    }
    for (const field of this.model.fields) {
      const takesDefault = !stored && field.default !== undefined;
      if ((field.readOnly && !takesDefault) || stored?.hidden.has(field.name)) continue;
      const given = field.readOnly ? undefined : input[field.name];
      const outcome = stored ? this.readUpdate(field, given, stored) : this.readNew(field, given, actor);
      if (outcome instanceof Refusal) change.reject(field.name, outcome.code, outcome.params);
      else if (outcome !== undefined) this.take(change, field, outcome, input);
    }
    return change;
  }

  private readNew(field: Field, given: unknown, actor: Actor): unknown {
    const input = isEmpty(given) ? field.default?.(actor) : given;
    if (!isEmpty(input)) return readFilled(input, field);
    const { isNullable, default: fallback } = field.column.metadata;
    return isNullable || fallback !== undefined ? undefined : new Refusal('required');
  }

  private readUpdate(field: Field, given: unknown, stored: Stored<Entity>): unknown {
    if (given === undefined) return undefined;
    const current = (stored.entity as Row)[field.column.property] ?? null;
    if (current instanceof Masked) {
      if (looksMasked(given)) return undefined;
      // Refused before it is compared, so that the answer does not tell whether a guess was right.
      if (!stored.revealable.has(field.name)) return new Refusal('masked_overwrite');
    }
    const raw: unknown = current instanceof Masked ? current.unmask() : current;
    if (given === raw) return undefined;
    const value = isEmpty(given) ? null : readFilled(given, field);
    if (value instanceof Refusal) return value;
    if (isSame(value, raw)) return undefined;
    if (value === null && !field.column.metadata.isNullable) return new Refusal('required');
    return field.immutable ? new Refusal('immutable') : value;
  }

  private take(change: Change<Entity>, { name, column }: Field, value: unknown, input: Row): void {
    const fault = value === null ? undefined : this.checks.get(name)?.(value, input);
    if (fault) change.errors.push({ field: name, ...fault });
    else
      (change.values as Row)[column.property] =
        column.mask && value !== null ? Masked.of(value, column.mask.style) : value;
  }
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
