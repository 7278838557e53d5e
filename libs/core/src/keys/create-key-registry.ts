import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateKeyRegistry1799000000210 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE keelson_keys (
        id text PRIMARY KEY,
        added_at timestamptz NOT NULL DEFAULT now()
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keelson_keys');
  }
}
