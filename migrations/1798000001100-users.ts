import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Users1798000001100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE app_user (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        display_name text NOT NULL,
        name text NOT NULL UNIQUE,
        email text,
        employee_id uuid UNIQUE REFERENCES employee,
        unmatched text,
        roles text[] NOT NULL DEFAULT '{}',
        provider_roles text[] NOT NULL DEFAULT '{}',
        provider_roles_at timestamptz,
        disabled boolean NOT NULL DEFAULT false,
        issuer text,
        subject text,
        locale text,
        UNIQUE (issuer, subject)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE app_user');
  }
}
