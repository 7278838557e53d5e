import type { MigrationInterface, QueryRunner } from 'typeorm';

const tables = ['employee', 'company', 'contact'];

export class CustomValues1799000002610 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const table of tables)
      await runner.query(`ALTER TABLE ${table} ADD COLUMN custom jsonb NOT NULL DEFAULT '{}'`);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of tables) await runner.query(`ALTER TABLE ${table} DROP COLUMN custom`);
  }
}
