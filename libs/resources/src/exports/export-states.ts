import { hash } from 'node:crypto';
import { type Resource, valueIn } from 'keelson/core';
import type { RelationJson } from '../../../core/src/api.js';
import {
  type Collection,
  isCollection,
  type ModelField,
  rawOf,
  type Secrets,
} from '../../../core/src/internal.js';
import type { Item } from '../collections/collection-kind.js';

type AnyField = ModelField | Collection;

/** What `columns` calls the state. */
export const STATE_COLUMN = '_state';

/** A leading letter keeps a spreadsheet from reading the cell as a number or a formula. */
const PREFIX = 'K';
/** 24 bits. A collision matters only in a cell that someone else has changed, and a large file must stay small. */
const DIGEST_LENGTH = 4;
const EMPTY = '.';
const UNKNOWN = '-';
const SLOT = new RegExp(`[${EMPTY}${UNKNOWN}]|[A-Za-z0-9+/]{${DIGEST_LENGTH}}`, 'g');

/** The values that one row of an export had. It can only say whether a value is the same. */
export interface ExportedRow {
  /** Whether the export had the field. */
  has(field: AnyField): boolean;
  /** Whether the field had this value, shaped as the entity holds it. A collection takes its `known` items. */
  had(field: AnyField, value: unknown): boolean;
  /** Whether the cell of a relation or a collection had this text. */
  showed(field: AnyField, text: string | null): boolean;
}

/** Whether the resource's exports can be imported back as updates. */
export function roundTrips({ declaration }: Resource): boolean {
  return declaration.import?.key !== undefined && !declaration.import.handler;
}

/**
 * Writes and reads the last cell of an exported row: a short digest of its key, and one of each other cell. The
 * digests are keyed with the app's secret and the row's key, so that nobody can test a guess or compare two rows.
 */
export class ExportStates {
  readonly keys: readonly ModelField[];
  readonly fields: readonly AnyField[];
  /** One for each of the app's secrets, the current one first. */
  private readonly secrets: readonly string[];

  constructor(resource: Resource, secrets: Secrets) {
    this.keys = [resource.declaration.import?.key ?? []].flat().map((name) => resource.field(name)!);
    const { allFields, added } = resource.model;
    const declared = allFields.filter(
      (field) => !field.readOnly && ![...this.keys, ...added].some((other) => other === field),
    );
    // Slots go by position, so a state that was written for other fields must not pass. Added fields keep theirs.
    const layout = declared.map(({ name }) => name).join();
    this.fields = [...declared, ...added];
    const keys = [secrets.current('export states'), ...secrets.all.slice(1)];
    this.secrets = keys.map(
      (key) => key.derive(`export state ${resource.name}`).toString('base64') + hash('sha256', layout),
    );
  }

  /** `record` is shaped as the API shapes it, and `cells` has the file's value for each exported field. */
  write(record: Readonly<Record<string, unknown>>, cells: ReadonlyMap<AnyField, unknown>): string {
    const salt = this.saltOf(
      this.secrets[0]!,
      this.keys.map(({ name }) => record[name]),
    );
    const slots = this.fields.flatMap((field) => {
      const value = cells.has(field)
        ? slotOf(salt, field.name, comparable(field, valueIn(record, field.name)))
        : UNKNOWN;
      if (!hasLabel(field) || value === UNKNOWN || value === EMPTY) return value;
      const cell = cells.get(field) as RelationJson | string;
      return [value, labelSlot(salt, field, typeof cell === 'object' ? cell.label : String(cell))];
    });
    return PREFIX + digest(salt) + slots.join('');
  }

  /** Returns nothing unless the state was written for the record that has this key. */
  read(state: string, key: readonly unknown[]): ExportedRow | undefined {
    const salt = this.secrets
      .map((secret) => this.saltOf(secret, key))
      .find((each) => state.startsWith(PREFIX + digest(each)));
    if (salt === undefined) return undefined;
    const slots = state.slice(PREFIX.length + DIGEST_LENGTH).match(SLOT) ?? [];
    const [values, labels] = [new Map<AnyField, string>(), new Map<AnyField, string>()];
    let next = 0;
    for (const field of this.fields) {
      // It was added after the export.
      if (next === slots.length && !isCollection(field) && field.column.added) break;
      const value = slots[next++] ?? UNKNOWN;
      if (value === UNKNOWN) continue;
      values.set(field, value);
      if (hasLabel(field)) labels.set(field, value === EMPTY ? EMPTY : (slots[next++] ?? UNKNOWN));
    }
    if (next !== slots.length) return undefined;
    return {
      has: (field) => values.has(field),
      had: (field, value) => values.get(field) === slotOf(salt, field.name, comparable(field, value)),
      showed: (field, text) => labels.get(field) === labelSlot(salt, field, text),
    };
  }

  private saltOf(secret: string, key: readonly unknown[]): string {
    const parts = this.keys.map((field, at) => comparable(field, key[at]));
    return hash('sha256', secret + JSON.stringify(parts), 'base64');
  }
}

function digest(text: string): string {
  return hash('sha256', text, 'base64').slice(0, DIGEST_LENGTH);
}

function slotOf(salt: string, name: string, text: string | null): string {
  return text === null ? EMPTY : digest(`${salt} ${name} ${text}`);
}

/** Whether the cell's text alone does not tell the value. */
function hasLabel(field: AnyField): boolean {
  return field.kind === 'relation' || isCollection(field);
}

function labelSlot(salt: string, { name }: AnyField, label: string | null): string {
  return slotOf(salt, `${name}.label`, label === null ? null : comparableText(label));
}

/** A value as text that is the same in the entity, in the API, and after a trip through a file. */
export function comparable(field: AnyField, given: unknown): string | null {
  const { kind } = field;
  const value: unknown = rawOf(given);
  if (value == null || (Array.isArray(value) && value.length === 0)) return null;
  if (isCollection(field)) return comparableItems(field, value as Item[]);
  if (kind === 'relation') return String((value as Partial<RelationJson>).id ?? value);
  // A file has whole seconds.
  if (kind === 'instant') return String(Math.floor(new Date(value as string).getTime() / 1000));
  if (kind === 'number' || kind === 'integer') return String(Number(value));
  if (kind === 'choices' && Array.isArray(value)) return value.toSorted().join();
  return typeof value === 'string' ? comparableText(value) : JSON.stringify(value);
}

function comparableItems({ kind, table }: Collection, items: readonly Item[]): string {
  const plain = table.fields.filter(({ column }) => !column.mask);
  const texts = items.map((item) =>
    JSON.stringify([String(item.id), ...plain.map((each) => comparable(each, item[each.name]))]),
  );
  return (kind === 'links' ? texts.toSorted() : texts).join();
}

function comparableText(text: string): string | null {
  return (
    text
      .normalize()
      .replace(/[\s\p{Cf}]+/gu, ' ')
      .trim() || null
  );
}
