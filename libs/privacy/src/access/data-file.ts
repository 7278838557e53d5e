import { Injectable } from '@nestjs/common';
import { AuditTrail } from 'keelson/audit';
import { Clock, DataFileSection, Extensions, type FileJson, type Model, ReadLog } from 'keelson/core';
import { PastRecords } from '../../../audit/src/internal.js';
import { listLimits } from '../../../core/src/internal.js';
import type { AccessJson } from '../api.js';
import { DataMap } from '../map/data-map.js';
import { Identifiers } from '../people/identifiers.js';
import { PersonData } from '../people/person-data.js';
import type { Person } from '../people/person.js';
import { AccessReport } from './access-report.js';
import type { AttachedFile } from './data-file-text.js';
import { RecordValues } from './record-values.js';

const MAX_ACCESSES = 10_000;

/** All that is held about a person, unmasked, to hand to them. */
@Injectable()
export class DataFile {
  constructor(
    private readonly map: DataMap,
    private readonly data: PersonData,
    private readonly identifiers: Identifiers,
    private readonly extensions: Extensions,
    private readonly past: PastRecords,
    private readonly report: AccessReport,
    private readonly trail: AuditTrail,
    private readonly readLog: ReadLog,
    private readonly values: RecordValues,
    private readonly clock: Clock,
  ) {}

  async of(person: Person): Promise<{ files: AttachedFile[]; [part: string]: unknown }> {
    const stored = await this.data.records(person);
    const records: Record<string, unknown[]> = {};
    const files: AttachedFile[] = [];
    const revealed = new Set<string>();
    for (const { model } of this.map.holdingsOf(person.resource.model)) {
      const ids = stored.get(model.name) ?? [];
      if (ids.length === 0) continue;
      const rows = await this.values.of(model, ids);
      records[model.name] = rows;
      files.push(...rows.flatMap((row) => filesIn(model, row)));
      for (const column of [...model.columns, ...model.added.map((field) => field.column)])
        if (column.mask) revealed.add(column.field);
      for (const { name, table } of model.collections)
        for (const column of table.columns) if (column.mask) revealed.add(`${name}.${column.field}`);
      if (model !== person.resource.model) this.readLog.note(model.name, ids);
    }
    this.trail.record({
      kind: 'reveal',
      model: person.resource.model.name,
      record: person.id,
      revealed: [...revealed],
    });

    // Who made a change is another person's data.
    const history = (await this.past.changes(await this.data.recordsEver(person))).map(
      ({ at, kind, model, record, changes, transition }) => ({
        at,
        kind,
        model,
        record,
        changes,
        transition: transition && { ...transition, onBehalfOf: undefined },
      }),
    );
    const about = { resource: person.resource.name, id: person.id, name: person.label };
    return {
      person: about,
      createdAt: this.clock.now(),
      records,
      history,
      modules: await this.sections(person),
      access: await this.accesses(person),
      files,
    };
  }

  private async sections(person: Person): Promise<Record<string, unknown>> {
    const subject = {
      ...(await this.data.subject(person)),
      identifiers: (await this.identifiers.of(person)).unique,
    };
    const sections: Record<string, unknown> = {};
    for (const section of this.extensions.all(DataFileSection))
      sections[section.name] = await section.collect(subject);
    return sections;
  }

  private async accesses(person: Person): Promise<{ items: AccessJson[]; complete: boolean }> {
    const items: AccessJson[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.report.of(person, { view: 'person', limit: listLimits.page, cursor });
      items.push(...page.items);
      cursor = page.nextCursor ?? undefined;
    } while (cursor && items.length < MAX_ACCESSES);
    return { items, complete: cursor === undefined };
  }
}

function filesIn({ name: model, keys, columns }: Model, row: Record<string, unknown>): AttachedFile[] {
  const record = keys.map(({ field }) => String(row[field])).join(',');
  return columns
    .filter((column) => column.files)
    .flatMap(({ field }) =>
      ((row[field] ?? []) as FileJson[]).map((file) => ({ model, record, field, ...file })),
    );
}
