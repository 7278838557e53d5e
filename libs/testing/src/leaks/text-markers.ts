import { randomInt } from 'node:crypto';
import type { INestApplicationContext } from '@nestjs/common';
import { Connections, type Model, type Resource, Resources, sql } from 'keelson/core';
import { assignmentsOf, columnSql, encryptionOf, type ModelColumn } from '../../../core/src/internal.js';
import { plantFiles } from './file-check.js';

/** A word that was written into one field of one record, and nowhere else. */
export interface TextMarker {
  readonly text: string;
  readonly resource: Resource;
  readonly field: string;
  readonly id: string;
}

export const TEXT_MARKER = /zqt\d+x\d+x/g;
/** Shaped like a marker, and never planted. */
export const UNUSED_MARKER = 'zqt0x0x';

/** Overwrites the text that tells most about a record: its label, its notes, and the fields under a `visible` rule. */
export async function plantTextMarkers(app: INestApplicationContext): Promise<TextMarker[]> {
  const fields = app.get(Resources).all.flatMap((resource) =>
    resource.fields
      .filter(({ kind, column }) => kind === 'text' && !column.mask && column !== resource.key)
      .filter(
        (field) =>
          field === resource.labelField || field.multiline || resource.declaration.visible?.[field.name],
      )
      .map((field) => ({ resource, field })),
  );
  // The trail keeps the markers of an earlier run, which stood for other records.
  const run = randomInt(1000, 10_000);
  const markers: TextMarker[] = [];
  let written = 0;
  const next = (): string => `zqt${run}0x${++written}x`;
  for (const { resource, field } of fields) {
    const rows = await overwrite(app, resource.model, field.column, resource.key, next);
    markers.push(...rows.map((row) => ({ ...row, resource, field: field.name })));
  }
  // The markers of child rows belong to the record, as their audit entries do.
  for (const resource of app.get(Resources).all) {
    for (const { name, table, owner } of resource.model.collections) {
      for (const field of table.fields.filter(({ column }) => isFreeText(column))) {
        const rows = await overwrite(app, table, field.column, owner, next);
        markers.push(...rows.map((row) => ({ ...row, resource, field: `${name}.${field.name}` })));
      }
    }
  }
  for (const { file, ...place } of await plantFiles(app, `zqt${run}1x`))
    markers.push({ ...place, text: file.name });
  return markers;
}

function isFreeText({ kind, mask, metadata, sqlType }: ModelColumn): boolean {
  return kind === 'text' && !mask && !metadata.isPrimary && sqlType !== 'uuid';
}

/** Gives each row a marker of its own, and returns them with the value of the column `owner`. */
async function overwrite(
  app: INestApplicationContext,
  model: Model,
  column: ModelColumn,
  owner: ModelColumn,
  next: () => string,
): Promise<{ id: string; text: string }[]> {
  const connections = app.get(Connections);
  const [table, key] = [sql.raw(model.table), sql`${columnSql(model.keys[0]!)}::text`];
  const found = await connections.query<{ row: string; id: string }>(
    sql`SELECT ${key} AS row, ${columnSql(owner)}::text AS id FROM ${table}`,
  );
  const rows = found.map((each) => ({ ...each, text: next() }));
  const stored = rows.map(({ row, text }) => [row, encryptionOf(column)?.cipher.replacing(text) ?? text]);
  const value = sql`${JSON.stringify(Object.fromEntries(stored))}::jsonb ->> ${key}`;
  await connections.query(sql`
    UPDATE ${table} SET ${assignmentsOf([[column, value]])} WHERE ${key} = ANY (${rows.map(({ row }) => row)})`);
  return rows.map(({ id, text }) => ({ id, text }));
}
