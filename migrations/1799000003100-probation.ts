import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Probation1799000003100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE employee ADD probation_end_date date');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE employee DROP probation_end_date');
  }
}
