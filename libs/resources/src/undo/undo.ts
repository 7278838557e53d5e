import { Injectable } from '@nestjs/common';
import { AuditTrail } from 'keelson/audit';
import {
  Effects,
  Extensions,
  Problem,
  type Resource,
  ResourceGate,
  Resources,
  sql,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import type { KeptJson, UndoJson } from '../api.js';
import { RecordReader } from '../reading/record-reader.js';
import { importLock } from '../writing/import-lock.js';
import { rulesOf } from '../writing/rules-of.js';
import { asKey } from './columns.js';
import { CreatedRecords } from './created-records.js';
import { ImportHistory, operationOf, type PastImport } from './import-history.js';
import { type Kept, merged } from './outcome.js';
import { UndoWindow } from './undo-window.js';
import { UpdatedRecords } from './updated-records.js';

/** Takes back an import or a bulk change, as the current actor and in the current transaction. */
@Injectable()
export class Undo {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly gate: ResourceGate,
    private readonly history: ImportHistory,
    private readonly window: UndoWindow,
    private readonly updated: UpdatedRecords,
    private readonly created: CreatedRecords,
    private readonly extensions: Extensions,
    private readonly reader: RecordReader,
    private readonly trail: AuditTrail,
    private readonly translator: Translator,
    private readonly effects: Effects,
  ) {}

  /** Makes the same writes as `run` and rolls them back, so the two agree. */
  async preview(id: string): Promise<UndoJson> {
    const past = await this.open(id);
    return this.unit.rehearse(() => this.effects.withResult(() => this.reverse(past)));
  }

  async run(id: string): Promise<UndoJson> {
    const past = await this.open(id);
    const { model } = this.resources.named(past.resource);
    const result = await this.effects.withResult(() => this.reverse(past));
    const details = { importId: id, undone: result.undone, kept: result.kept.length };
    this.trail.record({ kind: 'action', model: model.name, details });
    return result;
  }

  private async open(id: string): Promise<PastImport> {
    const past = await this.history.lock(id);
    this.unit.annotate({ action: 'undo' });
    this.gate.enter(this.resources.named(past.resource), operationOf[past.kind]);
    if (!this.window.isOpenFor(past.at)) throw new Problem(409, 'undo_expired');
    if (!past.canUndo) throw new Problem(409, past.undoneAt ? 'already_undone' : 'nothing_to_undo');
    await this.unit.query(importLock(this.resources.named(past.resource)));
    return past;
  }

  private async reverse(past: PastImport): Promise<UndoJson> {
    const resource = this.resources.named(past.resource);
    // Updates go first, since they may point to the new records.
    const restored = await this.updated.restore(resource, past);
    const removed = await this.created.remove(resource, past);
    const { undone, kept } = merged([restored, removed]);
    await this.history.markUndone(
      past.id,
      kept.filter(({ code }) => code !== 'erased').map(({ id }) => id),
    );

    const described = await this.describe(resource, kept);
    let withdrawn = 0;
    for (const { resource: name, id } of past.waiting) {
      const holder = this.resources.named(name);
      const rules = rulesOf(this.extensions, holder).find((each) => each.withdraw);
      const fate = await rules?.withdraw?.(id);
      if (fate === 'withdrawn') withdrawn++;
      else if (fate !== 'gone')
        described.push(...(await this.describe(holder, [{ id: String(id), code: 'decided' }])));
    }
    return { undone, deleted: removed.undone, restored: restored.undone, withdrawn, kept: described };
  }

  private async describe(resource: Resource, kept: readonly Kept[]): Promise<KeptJson[]> {
    const { locale } = this.unit.call;
    const labels = await this.labelsOf(resource, kept);
    return kept.map(({ id, code, detail, fields = [] }) => {
      const named = fields
        .map((name) => this.translator.fieldLabel(locale, resource.field(name) ?? resource.collection(name)!))
        .join(', ');
      const key = `undo.kept.${code}${named && '_fields'}`;
      const why = detail ?? this.translator.translate(locale, key, { fields: named });
      return {
        resource: resource.name,
        record: id,
        label: labels.get(id) ?? null,
        code,
        fields: [...fields],
        why,
      };
    });
  }

  private async labelsOf(resource: Resource, kept: readonly Kept[]): Promise<Map<string, string>> {
    const { actor, locale } = this.unit.call;
    if (kept.length === 0 || !resource.allows(actor, 'read')) return new Map();
    const rows = await this.unit.query<{ id: string; label: string }>(sql`
      SELECT ${resource.id()}::text AS id, ${resource.label(this.translator.languageOf(locale))} AS label FROM ${resource.from()}
      WHERE ${resource.id()} = ANY(${asKey(
        resource,
        kept.map(({ id }) => id),
      )}) AND ${resource.scope(actor)}`);
    for (const { id } of rows) this.reader.logged.record(resource.model.name, id);
    return new Map(rows.map(({ id, label }) => [id, label]));
  }
}
