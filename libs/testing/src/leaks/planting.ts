import type { INestApplicationContext } from '@nestjs/common';
import { Connections, type Model, Models, sql } from 'keelson/core';
import {
  addedColumns,
  assignmentsOf,
  encryptionOf,
  type ModelColumn,
  quoteIdentifier,
} from '../../../core/src/internal.js';

/** A masked column, and what was written into its rows. */
export interface Planted {
  readonly model: Model;
  readonly column: ModelColumn;
  /** The value of the row at a position, shaped as the API takes it. */
  valueAt(position: number): unknown;
  /** Finds any of the values, in any of the ways that they get written. */
  readonly marker: RegExp;
}

/** Two sets of values with the same masks, which sort the opposite way and repeat differently. */
export type ValueSet = 'first' | 'twin';

const ROWS = 1000;

export function maskedColumnsOf(app: INestApplicationContext, set: ValueSet = 'first'): Planted[] {
  const columns = app
    .get(Models)
    .all.flatMap((model) =>
      [...model.columns, ...addedColumns(model)]
        .filter(({ mask }) => mask)
        .map((column) => ({ model, column })),
    );
  const rank = (position: number): number =>
    set === 'first' ? position % ROWS : ROWS - 1 - (Math.floor(position / 2) % ROWS);
  return columns.map(({ model, column }, index) => {
    const { value, marker } = valuesFor(column, index);
    return { model, column, marker, valueAt: (position) => value(rank(position)) };
  });
}

/** Overwrites every masked column of every row but those about `exceptPeople`. `quietly` leaves versions and the trail as they are. */
export async function plant(
  app: INestApplicationContext,
  planted: Planted[],
  { quietly = false, exceptPeople = [] }: { quietly?: boolean; exceptPeople?: readonly string[] } = {},
): Promise<void> {
  const connections = app.get(Connections);
  for (const model of new Set(planted.map((each) => each.model))) {
    const own = planted.filter((each) => each.model === model);
    const keys = model.keys.map(({ name }) => quoteIdentifier(name)).join(', ');
    const assignments = assignmentsOf(
      own.map(({ column }, index) => [
        column,
        sql.raw(`($${index + 1}::jsonb ->> (place % ${ROWS})::integer)::${column.sqlType}`),
      ]),
    );
    const values = own.map(({ column, valueAt }) =>
      JSON.stringify(Array.from({ length: ROWS }, (_, position) => storedOf(column, valueAt(position)))),
    );
    const subject =
      model.columns.find(({ property }) => property === model.sensitive?.subject) ?? model.keys[0]!;
    if (quietly) await connections.query(`ALTER TABLE ${model.table} DISABLE TRIGGER USER`);
    await connections.query(
      `UPDATE ${model.table} AS planted SET ${assignments.compile().text}
       FROM (SELECT ROW(${keys})::text AS row_key, row_number() OVER (ORDER BY ${keys}) - 1 AS place FROM ${model.table}) AS places
       WHERE row_key = ROW(${keys})::text AND (${quoteIdentifier(subject.name)}::text = ANY($${values.length + 1})) IS NOT TRUE`,
      [...values, model.sensitive ? exceptPeople : []],
    );
    if (quietly) await connections.query(`ALTER TABLE ${model.table} ENABLE TRIGGER USER`);
  }
}

function storedOf(column: ModelColumn, value: unknown): unknown {
  const encryption = encryptionOf(column);
  return encryption ? encryption.cipher.encrypt(encryption.textOf(value)) : value;
}

function valuesFor(
  { kind, mask, currency }: ModelColumn,
  index: number,
): { value(rank: number): unknown; marker: RegExp } {
  const digits = (rank: number): string => String(rank).padStart(3, '0');
  if (kind === 'date' || kind === 'instant') {
    // Years in which no other date falls. A workbook holds these days as the numbers from 4,750 on.
    const day = (rank: number): string => new Date(Date.UTC(1913, 0, 1 + rank)).toISOString();
    const marker =
      /\b191[345]-\d\d-\d\d(?![\da-f])|\b\d\d[./]\d\d[./]191[345]\b|<v>(47[5-9]\d|4[89]\d\d|5[0-7]\d\d)<\/v>/;
    return { marker, value: (rank) => (kind === 'date' ? day(rank).slice(0, 10) : day(rank)) };
  }
  if (kind === 'money' || kind === 'number' || kind === 'integer') {
    const prefix = String(86_753 + index);
    const marker = new RegExp(
      `(?<![\\w.-])${prefix.slice(0, 2)}[., ]?${prefix.slice(2)}[., ]?\\d{3}(?![\\w-])`,
    );
    return {
      marker,
      value: (rank) =>
        kind === 'money' ? { amount: prefix + digits(rank), currency } : Number(prefix + digits(rank)),
    };
  }
  const word = `zqx${index}marker`;
  const text = (rank: number): string =>
    mask?.style === 'email' ? `a${word}${digits(rank)}@example.com` : `${word}${digits(rank)}0000`;
  return {
    marker: new RegExp(word, 'i'),
    value: (rank) => (kind === 'json' ? { text: text(rank) } : text(rank)),
  };
}

/** A value as a filter or a spreadsheet cell takes it. */
export function asText(value: unknown): string {
  return typeof value === 'object' && value !== null && 'amount' in value
    ? String(value.amount)
    : String(value);
}
