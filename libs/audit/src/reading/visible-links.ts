import { Injectable } from '@nestjs/common';
import { Models, sql, UnitOfWork } from 'keelson/core';
import { linksNamed } from '../../../core/src/internal.js';
import type { AuditEntryJson, ChangeJson } from '../api.js';
import { RecordAccess } from './record-access.js';
import { groupIds, hasKey } from './record-keys.js';

type Link = readonly [model: string, id: string];

/** A link to a record that the reader may not know of is left out of a diff, as it is left out of the record. */
@Injectable()
export class VisibleLinks {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly models: Models,
    private readonly access: RecordAccess,
  ) {}

  async filter(entries: AuditEntryJson[]): Promise<AuditEntryJson[]> {
    const links = entries.flatMap((entry) => entry.changes.flatMap((change) => this.linksIn(entry, change)));
    const unseen = new Set<string>();
    for (const [model, ids] of groupIds(links))
      for (const id of await this.unseen(model, ids)) unseen.add(`${model}:${id}`);
    if (unseen.size === 0) return entries;
    return entries.map((entry) => ({
      ...entry,
      changes: entry.changes.filter(
        (change) => !this.linksIn(entry, change).some((link) => unseen.has(link.join(':'))),
      ),
    }));
  }

  private linksIn({ model }: AuditEntryJson, change: ChangeJson): Link[] {
    const target = this.models.find(linksNamed(this.models.find(model), change.field)?.target);
    return [change.old, change.new].flatMap((id): Link[] =>
      target && id !== null ? [[target.name, id]] : [],
    );
  }

  private async unseen(model: string, ids: readonly string[]): Promise<string[]> {
    const access = this.access.rights().resources.find((each) => each.model === model);
    if (!access || access.seesEverything) return [];
    const { resource } = access;
    const rows = await this.unit.read<{ id: string }>(sql`
      SELECT link.id FROM unnest(${ids}::text[]) AS link (id)
      WHERE ${access.hiddenFields(sql`link.id`)} IS NULL AND NOT EXISTS (SELECT FROM ${resource.from('linked')}
        WHERE ${hasKey(resource, 'linked', sql`link.id`)} AND ${resource.linkable(this.unit.actor, 'linked')})`);
    return rows.map(({ id }) => id);
  }
}
