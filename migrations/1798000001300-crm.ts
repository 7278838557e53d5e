import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Crm1798000001300 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE company (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        name text NOT NULL UNIQUE,
        industry text,
        city text,
        country text,
        postal_code text,
        customer_since date,
        headcount integer,
        revenue jsonb,
        notes text
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE company');
  }
}
