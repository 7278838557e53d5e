import type { QueryRunner } from 'typeorm';

export class AddClaimDetails1800000000001 {
  up = (runner: QueryRunner) =>
    runner.query(`
      CREATE TABLE claim_line (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(), claim_id uuid NOT NULL REFERENCES claim ON DELETE CASCADE,
        position integer NOT NULL, spent_on date NOT NULL, purpose text NOT NULL, amount jsonb NOT NULL
      );
      CREATE INDEX ON claim_line (claim_id);

      CREATE TABLE tag (id uuid PRIMARY KEY DEFAULT gen_random_uuid(), name text NOT NULL UNIQUE);
      CREATE TABLE claim_tag (
        claim_id uuid REFERENCES claim ON DELETE CASCADE ON UPDATE CASCADE,
        tag_id uuid REFERENCES tag ON DELETE CASCADE ON UPDATE CASCADE, PRIMARY KEY (claim_id, tag_id)
      );
      CREATE INDEX ON claim_tag (claim_id);
      CREATE INDEX ON claim_tag (tag_id);

      ALTER TABLE claim ADD receipts jsonb;
    `);
  down = (runner: QueryRunner) =>
    runner.query('DROP TABLE claim_tag, tag, claim_line; ALTER TABLE claim DROP receipts');
}
