export const DEFAULT_TABLE_PREFIX = 'keelson_';

/** Short enough for the longest index name to fit PostgreSQL's 63 bytes, and plain enough to need no quotes. */
export const TABLE_PREFIX = /^([a-z_][a-z0-9_]{0,29})?$/;

export type Tables = Record<
  'queue' | 'history' | 'runs' | 'acts' | 'totals' | 'schedules' | 'workers' | 'exchange' | 'channel',
  string
>;

export function tablesOf(prefix: string): Tables {
  if (!TABLE_PREFIX.test(prefix)) {
    throw new Error(
      `A table prefix is at most 30 lower-case letters, digits and underscores, not "${prefix}".`,
    );
  }
  return {
    queue: `${prefix}job_queue`,
    history: `${prefix}job_history`,
    runs: `${prefix}job_runs`,
    acts: `${prefix}job_acts`,
    totals: `${prefix}job_totals`,
    schedules: `${prefix}job_schedules`,
    workers: `${prefix}job_workers`,
    exchange: `${prefix}job_exchange`,
    channel: `${prefix}jobs`,
  };
}
