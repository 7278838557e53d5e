import type { JobStore } from '../job-store.js';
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
} from '../records.js';
import { actsOn, recordAct, rewriteReasons } from './acts.js';
import { add } from './add.js';
import type { Database } from './database.js';
import { exchange } from './exchange.js';
import { prune, tallies } from './history.js';
import { confirm, expireLeases, releaseDueRuns, renew, setBack, succeed } from './leases.js';
import { tablesOf, type Tables } from './tables.js';

const RUN = `id::text, type, state, priority, attempts, max_attempts AS "maxAttempts", error_code AS "errorCode",
  progress, worker, created_at AS "createdAt", due_at AS "dueAt", started_at AS "startedAt", ended_at AS "endedAt"`;

export class PostgresJobStore implements JobStore {
  private readonly tables: Tables;

  constructor(
    private readonly database: Database,
    tablePrefix: string,
  ) {
    this.tables = tablesOf(tablePrefix);
  }

  add(policy: RunPolicy, runs: readonly NewRun[], now: Date): Promise<string[]> {
    return add(this.database, this.tables, policy, runs, now);
  }

  watch(listener: (type: string) => void): () => Promise<void> {
    return this.database.listen(this.tables.channel, listener);
  }

  exchange(succeeded: readonly Lease[], claim: Claim, now: Date): Promise<ClaimedRun[]> {
    return exchange(this.database, this.tables, succeeded, claim, now);
  }

  succeed(run: Renewal, now: Date): Promise<boolean> {
    return succeed(this.database, this.tables, run, now);
  }

  setBack(lease: Lease, setback: Setback, now: Date): Promise<boolean> {
    return setBack(this.database, this.tables, lease, setback, now);
  }

  confirm(run: Renewal, leaseMs: number): Promise<boolean> {
    return confirm(this.database, this.tables, run, leaseMs);
  }

  renew(runs: readonly Renewal[], leaseMs: number): Promise<Lease[]> {
    return renew(this.database, this.tables, runs, leaseMs);
  }

  expireLeases(spared: readonly string[], now: Date): Promise<number | null> {
    return expireLeases(this.database, this.tables, spared, now);
  }

  releaseDue(now: Date): Promise<void> {
    return releaseDueRuns(this.database, this.tables, now);
  }

  act(act: Omit<Act, 'type'>): Promise<Act | null> {
    return recordAct(this.database, this.tables, act);
  }

  acts(runId: string): Promise<Act[]> {
    return actsOn(this.database, this.tables, runId);
  }

  rewriteReasons(rewrite: (reason: string) => string): Promise<void> {
    return rewriteReasons(this.database, this.tables, rewrite);
  }

  async find(id: string): Promise<Run | null> {
    const [run] = await this.database.query<Run>(`SELECT ${RUN} FROM ${this.tables.runs} WHERE id = $1`, [
      id,
    ]);
    return run ?? null;
  }

  list({ state, type, before, limit }: RunFilter): Promise<Run[]> {
    return this.database.query<Run>(
      `SELECT ${RUN} FROM ${this.tables.runs} run
       WHERE ($1::text IS NULL OR state = $1) AND ($2::text IS NULL OR type = $2) AND ($3::bigint IS NULL OR id < $3)
       ORDER BY run.id DESC LIMIT $4`,
      [state, type, before, limit],
    );
  }

  queued(): Promise<(Run & { payload: unknown })[]> {
    return this.database.query(
      `SELECT ${RUN}, payload FROM ${this.tables.runs} run WHERE state = 'queued' ORDER BY run.id`,
    );
  }

  tallies(): Promise<Tally[]> {
    return tallies(this.database, this.tables);
  }

  prune(before: { succeeded: Date; failed: Date }, limit: number): Promise<number> {
    return prune(this.database, this.tables, before, limit);
  }

  async declareSchedule({ name, everyMs, cron, timeZone, nextRunAt }: StoredSchedule): Promise<void> {
    await this.database.query(
      `INSERT INTO ${this.tables.schedules} AS stored (name, every_ms, cron, time_zone, next_run_at)
       VALUES ($1, $2, $3, $4, $5)
       ON CONFLICT (name) DO UPDATE SET every_ms = $2, cron = $3, time_zone = $4, next_run_at = $5
       WHERE (stored.every_ms, stored.cron, stored.time_zone) IS DISTINCT FROM ($2, $3, $4)`,
      [name, everyMs, cron, timeZone, nextRunAt],
    );
  }

  schedules(): Promise<StoredSchedule[]> {
    return this.database.query(
      `SELECT name, every_ms::float8 AS "everyMs", cron, time_zone AS "timeZone", next_run_at AS "nextRunAt"
       FROM ${this.tables.schedules} ORDER BY name`,
    );
  }

  async advanceSchedule(name: string, nextRunAt: Date, now: Date): Promise<boolean> {
    const moved = await this.database.query(
      `UPDATE ${this.tables.schedules} SET next_run_at = $2 WHERE name = $1 AND next_run_at <= $3 RETURNING name`,
      [name, nextRunAt, now],
    );
    return moved.length > 0;
  }

  async beat({ id, types, slots, busy }: Heartbeat): Promise<void> {
    await this.database.query(
      `WITH forgotten AS (DELETE FROM ${this.tables.workers} WHERE seen_at < now() - interval '1 day' AND id <> $1)
       INSERT INTO ${this.tables.workers} (id, types, slots, busy) VALUES ($1, $2, $3, $4)
       ON CONFLICT (id) DO UPDATE SET busy = $4, seen_at = now()`,
      [id, types, slots, busy],
    );
  }

  async signOff(worker: string): Promise<void> {
    await this.database.query(`DELETE FROM ${this.tables.workers} WHERE id = $1`, [worker]);
  }

  workers(): Promise<StoredWorker[]> {
    return this.database.query(
      `SELECT id, types, slots, busy, started_at AS "startedAt", seen_at AS "seenAt",
         extract(epoch FROM clock_timestamp() - seen_at)::float8 * 1000 AS "silentMs"
       FROM ${this.tables.workers} ORDER BY started_at, id`,
    );
  }
}
