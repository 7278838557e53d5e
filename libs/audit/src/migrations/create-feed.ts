import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Only an app with a consumer needs this table, so the feed checks for it at boot, and not the table check. */
export class CreateFeed1799000002300 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE keelson_feed_consumers (
      name text PRIMARY KEY,
      position bigint NOT NULL,
      starts_after bigint NOT NULL,
      lease uuid,
      lease_until timestamptz,
      failures integer NOT NULL DEFAULT 0,
      error_code text,
      retry_at timestamptz
    )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keelson_feed_consumers');
  }
}
