import { Injectable } from '@nestjs/common';
import { Extensions, ReadLog } from 'keelson/core';
import type { AuditEntryJson, EntryLabels } from '../api.js';
import { EncryptedValues } from '../trail/encrypted-values.js';
import { entryJson } from './entry-json.js';
import { EntryLabeller } from './entry-labeller.js';
import { RecordAccess } from './record-access.js';
import { groupIds } from './record-keys.js';
import type { VisibleRow } from './visible-entries.js';
import { VisibleLinks } from './visible-links.js';

type Key = readonly [model: string, id: string];

/** What to add labels for. `reads` adds those of every record that an entry lists as read. */
export type Labelling = 'none' | 'entries' | 'reads';

/** Shapes visible entries for a client, and logs as read the records whose values or labels they show. */
@Injectable()
export class EntryPresenter {
  constructor(
    private readonly access: RecordAccess,
    private readonly labeller: EntryLabeller,
    private readonly extensions: Extensions,
    private readonly links: VisibleLinks,
    private readonly encrypted: EncryptedValues,
  ) {}

  async present(rows: readonly VisibleRow[], labelling: Labelling): Promise<AuditEntryJson[]> {
    const entries = await this.links.filter(rows.map((row) => entryJson(this.encrypted.decrypted(row))));
    if (labelling === 'none') {
      this.logReads(entries.filter(hasValues).flatMap(subjectOf));
      return entries;
    }

    const listed = (entry: AuditEntryJson): Key[] =>
      labelling === 'reads' ? (entry.reads ?? []).map(({ model, id }) => [model, id]) : [];
    const records = entries.flatMap((entry) => [...subjectOf(entry), ...listed(entry)]);
    this.logReads(records);
    const names = await this.labeller.recordLabels(records);
    const named = (keys: Key[]): [string, string][] =>
      keys
        .map((key) => key.join(':'))
        .flatMap((key) => (names.has(key) ? [[key, names.get(key) ?? '']] : []));
    const words = await this.labeller.label(entries);
    return entries.map((entry, index) => ({
      ...entry,
      labels: {
        ...(words[index] as EntryLabels),
        record: named(subjectOf(entry))[0]?.[1],
        reads: labelling === 'reads' ? Object.fromEntries(named(listed(entry))) : undefined,
      },
    }));
  }

  private logReads(records: readonly Key[]): void {
    for (const [model, ids] of groupIds(records)) {
      this.access.requireReason(model);
      this.extensions.optional(ReadLog)?.note(model, ids);
    }
  }
}

function hasValues({ changes, transition, withheld }: AuditEntryJson): boolean {
  return !withheld && (changes.length > 0 || transition !== undefined);
}

/** The one record that an entry is about, if any: its own, the one that was opened, or the only one that was read. */
function subjectOf({ model, record, reads = [], details }: AuditEntryJson): Key[] {
  const own = record ?? details?.opened;
  const ids =
    typeof own === 'string' ? [own] : reads.filter((read) => read.model === model).map(({ id }) => id);
  return model && ids.length === 1 ? ids.map((id) => [model, id]) : [];
}
