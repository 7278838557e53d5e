import type { RecordChange } from 'keelson/audit';
import type { RecordEvent, RecordId } from 'keelson/core';
import type { HandedRecords } from '../tasks/task-handler.js';
import type { ScriptRun } from './script-run.entity.js';

/** What a run is about, cut down to what its user may know of now. */
export interface Subject {
  readonly event?: RecordEvent;
  readonly changes: readonly RecordChange[];
  readonly records?: HandedRecords;
}

/** What one attempt at a step is given. */
export interface Portion extends Subject {
  /** The records among those that the run is about. Not set for a run that is about none. */
  readonly ids?: readonly RecordId[];
  /** For a step with `forEach`: the place of its record in the run's list. */
  readonly item?: number;
  /** Whether the step is done once this attempt succeeds. */
  readonly isLast: boolean;
}

/** Takes the records that the current step has not had yet: the next one with `forEach`, and otherwise all. */
export function portionOf(run: ScriptRun, subject: Subject, forEach = false): Portion {
  const all = (run.records ?? run.event)?.ids;
  if (!all) return { ...subject, isLast: true };
  const known = new Set((subject.records ?? subject.event)?.ids.map(String));
  const left = all.slice(run.item).filter((id) => known.has(String(id)));
  const ids = forEach ? left.slice(0, 1) : left;
  const place = {
    ids,
    item: forEach ? all.indexOf(ids[0] as RecordId) : undefined,
    isLast: ids.length === left.length,
  };
  if (subject.records) return { ...subject, ...place, records: { ...subject.records, ids } };

  const taken = new Set(ids.map(String));
  const changes = subject.changes.filter(({ record }) => taken.has(record));
  return { ...place, event: subject.event && { ...subject.event, ids }, changes };
}
