import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ReleasedBookings1799000003600 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE leave_request ADD released boolean NOT NULL DEFAULT false');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE leave_request DROP released');
  }
}
