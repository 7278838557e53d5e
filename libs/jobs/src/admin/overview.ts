import { type JobsOverviewJson, type JobTypeJson, type RunState, runState } from '../api.js';
import type { JobType } from '../job-type.js';
import type { StoredSchedule, StoredWorker, Tally } from '../store/records.js';
import { HEARTBEAT_MS } from '../worker/worker.js';

export function isLive(worker: StoredWorker): boolean {
  return worker.silentMs < 3 * HEARTBEAT_MS;
}

export function isServed(type: string, workers: readonly StoredWorker[]): boolean {
  return workers.some((worker) => isLive(worker) && worker.types.includes(type));
}

export function overviewOf(
  declared: readonly JobType[],
  stored: { tallies: Tally[]; schedules: StoredSchedule[]; workers: StoredWorker[] },
  now: Date,
): Omit<JobsOverviewJson, 'consumers'> {
  const { tallies, schedules, workers } = stored;
  const names = new Set([...declared.map(({ name }) => name), ...tallies.map(({ type }) => type)]);
  return {
    oldestWaitingSeconds: oldestWaitingSeconds(tallies, now),
    counts: countsOf(tallies),
    types: [...names].sort().map((name) => ({
      name,
      served: isServed(name, workers),
      ...figuresOf(
        tallies.filter(({ type }) => type === name),
        now,
      ),
    })),
    schedules: schedules.map((schedule) => ({
      ...schedule,
      nextRunAt: schedule.nextRunAt?.toISOString() ?? null,
      declared: declared.some((type) => type.name === schedule.name && type.schedule),
    })),
    workers: workers.map((worker) => {
      const { silentMs, startedAt, seenAt, ...heartbeat } = worker;
      return {
        ...heartbeat,
        live: isLive(worker),
        startedAt: startedAt.toISOString(),
        seenAt: seenAt.toISOString(),
      };
    }),
  };
}

function figuresOf(tallies: Tally[], now: Date): Omit<JobTypeJson, 'name' | 'served'> {
  const latest = (field: 'lastStartedAt' | 'lastEndedAt' | 'lastErrorAt'): Tally | undefined =>
    tallies.filter((tally) => tally[field]).sort((a, b) => Number(b[field]) - Number(a[field]))[0];
  const counts = countsOf(tallies);
  const waited = oldestWaitingSeconds(tallies, now);
  return {
    state: counts.running > 0 ? 'running' : waited === null ? 'idle' : 'waiting',
    counts,
    runs: sum(tallies, 'attempts'),
    failures: sum(tallies, 'failures'),
    lastStartedAt: latest('lastStartedAt')?.lastStartedAt?.toISOString() ?? null,
    lastEndedAt: latest('lastEndedAt')?.lastEndedAt?.toISOString() ?? null,
    lastErrorCode: latest('lastErrorAt')?.lastErrorCode ?? null,
    oldestWaitingSeconds: waited,
  };
}

/** A delayed run begins to wait when it is due. */
function oldestWaitingSeconds(tallies: Tally[], now: Date): number | null {
  const waits = tallies
    .filter(({ state }) => state === 'queued')
    .map(({ earliestDueAt }) => (now.getTime() - Number(earliestDueAt)) / 1000)
    .filter((seconds) => seconds >= 0);
  return waits.length > 0 ? Math.max(...waits) : null;
}

function countsOf(tallies: Tally[]): Record<RunState, number> {
  const entries = runState.options.map((state) => [
    state,
    sum(
      tallies.filter((tally) => tally.state === state),
      'count',
    ),
  ]);
  return Object.fromEntries(entries) as Record<RunState, number>;
}

function sum(tallies: Tally[], field: 'count' | 'attempts' | 'failures'): number {
  return tallies.reduce((total, tally) => total + tally[field], 0);
}
