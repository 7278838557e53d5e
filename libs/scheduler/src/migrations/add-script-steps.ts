import type { MigrationInterface, QueryRunner } from 'typeorm';
import { CreateScheduler1798000000050 } from './create-scheduler.js';

/** An app that lists only this migration gets the current tables from any earlier state. */
export class AddScriptSteps1799000002310 implements MigrationInterface {
  static readonly shipped = { table: 'keelson_trigger_chains', as: 'schedulerMigration', from: 'scheduler' };

  async up(runner: QueryRunner): Promise<void> {
    if (!(await runner.hasTable('keelson_scripts'))) await new CreateScheduler1798000000050().up(runner);
    await runner.query(`ALTER TABLE keelson_scripts
      ADD COLUMN steps jsonb NOT NULL DEFAULT '[]',
      ADD COLUMN secret text`);
    await runner.query('ALTER TABLE keelson_triggers ADD COLUMN fields jsonb');
    await runner.query(`ALTER TABLE keelson_script_runs
      ADD COLUMN cause jsonb,
      ADD COLUMN records jsonb,
      ADD COLUMN steps jsonb NOT NULL DEFAULT '[]',
      ADD COLUMN step integer NOT NULL DEFAULT 0,
      ADD COLUMN item integer NOT NULL DEFAULT 0,
      ADD COLUMN continues_at timestamptz,
      ADD COLUMN outdated boolean NOT NULL DEFAULT false`);
    await runner.query(`CREATE TABLE keelson_trigger_chains (
      request_id text PRIMARY KEY,
      triggers uuid[] NOT NULL,
      at timestamptz NOT NULL DEFAULT now()
    )`);
    await runner.query('CREATE INDEX keelson_trigger_chains_at ON keelson_trigger_chains (at)');
    await runner.query(`CREATE TABLE keelson_script_handled (
      script_id uuid NOT NULL REFERENCES keelson_scripts ON DELETE CASCADE,
      user_id text NOT NULL,
      step integer NOT NULL,
      resource text NOT NULL,
      record text NOT NULL,
      PRIMARY KEY (script_id, user_id, step, resource, record)
    )`);
  }

  /** The other tables stay, since they may be older than this migration. */
  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keelson_script_handled, keelson_trigger_chains');
    await runner.query(`ALTER TABLE keelson_script_runs DROP COLUMN cause, DROP COLUMN records, DROP COLUMN steps,
      DROP COLUMN step, DROP COLUMN item, DROP COLUMN continues_at, DROP COLUMN outdated`);
    await runner.query('ALTER TABLE keelson_triggers DROP COLUMN fields');
    await runner.query('ALTER TABLE keelson_scripts DROP COLUMN steps, DROP COLUMN secret');
  }
}
