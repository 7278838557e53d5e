import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateIdempotencyKeys1799000000200 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE keelson_idempotency_keys (
        id bytea PRIMARY KEY,
        request bytea,
        response bytea,
        shown jsonb,
        expires_at timestamptz NOT NULL
      )`);
    await runner.query('CREATE INDEX ON keelson_idempotency_keys (expires_at)');
    // Imports kept their results in a table of their own, which processes of that version may still be using.
    await runner.query(`
      DO $$ BEGIN
        IF to_regclass('keelson_import_receipts') IS NOT NULL THEN
          INSERT INTO keelson_idempotency_keys (id, response, shown, expires_at)
          SELECT id, answer, '{"reads": [], "inScope": {}}', expires_at FROM keelson_import_receipts;
        END IF;
      END $$`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keelson_idempotency_keys');
  }
}
