import type {
  Act,
  Claim,
  ClaimedRun,
  Heartbeat,
  Lease,
  NewRun,
  Renewal,
  Run,
  RunFilter,
  RunPolicy,
  Setback,
  StoredSchedule,
  StoredWorker,
  Tally,
} from './records.js';

/** The error code of an attempt whose worker fell silent. */
export const LEASE_EXPIRED = 'lease_expired';

/**
 * Where runs, schedules and heartbeats are kept.
 *
 * A write made inside a unit of work takes effect only if that unit commits. Due times follow the `now` that
 * the caller passes; leases and heartbeats follow the store's own clock, which all workers share.
 */
export interface JobStore {
  /** Answers the ids in order. A run whose dedupe key is taken is not added, and answers the holder's id. */
  add(policy: RunPolicy, runs: readonly NewRun[], now: Date): Promise<string[]>;
  /** Calls back with a type's name when it gains runs, until the answer is called. This only adds speed. */
  watch(listener: (type: string) => void): () => Promise<void>;

  /** Records successes and takes new runs in one step: highest priority first, then longest due. */
  exchange(succeeded: readonly Lease[], claim: Claim, now: Date): Promise<ClaimedRun[]>;
  /** Like `setBack` and `confirm`, this answers false and changes nothing if the lease was lost. */
  succeed(run: Renewal, now: Date): Promise<boolean>;
  setBack(lease: Lease, setback: Setback, now: Date): Promise<boolean>;
  /** Renews one lease inside the handler's unit of work, so that it cannot be lost before that unit commits. */
  confirm(run: Renewal, leaseMs: number): Promise<boolean>;
  /** Extends leases and records progress. Answers the leases that were lost. */
  renew(runs: readonly Renewal[], leaseMs: number): Promise<Lease[]>;
  /**
   * Ends the attempts whose leases ran out, except `spared`. Answers the milliseconds until the first of the other
   * leases runs out, or null if there is none. A worker asks again only then, so this may be slow.
   */
  expireLeases(spared: readonly string[], now: Date): Promise<number | null>;
  /** Opens the waiting runs that are due to claims. */
  releaseDue(now: Date): Promise<void>;

  /** Retries a `failed` or `needs_review` run or cancels a `queued` one. Else answers null and records nothing. */
  act(act: Omit<Act, 'type'>): Promise<Act | null>;
  acts(runId: string): Promise<Act[]>;
  /** Passes every act's reason through `rewrite`, for erasure, and stores those that it changes. */
  rewriteReasons(rewrite: (reason: string) => string): Promise<void>;
  find(id: string): Promise<Run | null>;
  /** Newest first. */
  list(filter: RunFilter): Promise<Run[]>;
  /** For tests: nothing that people see shows a payload. Oldest first. */
  queued(): Promise<(Run & { payload: unknown })[]>;
  tallies(): Promise<Tally[]>;
  /** Deletes up to `limit` runs that ended before their cut-off, and answers how many. */
  prune(before: { succeeded: Date; failed: Date }, limit: number): Promise<number>;

  /** Stores a schedule. One that is stored with the same rule keeps its next time. */
  declareSchedule(schedule: StoredSchedule): Promise<void>;
  schedules(): Promise<StoredSchedule[]>;
  /** Moves a due schedule on. Of several callers, one gets true. */
  advanceSchedule(name: string, nextRunAt: Date, now: Date): Promise<boolean>;

  /** Also forgets workers that have been silent for a day. */
  beat(heartbeat: Heartbeat): Promise<void>;
  signOff(worker: string): Promise<void>;
  workers(): Promise<StoredWorker[]>;
}

export const JobStore = Symbol('JobStore');
