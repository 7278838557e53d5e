import type { Choice, FieldMeta, RecordJson, RelationJson } from '../../core/src/api.js';

export type RunSource = 'manual' | 'schedule' | 'trigger';

export type RunResult = 'queued' | 'running' | 'succeeded' | 'failed' | 'skipped';

/** Why a schedule or a trigger was switched off for its creator. */
export type OffReason = 'user_gone' | 'permission_gone' | 'task_gone' | 'run_limit';

/** Why a run did not start, or did not come to an end of its own. */
export type RunReason = OffReason | 'switched_off' | 'missed' | 'still_running' | 'timeout' | 'interrupted';

export type TriggerEvent = 'created' | 'changed' | 'transitioned';

/** An entry of the run log. */
export interface ScriptRunJson extends RecordJson {
  at: string;
  result: RunResult;
  script: RelationJson;
  source: RunSource;
  schedule: RelationJson | null;
  trigger: RelationJson | null;
  /** The schedule's time that this run is for. */
  dueAt: string | null;
  runAs: string;
  requestId: string | null;
  statusCode: number | null;
  durationMs: number | null;
  attempts: number;
  reason: RunReason | null;
  error: string | null;
}

export interface TaskJson {
  name: string;
  label: string;
  hint?: string;
  permission: string;
  /** Whether the caller holds that permission. */
  allowed: boolean;
  params: FieldMeta[];
}

/** A resource whose events the caller can put a trigger on. */
export interface EventSourceJson extends Choice {
  transitions: Choice[];
}

export interface UsageJson {
  used: number;
  /** Null when there is no cap. */
  limit: number | null;
}

/** `GET /_keelson/scheduler`. */
export interface SchedulerJson {
  tasks: TaskJson[];
  eventSources: EventSourceJson[];
  schedules: UsageJson;
  monthlyRuns: UsageJson;
}

/** `GET /_keelson/scheduler/preview`. */
export interface CronPreviewJson {
  /** As it would be stored. */
  cron: string;
  timeZone: string;
  words: string;
  times: string[];
}
