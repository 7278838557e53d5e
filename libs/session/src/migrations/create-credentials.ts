import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateCredentials1798000000010 implements MigrationInterface {
  static readonly shipped = { table: 'keelson_credential', as: 'sessionMigration', from: 'session' };

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE keelson_credential (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        kind text NOT NULL CHECK (kind IN ('session', 'personal', 'agent')),
        method text NOT NULL,
        secret_hash bytea NOT NULL UNIQUE,
        user_id text NOT NULL,
        name text,
        address text,
        user_agent text,
        created_at timestamptz NOT NULL,
        authenticated_at timestamptz,
        used_at timestamptz,
        expires_at timestamptz NOT NULL,
        ended boolean NOT NULL DEFAULT false
      );
      CREATE INDEX keelson_credential_user ON keelson_credential (user_id);
      CREATE INDEX keelson_credential_expiry ON keelson_credential (expires_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keelson_credential');
  }
}
