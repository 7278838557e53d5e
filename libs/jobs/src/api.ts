/** What the jobs routes send. Payloads are never part of it. */

export type RunState = 'queued' | 'running' | 'succeeded' | 'failed' | 'needs_review' | 'cancelled';

export interface Progress {
  done: number;
  total: number | null;
}

export interface RunJson {
  id: string;
  type: string;
  state: RunState;
  priority: number;
  attempts: number;
  maxAttempts: number;
  /** The code of the last attempt that failed. The details are in the log. */
  errorCode: string | null;
  progress: Progress | null;
  /** The worker that holds the run, or held it last. */
  worker: string | null;
  createdAt: string;
  dueAt: string;
  startedAt: string | null;
  endedAt: string | null;
}

/** A person's retry or cancellation. It is kept after its run is deleted. */
export interface ActJson {
  runId: string;
  type: string;
  act: 'retry' | 'cancel';
  by: string;
  reason: string;
  at: string;
}

/** `GET /_keelson/jobs/runs/:id` */
export interface RunDetailJson extends RunJson {
  acts: ActJson[];
}

/** `POST /_keelson/jobs/runs/:id/retry` and `…/cancel`. False if there is no such run in a state for the act. */
export interface ActAnswerJson {
  changed: boolean;
}

export interface JobTypeJson {
  name: string;
  state: 'running' | 'waiting' | 'idle';
  /** Whether a live worker takes runs of this type. */
  served: boolean;
  counts: Record<RunState, number>;
  /** Attempts started and attempts failed, those of deleted runs included. */
  runs: number;
  failures: number;
  lastStartedAt: string | null;
  lastEndedAt: string | null;
  lastErrorCode: string | null;
  oldestWaitingSeconds: number | null;
}

export interface ScheduleJson {
  name: string;
  everyMs: number | null;
  cron: string | null;
  timeZone: string | null;
  /** Null for a job that only runs when it is triggered. */
  nextRunAt: string | null;
  /** False once the job has left the code. */
  declared: boolean;
}

export interface WorkerJson {
  id: string;
  types: string[];
  slots: number;
  busy: number;
  live: boolean;
  startedAt: string;
  seenAt: string;
}

/** `GET /_keelson/jobs` */
export interface JobsOverviewJson {
  /** How long the oldest due run has waited for a worker; null when none waits. */
  oldestWaitingSeconds: number | null;
  counts: Record<RunState, number>;
  types: JobTypeJson[];
  schedules: ScheduleJson[];
  workers: WorkerJson[];
}
