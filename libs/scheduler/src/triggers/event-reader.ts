import { Injectable } from '@nestjs/common';
import type { RecordChange } from 'keelson/audit';
import { type Actor, type RecordEvent, type Resource, Resources, sql, UnitOfWork } from 'keelson/core';
import {
  changeColumns,
  changeOf,
  EncryptedValues,
  type EntryRow,
  KnownRecords,
} from '../../../audit/src/internal.js';
import { pathInRows } from '../../../core/src/internal.js';
import type { Cause } from '../runs/script-run.entity.js';
import { needsPerson } from './event-sources.js';
import { fires } from './fires.js';

export interface VisibleEvent {
  readonly event: RecordEvent;
  readonly changes: readonly RecordChange[];
}

/**
 * Cuts what fired a trigger down to what its user may see. The values are read from the trail for each attempt, so
 * the run log holds none, and an erasure reaches them.
 */
@Injectable()
export class EventReader {
  constructor(
    private readonly known: KnownRecords,
    private readonly resources: Resources,
    private readonly unit: UnitOfWork,
    private readonly encrypted: EncryptedValues,
  ) {}

  /** Returns nothing if the actor may no longer have such a trigger. */
  async read(event: RecordEvent, cause: Cause | null, actor: Actor): Promise<VisibleEvent | undefined> {
    const resource = this.resources.all.find(({ name }) => name === event.resource);
    if (!resource?.allows(actor, 'read')) return undefined;
    if (event.type === 'deleted' && !this.known.knowsDeleted(resource, actor)) return undefined;
    const hidden = await this.known.hiddenFields(resource, actor, event.ids.map(String));
    if (!cause)
      return { event: { ...event, ids: event.ids.filter((id) => hidden.has(String(id))) }, changes: [] };

    const rows = await this.unit.read<EntryRow>(sql`
      SELECT ${changeColumns} FROM keelson_audit_entries AS entry WHERE id = ANY (${cause.entries}) ORDER BY id`);
    const condition = { event: event.type, transition: null, fields: cause.fields };
    // That the trigger fired must not tell of a change to a hidden field.
    const all = rows
      .map((row) => changeOf(this.encrypted.decrypted(row)))
      .filter(({ record }) => hidden.has(record));
    const unseen = await this.known.unseenLinks(
      resource,
      actor,
      all.flatMap(({ fields }) => fields),
    );
    const changes = all
      .map((change) => ({ ...change, fields: change.fields.filter((each) => !unseen.has(each)) }))
      .map((change) => visiblePart(change, resource, hidden.get(change.record) as string[]))
      .filter((change) => fires(condition, change));
    const records = new Set(changes.map(({ record }) => record));
    return {
      event: { ...event, ids: event.ids.filter((id) => records.has(String(id))) },
      changes: needsPerson(resource) ? [] : changes,
    };
  }
}

function visiblePart(change: RecordChange, resource: Resource, hidden: readonly string[]): RecordChange {
  const isShown = (path: string): boolean => {
    const { rows, column } = pathInRows(resource.model, path) ?? {};
    const isDeclared = rows
      ? rows.table.fields.some((field) => field.column === column)
      : resource.model.allFields.some((field) => field.name === path);
    return isDeclared && !hidden.includes(rows?.name ?? path);
  };
  const state = resource.model.columns.find(({ isState }) => isState);
  const { name = '', from, to, pending } = change.transition ?? {};
  const showsTransition = state?.transitions?.includes(name) && !hidden.includes(state.field);
  return {
    ...change,
    fields: change.fields.filter(({ field }) => isShown(field)),
    transition: showsTransition ? { name, from, to, pending } : undefined,
  };
}
