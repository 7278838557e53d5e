import type { QueryRunner } from 'typeorm';

export class CreateClaims1800000000000 {
  up = (runner: QueryRunner) =>
    runner.query(`CREATE TABLE claim (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(), version integer NOT NULL,
      reference text NOT NULL UNIQUE, amount jsonb NOT NULL, iban text NOT NULL,
      owner text NOT NULL, manager text NOT NULL, state text NOT NULL DEFAULT 'draft'
    )`);
  down = (runner: QueryRunner) => runner.query('DROP TABLE claim');
}
