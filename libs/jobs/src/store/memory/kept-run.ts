import type { Run, RunPolicy, Tally } from '../records.js';

/** A run as the memory store keeps it: the columns of the PostgreSQL table. */
export interface KeptRun extends Run, RunPolicy {
  payload: string;
  dedupeKey: string | null;
  lease: { token: string; until: number } | null;
}

export function viewOf(run: KeptRun): Run {
  const { payload, dedupeKey, lease, repeatable, exclusive, ...view } = run;
  return view;
}

export function inClaimOrder(a: KeptRun, b: KeptRun): number {
  return b.priority - a.priority || a.dueAt.getTime() - b.dueAt.getTime() || Number(a.id) - Number(b.id);
}

const later = (a: Date | null, b: Date | null) => (a && b ? (a > b ? a : b) : (a ?? b));

/** Counts a run into the tally of its type and the given state. */
export function countInto(tallies: Map<string, Tally>, state: Tally['state'], run: KeptRun): void {
  const key = `${run.type} ${state}`;
  const sum = tallies.get(key);
  const lastErrorAt = later(sum?.lastErrorAt ?? null, run.errorCode ? run.endedAt : null);
  const unfailed = run.state === 'running' || run.state === 'succeeded' ? 1 : 0;
  const earliestDueAt = sum?.earliestDueAt && sum.earliestDueAt < run.dueAt ? sum.earliestDueAt : run.dueAt;
  tallies.set(key, {
    type: run.type,
    state,
    count: (sum?.count ?? 0) + 1,
    attempts: (sum?.attempts ?? 0) + run.attempts,
    failures: (sum?.failures ?? 0) + run.attempts - unfailed,
    lastStartedAt: later(sum?.lastStartedAt ?? null, run.startedAt),
    lastEndedAt: later(sum?.lastEndedAt ?? null, run.state === 'cancelled' ? null : run.endedAt),
    lastErrorAt,
    lastErrorCode:
      run.errorCode && lastErrorAt === run.endedAt ? run.errorCode : (sum?.lastErrorCode ?? null),
    earliestDueAt: state && earliestDueAt,
  });
}
