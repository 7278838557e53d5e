import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateCustomFields1799000002600 implements MigrationInterface {
  static readonly shipped = {
    table: 'keelson_custom_fields',
    as: 'customFieldsMigration',
    from: 'resources',
  };

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE keelson_custom_fields (
        id serial PRIMARY KEY,
        version integer NOT NULL DEFAULT 1,
        resource text NOT NULL,
        model text NOT NULL,
        label text NOT NULL,
        name text NOT NULL,
        type text NOT NULL,
        choices jsonb,
        required boolean NOT NULL DEFAULT false,
        personal boolean NOT NULL DEFAULT true,
        mask text,
        permission text,
        archived boolean NOT NULL DEFAULT false,
        UNIQUE (model, name)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keelson_custom_fields');
  }
}
