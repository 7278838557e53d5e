import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateSavedViews1798000000035 implements MigrationInterface {
  static readonly shipped = { table: 'keelson_saved_views', as: 'resourcesMigration', from: 'resources' };

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE keelson_saved_views (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        user_id text NOT NULL,
        resource text NOT NULL,
        name text NOT NULL,
        query text NOT NULL,
        columns text[] NOT NULL,
        UNIQUE (user_id, resource, name)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keelson_saved_views');
  }
}
