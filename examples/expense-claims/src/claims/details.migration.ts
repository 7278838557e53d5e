import type { QueryRunner } from 'typeorm';

export class AddClaimDetails1800000000001 {
  up = (runner: QueryRunner) =>
    runner.query(`
      CREATE TABLE claim_line (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(), claim_id uuid NOT NULL REFERENCES claim ON DELETE CASCADE,
        position integer NOT NULL, spent_on date NOT NULL, purpose text NOT NULL, amount jsonb NOT NULL
      );
      CREATE INDEX ON claim_line (claim_id);
    `);
  down = (runner: QueryRunner) => runner.query('DROP TABLE claim_line');
}
