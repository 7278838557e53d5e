import { exchangeFunction } from './exchange.js';
import { DEFAULT_TABLE_PREFIX, tablesOf } from './tables.js';

/** The queue's DDL, for teams that migrate with their own tool. Every statement can run twice. */
export function jobsSchema(tablePrefix: string = DEFAULT_TABLE_PREFIX): string[] {
  const tables = tablesOf(tablePrefix);
  const { runs, acts, totals, schedules, workers } = tables;
  return [
    // `released` is true from the moment a run may be claimed until its attempt ends. Delayed runs stay out of
    // the claim's index until then, so a claim costs the same however many of them wait.
    // A queue churns, so vacuum starts after a fixed number of dead rows rather than a share of the table.
    `CREATE TABLE IF NOT EXISTS ${runs} (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      created_at timestamptz NOT NULL,
      due_at timestamptz NOT NULL,
      started_at timestamptz,
      ended_at timestamptz,
      lease_until timestamptz,
      lease uuid,
      priority integer NOT NULL,
      attempts integer NOT NULL DEFAULT 0,
      max_attempts integer NOT NULL,
      released boolean NOT NULL,
      repeatable boolean NOT NULL,
      exclusive boolean NOT NULL,
      type text COLLATE "C" NOT NULL,
      state text NOT NULL DEFAULT 'queued',
      dedupe_key text,
      worker text,
      error_code text,
      progress jsonb,
      payload json NOT NULL
    ) WITH (
      autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000,
      autovacuum_vacuum_cost_delay = 1, vacuum_index_cleanup = on
    )`,
    `CREATE INDEX IF NOT EXISTS ${runs}_claimable ON ${runs} (type, priority DESC, due_at, id)
      WHERE state = 'queued' AND released`,
    `CREATE INDEX IF NOT EXISTS ${runs}_held_back ON ${runs} (due_at) WHERE state = 'queued' AND NOT released`,
    `CREATE INDEX IF NOT EXISTS ${runs}_leased ON ${runs} (lease_until) WHERE state = 'running'`,
    `CREATE INDEX IF NOT EXISTS ${runs}_finished ON ${runs} (ended_at) WHERE state NOT IN ('queued', 'running')`,
    `CREATE UNIQUE INDEX IF NOT EXISTS ${runs}_dedupe ON ${runs} (type, dedupe_key) WHERE dedupe_key IS NOT NULL`,
    `CREATE UNIQUE INDEX IF NOT EXISTS ${runs}_exclusive ON ${runs} (type) WHERE exclusive AND released`,
    exchangeFunction(tables),

    `CREATE TABLE IF NOT EXISTS ${acts} (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      run_id bigint NOT NULL,
      type text NOT NULL,
      act text NOT NULL,
      actor text NOT NULL,
      reason text NOT NULL,
      at timestamptz NOT NULL
    )`,
    `CREATE INDEX IF NOT EXISTS ${acts}_run ON ${acts} (run_id)`,

    // What deleted runs added up to. Counting here as runs end would make every worker queue for one row.
    `CREATE TABLE IF NOT EXISTS ${totals} (
      type text COLLATE "C" PRIMARY KEY,
      count bigint NOT NULL,
      attempts bigint NOT NULL,
      failures bigint NOT NULL,
      last_started_at timestamptz,
      last_ended_at timestamptz,
      last_error_at timestamptz,
      last_error_code text
    )`,

    `CREATE TABLE IF NOT EXISTS ${schedules} (
      name text PRIMARY KEY,
      every_ms bigint,
      cron text,
      time_zone text,
      next_run_at timestamptz
    )`,

    `CREATE TABLE IF NOT EXISTS ${workers} (
      id text PRIMARY KEY,
      types text[] NOT NULL,
      slots integer NOT NULL,
      busy integer NOT NULL,
      started_at timestamptz NOT NULL DEFAULT now(),
      seen_at timestamptz NOT NULL DEFAULT now()
    )`,
  ];
}

export function dropJobsSchema(tablePrefix: string): string[] {
  const { runs, acts, totals, schedules, workers, exchange } = tablesOf(tablePrefix);
  return [`DROP FUNCTION ${exchange}`, `DROP TABLE ${runs}, ${acts}, ${totals}, ${schedules}, ${workers}`];
}
