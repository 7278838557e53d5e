import { randomInt } from 'node:crypto';
import type { INestApplicationContext } from '@nestjs/common';
import { Connections, type Resource, Resources, sql } from 'keelson/core';
import { assignmentsOf, columnSql } from '../../../core/src/internal.js';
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
  for (const [index, { resource, field }] of fields.entries()) {
    const marker = sql`${`zqt${run}${index}x`} || places.place || 'x'`;
    const rows = await app.get(Connections).query<{ id: string; text: string }>(sql`
      UPDATE ${resource.from()} SET ${assignmentsOf([[field.column, marker]])}
      FROM (SELECT ${resource.id('each')} AS row_key, row_number() OVER () AS place FROM ${resource.from('each')}) AS places
      WHERE ${resource.id()} = places.row_key
      RETURNING ${resource.id()}::text AS id, ${columnSql(field.column)} AS text`);
    markers.push(...rows.map((row) => ({ ...row, resource, field: field.name })));
  }
  for (const resource of app.get(Resources).all)
    markers.push(...(await plantInRows(app, resource, `zqt${run}${fields.length}`)));
  for (const { file, ...place } of await plantFiles(app, `zqt${run}${fields.length + 1}x`))
    markers.push({ ...place, text: file.name });
  return markers;
}

/** Overwrites the text of child rows. Their markers belong to the record, as their audit entries do. */
async function plantInRows(
  app: INestApplicationContext,
  resource: Resource,
  prefix: string,
): Promise<TextMarker[]> {
  const markers: TextMarker[] = [];
  for (const { name, table, owner } of resource.model.collections) {
    for (const field of table.fields.filter(
      ({ kind, column }) =>
        kind === 'text' && !column.mask && !column.metadata.isPrimary && column.sqlType !== 'uuid',
    )) {
      const column = sql.identifier(field.column.name);
      const rows = await app.get(Connections).query<{ id: string; text: string }>(sql`
        UPDATE ${sql.raw(table.table)} SET ${column} = ${prefix}::text || 'x' || floor(random() * 1e9)::integer || 'x'
        RETURNING ${sql.identifier(owner.name)}::text AS id, ${column} AS text`);
      markers.push(...rows.map((row) => ({ ...row, resource, field: `${name}.${field.name}` })));
    }
  }
  return markers;
}
