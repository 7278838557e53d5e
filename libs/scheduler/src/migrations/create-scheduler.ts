import type { MigrationInterface, QueryRunner } from 'typeorm';

const runnable = `id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      version integer NOT NULL,
      name text NOT NULL,
      last_result text,
      last_run_at timestamptz,
      updated_at timestamptz NOT NULL,
      updated_by text NOT NULL`;

const automation = `${runnable},
      script_id uuid NOT NULL REFERENCES keelson_scripts,
      enabled boolean NOT NULL DEFAULT true,
      off_reason text,
      run_as_id text NOT NULL,
      run_as text NOT NULL`;

export class CreateScheduler1798000000050 implements MigrationInterface {
  static readonly shipped = { table: 'keelson_scripts', as: 'schedulerMigration', from: 'scheduler' };

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE keelson_scripts (
      ${runnable},
      task text NOT NULL,
      params jsonb NOT NULL DEFAULT '{}',
      attempts integer NOT NULL DEFAULT 1
    )`);
    await runner.query(`CREATE TABLE keelson_schedules (
      ${automation},
      cron text NOT NULL,
      time_zone text NOT NULL DEFAULT 'UTC',
      catch_up boolean NOT NULL DEFAULT false,
      next_run_at timestamptz
    )`);
    await runner.query(`CREATE TABLE keelson_triggers (
      ${automation},
      resource text NOT NULL,
      event text NOT NULL,
      transition text
    )`);
    await runner.query(`CREATE TABLE keelson_script_runs (
      id uuid PRIMARY KEY,
      at timestamptz NOT NULL,
      result text NOT NULL,
      script_id uuid NOT NULL REFERENCES keelson_scripts ON DELETE CASCADE,
      source text NOT NULL,
      schedule_id uuid REFERENCES keelson_schedules ON DELETE SET NULL,
      trigger_id uuid REFERENCES keelson_triggers ON DELETE SET NULL,
      due_at timestamptz,
      event jsonb,
      trigger_chain uuid[],
      run_as_id text NOT NULL,
      run_as text NOT NULL,
      job_id text,
      attempts integer NOT NULL DEFAULT 0,
      request_id text,
      status_code integer,
      duration_ms integer,
      reason text,
      error text
    )`);
    for (const owner of ['script', 'schedule', 'trigger'])
      await runner.query(
        `CREATE INDEX keelson_script_runs_${owner}_idx ON keelson_script_runs (${owner}_id, at)`,
      );
    await runner.query('CREATE TABLE keelson_script_usage (month text PRIMARY KEY, runs integer NOT NULL)');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP TABLE keelson_script_usage, keelson_script_runs, keelson_triggers, keelson_schedules, keelson_scripts',
    );
  }
}
