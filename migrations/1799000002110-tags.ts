import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Tags1799000002110 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE tag (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        name text NOT NULL UNIQUE
      );

      CREATE TABLE company_tag (
        company_id uuid REFERENCES company ON DELETE CASCADE ON UPDATE CASCADE,
        tag_id uuid REFERENCES tag ON DELETE CASCADE ON UPDATE CASCADE,
        PRIMARY KEY (company_id, tag_id)
      );
      CREATE INDEX ON company_tag (company_id);
      CREATE INDEX ON company_tag (tag_id);

      CREATE TABLE contact_tag (
        contact_id uuid REFERENCES contact ON DELETE CASCADE ON UPDATE CASCADE,
        tag_id uuid REFERENCES tag ON DELETE CASCADE ON UPDATE CASCADE,
        PRIMARY KEY (contact_id, tag_id)
      );
      CREATE INDEX ON contact_tag (contact_id);
      CREATE INDEX ON contact_tag (tag_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE contact_tag, company_tag, tag');
  }
}
