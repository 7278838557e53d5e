import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { AuditTrail } from 'keelson/audit';
import { type FileJson, FileStore, Problem, readKey, sql, UnitOfWork } from 'keelson/core';
import { contentOf, sendChunks } from '../../core/src/internal.js';
import type { Place } from './file-lists.js';
import { isPreviewed, servedType } from './upload/file-types.js';

const NOTHING_RUNS = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

/** Sends a file that the actor sees in its record, once the download is in the log. */
@Injectable()
export class Downloads {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly store: FileStore,
    private readonly trail: AuditTrail,
  ) {}

  async send(
    response: Response,
    place: Place,
    fileId: string,
    { preview }: { preview: boolean },
  ): Promise<void> {
    const { resource, field } = place;
    const { actor, call } = this.unit;
    const key = readKey(place.id, resource.key);
    call.target = { model: resource.model.name, record: key?.toString() };
    this.unit.annotate({ kind: 'read', action: 'download' });

    const [row] = await this.unit.read<{ files: FileJson[] | null }>(sql`
      SELECT ${resource.value(field, actor)} AS files FROM ${resource.from()}
      WHERE ${resource.id()} = ${key} AND ${resource.scopeWithDelegated(actor)}`);
    const file = row?.files?.find(({ id }) => id === fileId);
    if (!file || key === undefined) throw Problem.notFound();
    this.trail.noteDownload(resource.model.name, key, field.name, file.name);
    await this.unit.checkpoint();
    await sendChunks(response, contentOf(this.store, file), () => setHeaders(response, file, preview));
  }
}

function setHeaders(response: Response, { name, size, type }: FileJson, preview: boolean): void {
  const inline = preview && isPreviewed(type);
  const disposition = response.attachment(name).get('Content-Disposition') ?? '';
  response.setHeader(
    'Content-Disposition',
    inline ? disposition.replace('attachment', 'inline') : disposition,
  );
  response.setHeader('Content-Type', servedType(type));
  response.setHeader('Content-Length', size);
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
  // A browser's PDF viewer has an origin of its own, and may not load in a sandbox.
  response.setHeader(
    'Content-Security-Policy',
    inline && type === 'application/pdf' ? NOTHING_RUNS : `${NOTHING_RUNS}; sandbox`,
  );
}
