import type { MigrationInterface, QueryRunner } from 'typeorm';

export class OfficeLimits1799000003000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE app_user ADD offices uuid[] NOT NULL DEFAULT '{}'`);
  }

  async down(runner: QueryRunner): Promise<void> {
    // Without the column, a limited user would reach everyone.
    await runner.query(`UPDATE app_user SET disabled = true WHERE offices <> '{}'`);
    await runner.query('ALTER TABLE app_user DROP offices');
  }
}
