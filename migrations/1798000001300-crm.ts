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

      CREATE TABLE contact (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        name text NOT NULL,
        company_id uuid REFERENCES company,
        email text,
        phone text,
        owner_id uuid NOT NULL REFERENCES app_user
      );
      CREATE INDEX ON contact (name, id);
      CREATE INDEX ON contact (company_id);
      CREATE INDEX ON contact (owner_id);

      CREATE TABLE deal (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        title text NOT NULL,
        company_id uuid NOT NULL REFERENCES company,
        stage text NOT NULL DEFAULT 'lead',
        amount jsonb NOT NULL,
        discount numeric(5, 2) NOT NULL DEFAULT '0',
        net_amount jsonb NOT NULL,
        close_date date,
        owner_id uuid NOT NULL REFERENCES app_user,
        contact_id uuid REFERENCES contact ON DELETE SET NULL
      );
      CREATE INDEX ON deal (stage, close_date);
      CREATE INDEX ON deal (company_id);
      CREATE INDEX ON deal (owner_id);
      CREATE INDEX ON deal (contact_id);

      CREATE TABLE activity (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        subject text NOT NULL,
        kind text NOT NULL DEFAULT 'note',
        details text,
        due_date date,
        done boolean NOT NULL DEFAULT false,
        owner_id uuid NOT NULL REFERENCES app_user,
        created_at timestamptz NOT NULL DEFAULT now(),
        company_id uuid REFERENCES company,
        contact_id uuid REFERENCES contact ON DELETE CASCADE,
        deal_id uuid REFERENCES deal ON DELETE SET NULL
      );
      CREATE INDEX ON activity (owner_id);
      CREATE INDEX ON activity (created_at);
      CREATE INDEX ON activity (company_id);
      CREATE INDEX ON activity (contact_id);
      CREATE INDEX ON activity (deal_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE activity, deal, contact, company');
  }
}
