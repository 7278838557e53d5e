import type { MigrationInterface, QueryRunner } from 'typeorm';
import { pinSearchPath } from '../../../audit/src/internal.js';

const FUNCTION = 'keelson_privacy_keep_ciphertext';

export class KeepFormerCiphertexts1799000000410 implements MigrationInterface {
  // The boot looks this name up among the tables and indexes.
  static readonly shipped = {
    table: 'keelson_privacy_former_ciphertexts',
    as: 'privacyMigrations',
    from: 'privacy',
  };

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE keelson_privacy_former_values ADD ciphertext text, ALTER salt DROP NOT NULL, ALTER digest DROP NOT NULL;
      CREATE INDEX keelson_privacy_former_ciphertexts ON keelson_privacy_former_values (model) WHERE ciphertext IS NOT NULL;

      -- Arguments: the model, its key column, the field, and the field's column.
      CREATE FUNCTION ${FUNCTION}() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
      DECLARE old_row jsonb := to_jsonb(OLD);
      BEGIN
        INSERT INTO keelson_privacy_former_values (model, record, field, ciphertext)
        VALUES (TG_ARGV[0], old_row ->> TG_ARGV[1], TG_ARGV[2], old_row ->> TG_ARGV[3]);
        RETURN NULL;
      END $$;
    `);
    await runner.query(pinSearchPath(FUNCTION));
    await runner.query(`REVOKE ALL ON FUNCTION ${FUNCTION}() FROM PUBLIC`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION ${FUNCTION} CASCADE;
      DELETE FROM keelson_privacy_former_values WHERE ciphertext IS NOT NULL;
      ALTER TABLE keelson_privacy_former_values DROP ciphertext, ALTER salt SET NOT NULL, ALTER digest SET NOT NULL`);
  }
}
