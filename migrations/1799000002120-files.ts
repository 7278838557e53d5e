import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Files1799000002120 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE employee ADD documents jsonb');
    await runner.query('ALTER TABLE leave_request ADD certificates jsonb');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE employee DROP documents');
    await runner.query('ALTER TABLE leave_request DROP certificates');
  }
}
