import type { MigrationInterface, QueryRunner } from 'typeorm';
import { CreateSavedViews1798000000035 } from './create-saved-views.js';

/** An app with its own pipeline lists only `resourcesMigration`, so this also does the earlier one's work if need be. */
export class CreateImportHistory1799000002100 implements MigrationInterface {
  static readonly shipped = { table: 'keelson_imports', as: 'resourcesMigration', from: 'resources' };

  async up(runner: QueryRunner): Promise<void> {
    if (!(await runner.hasTable('keelson_saved_views'))) await new CreateSavedViews1798000000035().up(runner);
    await runner.query(`
      CREATE TABLE keelson_imports (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        kind text NOT NULL,
        resource text NOT NULL,
        at timestamptz NOT NULL,
        user_id text NOT NULL,
        user_name text NOT NULL,
        file_name text,
        counts jsonb NOT NULL,
        digested_columns text[] NOT NULL,
        derived_digests bigint[] NOT NULL DEFAULT '{}',
        waiting jsonb NOT NULL,
        can_undo boolean NOT NULL DEFAULT true,
        undone_at timestamptz,
        undone_by text
      );
      CREATE INDEX ON keelson_imports (at) WHERE can_undo;

      -- It has no foreign key, whose check would cost an import more than the insert does.
      CREATE TABLE keelson_import_records (
        import_id bigint NOT NULL,
        record text NOT NULL,
        created boolean NOT NULL,
        erased boolean NOT NULL DEFAULT false,
        digest bigint,
        effective_on date,
        version bigint,
        difference text
      );
      CREATE INDEX ON keelson_import_records (import_id)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keelson_import_records, keelson_imports');
  }
}
