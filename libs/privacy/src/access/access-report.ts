import { Injectable } from '@nestjs/common';
import { type ListJson, Translator, UnitOfWork } from 'keelson/core';
import { z } from 'zod';
import { type Access, AccessLog } from '../../../audit/src/internal.js';
import { listLimits } from '../../../core/src/internal.js';
import type { AccessJson } from '../api.js';
import { PersonData } from '../people/person-data.js';
import type { Person } from '../people/person.js';

export const reportQuery = z.strictObject({
  view: z.enum(['officer', 'person']).default('officer'),
  limit: z.coerce.number().int().min(1).max(listLimits.page).default(listLimits.defaultPage),
  cursor: z.string().optional(),
});
type ReportQuery = z.output<typeof reportQuery>;

/** Every read, reveal and export that included a person, or any record about them. */
@Injectable()
export class AccessReport {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly data: PersonData,
    private readonly log: AccessLog,
    private readonly translator: Translator,
  ) {}

  async of(person: Person, { view, ...paging }: ReportQuery): Promise<ListJson<AccessJson>> {
    const page = await this.log.of(await this.data.records(person), paging);
    const ownNames = view === 'person' ? await this.data.userNames(person) : [];
    const reasons = view === 'officer' ? await this.log.reasons(page.items) : undefined;
    const dates = new Intl.DateTimeFormat('sv', { timeZone: this.unit.call.timeZone });
    const items = page.items.map((access): AccessJson => {
      const common = this.describe(access);
      const { id, at, user, viaAgent, labels } = access;
      const reason = reasons?.get(id);
      if (view === 'officer')
        return { ...common, id, at, user, viaAgent, reason, labels: { ...common.labels, user: labels.user } };
      // No free text: a reason may have been typed for someone else's record.
      return {
        ...common,
        // Swedish writes dates as ISO 8601 does.
        at: dates.format(new Date(at)),
        own: ownNames?.includes(user) || undefined,
      };
    });
    return { ...page, items };
  }

  private describe({
    kind: logged,
    action,
    screen,
    revealed = [],
    export: file,
    labels,
  }: Access): Omit<AccessJson, 'at'> {
    const read = action === 'download' ? action : 'read';
    const kind =
      logged === 'export' ? 'export' : logged === 'reveal' || revealed.length > 0 ? 'reveal' : read;
    return {
      kind,
      screen,
      revealed: revealed.length > 0 ? revealed : undefined,
      format: file?.format,
      labels: {
        kind: this.translator.translate(
          this.unit.call.locale,
          `audit.${kind === 'download' ? 'action' : 'kind'}.${kind}`,
        ),
        screen: labels.screen,
        revealed: revealed.map((field) => labels.fields[field] ?? field),
      },
    };
  }
}
