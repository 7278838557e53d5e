import { randomUUID } from 'node:crypto';
import type { INestApplicationContext } from '@nestjs/common';
import { Connections, type FileJson, FileStore, type Resource, Resources, sql } from 'keelson/core';
import type { Visitor } from './visitor.js';

export const FILE_MARKER = 'zqfilemarker';
const CONTENT = Buffer.from(FILE_MARKER);
const TRIES_A_FIELD = 5;

export interface PlantedFile {
  readonly resource: Resource;
  readonly field: string;
  /** The record's id. */
  readonly id: string;
  readonly file: FileJson;
}

/** Adds a file to each file field of each record. Its content is the marker, and its name starts with the prefix. */
export async function plantFiles(app: INestApplicationContext, prefix: string): Promise<PlantedFile[]> {
  const planted: PlantedFile[] = [];
  for (const resource of app.get(Resources).all) {
    for (const { name: field, column } of resource.fields.filter(({ kind }) => kind === 'files')) {
      const list = sql.identifier(column.name);
      const rows = await app.get(Connections).query<Pick<PlantedFile, 'id' | 'file'>>(sql`
        UPDATE ${resource.from()} SET ${list} = coalesce(${list}, '[]') || jsonb_build_object('id', gen_random_uuid(),
          'name', ${prefix}::text || floor(random() * 1e9)::integer || 'x', 'size', ${CONTENT.length}::integer, 'type', 'text/plain')
        RETURNING ${resource.id()}::text AS id, ${list} -> -1 AS file`);
      for (const { file } of rows) await app.get(FileStore).put(file.id, 0, CONTENT);
      planted.push(...rows.map((row) => ({ ...row, resource, field })));
    }
  }
  return planted;
}

/** Returns a finding for each field whose files the user can download, though their lists do not show them. */
export async function checkDownloads(visitor: Visitor, planted: readonly PlantedFile[]): Promise<string[]> {
  const findings: string[] = [];
  for (const resource of new Set(planted.map((each) => each.resource))) {
    const listed = (await visitor.pages(`/${resource.route}?limit=500`)).map(({ text }) => text).join();
    const hidden = planted.filter((each) => each.resource === resource && !listed.includes(each.file.id));
    for (const field of new Set(hidden.map((each) => each.field))) {
      // A record that is listed without its file is the likelier mistake.
      const tries = hidden
        .filter((each) => each.field === field)
        .sort((a, b) => Number(listed.includes(b.id)) - Number(listed.includes(a.id)));
      for (const { id, file } of [...tries.slice(0, TRIES_A_FIELD), ...tries.slice(-TRIES_A_FIELD)]) {
        const { ok } = await visitor.call(
          'GET',
          `/${resource.route}/${encodeURIComponent(id)}/files/${field}/${file.id}`,
        );
        if (ok)
          findings.push(`${resource.model.name}.${field} leaks through a download to ${visitor.user.name}`);
      }
    }
  }
  return findings;
}

/** A small upload that a field with these types takes. */
export function sampleUpload(types: readonly string[] = ['txt']): FormData {
  const starts: Record<string, string> = { pdf: '%PDF-', png: '\x89PNG\r\n\x1a\n', jpg: '\xff\xd8\xff' };
  const ending = types.find((each) => each in starts) ?? types[0] ?? '';
  const form = new FormData();
  form.set(
    'file',
    new Blob([Buffer.from(starts[ending] ?? 'PK\x03\x04', 'latin1'), CONTENT]),
    `${randomUUID()}.${ending}`,
  );
  return form;
}
