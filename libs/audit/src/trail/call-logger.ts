import { Injectable } from '@nestjs/common';
import { type Call, Contributes, Problems, sql, UnitObserver, UnitOfWork } from 'keelson/core';
import { AuditedActions } from './audit-action.js';
import type { CallNotes } from './call-notes.js';
import { entryOf, type NewEntry } from './entry-row.js';
import { auditUnavailable, EntryWriter } from './entry-writer.js';
import { Notebook } from './notebook.js';

const saves = ['create', 'update', 'delete', 'import'];

/** Writes a call's notes before it commits, and its failure after it has rolled back. */
@Contributes(UnitObserver)
@Injectable()
export class CallLogger implements UnitObserver {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly notebook: Notebook,
    private readonly actions: AuditedActions,
    private readonly writer: EntryWriter,
    private readonly problems: Problems,
  ) {}

  beforeCommit(call: Call): Promise<void> | void {
    const notes = this.notebook.take(call);
    if (notes || this.actions.isUnlogged(call)) return this.write(call, notes);
  }

  async afterFailure(call: Call, error: unknown): Promise<void> {
    const { code, status } = this.problems.from(error);
    const refusals = this.notebook.take(call)?.entries.filter((entry) => !entry.ok) ?? [];
    // A flood that the rate limit turns away must not become a flood of writes.
    const isOwed = (call.target !== undefined || this.actions.isUnlogged(call)) && status !== 429;
    const entries = refusals.length === 0 && isOwed ? [this.targetEntry(call)] : refusals;
    await this.writer.write(entries.map((entry) => ({ ...entry, ok: false, problem: code })));
  }

  private async write(call: Call, notes: CallNotes | undefined): Promise<void> {
    try {
      const own = notes?.entries ?? [];
      const action = await this.actionEntry(call, own);
      for (const each of notes?.exportEntries(call) ?? []) await this.writer.writeExport(each);
      await this.writer.write([...(notes?.readEntry(call) ?? []), ...action, ...own]);
      if (this.actions.isUnlogged(call)) this.unit.afterCommit(() => this.actions.markLogged(call));
    } catch (error) {
      throw auditUnavailable(error);
    }
  }

  /** The entry of a marked action that has left none for its record. */
  private async actionEntry(call: Call, own: readonly NewEntry[]): Promise<NewEntry[]> {
    if (!this.actions.isUnlogged(call)) return [];
    const record = call.target?.record;
    if (own.some((entry) => record === undefined || entry.record === record)) return [];
    const captured = await this.unit.read(sql`
      SELECT FROM keelson_audit_entries
      WHERE request_id = ${call.requestId} AND ${record === undefined ? sql`true` : sql`record = ${record}`} LIMIT 1`);
    return captured.length > 0 ? [] : [this.targetEntry(call)];
  }

  private targetEntry(call: Call): NewEntry {
    const { kind, action = '' } = call.facts;
    const fallback = saves.includes(action) ? action : 'action';
    return { ...entryOf(call, kind ?? fallback), ...call.target };
  }
}
