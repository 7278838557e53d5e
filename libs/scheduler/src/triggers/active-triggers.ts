import { type Sql, sql } from 'keelson/core';
import type { NewRun } from '../runs/run-log.js';
import type { Trigger } from './trigger.entity.js';

export interface ActiveTrigger extends Pick<
  Trigger,
  'id' | 'scriptId' | 'runAsId' | 'runAs' | 'resource' | 'event' | 'transition' | 'fields'
> {
  /** The audit entry with which it was last switched on or given its event. Earlier changes do not fire it. */
  readonly since: string;
}

export const IDS_PER_RUN = 1000;

/** The lock keeps a trigger from being deleted before its runs are logged. */
export function activeTriggers(where: Sql | true = true): Sql {
  return sql`
    SELECT id, script_id AS "scriptId", run_as_id AS "runAsId", run_as AS "runAs", resource, event, transition, fields,
      (SELECT coalesce(max(entry.id), 0) FROM keelson_audit_entries AS entry
        WHERE entry.record = trigger.id::text AND entry.model = 'Trigger'
          AND entry.fields && '{enabled,resource,event,transition,fields}') AS since
    FROM keelson_triggers AS trigger WHERE ${sql.and(sql`enabled`, where)} ORDER BY id FOR KEY SHARE`;
}

export function runOf(
  { id, scriptId, runAsId, runAs }: ActiveTrigger,
  chain: readonly string[],
  what: Pick<NewRun, 'event' | 'cause'>,
): NewRun {
  return {
    source: 'trigger',
    triggerId: id,
    triggerChain: [...chain, id],
    scriptId,
    runAsId,
    runAs,
    ...what,
  };
}
