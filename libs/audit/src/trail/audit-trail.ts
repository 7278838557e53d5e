import { Injectable } from '@nestjs/common';
import { Models, type RecordId, UnitOfWork } from 'keelson/core';
import type { CallNotes } from './call-notes.js';
import { diffOf } from './diff.js';
import { entryOf } from './entry-row.js';
import { type ExportNote, summarizeExport } from './export-summary.js';
import { Notebook } from './notebook.js';

/** Something to log that no trigger sees. What is left out is taken from the call. */
export interface AuditEvent {
  readonly kind: string;
  readonly action?: string;
  /** An entry with `ok: false` is kept even if the call then fails. */
  readonly ok?: boolean;
  readonly model?: string;
  readonly record?: RecordId;
  /** For data held elsewhere. The entry shows what differs, with masked values as masks. */
  readonly before?: object | null;
  readonly after?: object | null;
  readonly reason?: string;
  readonly revealed?: readonly string[];
  readonly details?: Readonly<Record<string, unknown>>;
}

/**
 * Adds to the trail for the current call. All of it is stored before the call commits and responds; if that fails,
 * so does the call. Changes to `@Audited()` entities need none of this.
 */
@Injectable()
export class AuditTrail {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly models: Models,
    private readonly notebook: Notebook,
  ) {}

  /** Leaves an entry of its own. */
  record({
    kind,
    action,
    ok = true,
    model,
    record,
    before,
    after,
    reason,
    revealed,
    details,
  }: AuditEvent): void {
    if (this.unit.rehearsing && !revealed) return;
    const entry = entryOf(this.unit.call, kind);
    this.notes.entries.push({
      ...entry,
      ...((before ?? after) && diffOf(before, after, this.models.find(model))),
      ok,
      model,
      record: record?.toString(),
      action: action ?? entry.action,
      reason: reason ?? entry.reason,
      revealed: revealed && [...revealed],
      details,
    });
  }

  /** Adds records to the call's one entry of kind `read`. */
  noteReads(model: string, ids: readonly RecordId[]): void {
    this.notes.read(model, ids);
  }

  /** Lists fields whose raw values the call gives out in that entry's `revealed`. */
  noteRevealed(model: string, id: RecordId, fields: readonly string[]): void {
    this.notes.reveal(model, id, fields);
  }

  /** @internal A download is a read, so that a reader who may not see the file cannot tell it from any other. */
  noteDownload(model: string, id: RecordId, field: string, name: string): void {
    const record = String(id);
    this.notes.entries.push({
      ...entryOf(this.unit.call, 'read'),
      action: 'download',
      model,
      record,
      reads: { [model]: [record] },
      fields: [field],
      new_values: [name],
    });
  }

  /** Names the masked fields that a filter or sort used, and those that were dropped. */
  noteQuery(model: string, fields: { used?: readonly string[]; ignored?: readonly string[] }): void {
    this.notes.query(model, fields.used ?? [], fields.ignored ?? []);
  }

  /** Leaves one entry for a file, and keeps the ids of the records in it. */
  noteExport(note: ExportNote, ids: readonly RecordId[] = []): void {
    this.notes.exports.push({ summary: summarizeExport(note, this.models), ids });
  }

  private get notes(): CallNotes {
    return this.notebook.of(this.unit.call);
  }
}
