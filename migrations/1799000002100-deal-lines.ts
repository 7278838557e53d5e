import type { MigrationInterface, QueryRunner } from 'typeorm';

export class DealLines1799000002100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE deal_line (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        deal_id uuid NOT NULL REFERENCES deal ON DELETE CASCADE,
        position integer NOT NULL,
        description text NOT NULL,
        quantity numeric(10, 2) NOT NULL DEFAULT '1',
        unit_price jsonb NOT NULL
      );
      CREATE INDEX ON deal_line (deal_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE deal_line');
  }
}
