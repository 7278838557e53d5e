import type { MigrationInterface, QueryRunner } from 'typeorm';
import { pinSearchPath } from '../../../audit/src/internal.js';

export class CreateFileTables1799000000500 implements MigrationInterface {
  static readonly shipped = { table: 'keelson_file_chunks', as: 'filesMigration', from: 'files' };

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE keelson_file_chunks (
        file uuid,
        index integer,
        bytes bytea NOT NULL,
        PRIMARY KEY (file, index)
      );
      -- Most files are compressed already.
      ALTER TABLE keelson_file_chunks ALTER bytes SET STORAGE EXTERNAL;

      CREATE TABLE keelson_file_keys (
        file uuid PRIMARY KEY,
        key text NOT NULL
      );

      -- Files that no record holds: uploads under way, and those that a store has yet to delete.
      CREATE TABLE keelson_loose_files (
        id uuid PRIMARY KEY,
        delete_after timestamptz NOT NULL
      );

      -- Arguments: the table's file columns.
      CREATE FUNCTION keelson_files_release() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
      BEGIN
        WITH released AS (
          SELECT (jsonb_path_query(to_jsonb(OLD) -> name, '$[*].id') #>> '{}')::uuid AS id FROM unnest(TG_ARGV) AS name
          EXCEPT
          SELECT (jsonb_path_query(to_jsonb(NEW) -> name, '$[*].id') #>> '{}')::uuid FROM unnest(TG_ARGV) AS name
        ), deleted AS (
          DELETE FROM keelson_file_chunks WHERE file = ANY (ARRAY(SELECT id FROM released))
        ), locked_for_good AS (
          DELETE FROM keelson_file_keys WHERE file = ANY (ARRAY(SELECT id FROM released))
        )
        INSERT INTO keelson_loose_files SELECT id, '-infinity' FROM released ON CONFLICT DO NOTHING;
        RETURN NULL;
      END $$;
      REVOKE ALL ON FUNCTION keelson_files_release() FROM PUBLIC;
    `);
    await runner.query(pinSearchPath('keelson_files_release'));
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION keelson_files_release CASCADE');
    await runner.query('DROP TABLE keelson_file_chunks, keelson_file_keys, keelson_loose_files');
  }
}
