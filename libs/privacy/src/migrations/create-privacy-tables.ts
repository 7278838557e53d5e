import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreatePrivacyTables1798000000055 implements MigrationInterface {
  static readonly shipped = { table: 'keelson_privacy_holds', as: 'privacyMigration', from: 'privacy' };

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE keelson_privacy_holds (
        model text NOT NULL,
        record text NOT NULL,
        reason text NOT NULL,
        placed_by text NOT NULL,
        placed_at timestamptz NOT NULL,
        PRIMARY KEY (model, record)
      );
      CREATE TABLE keelson_privacy_receipts (
        entry_id bigint PRIMARY KEY,
        model text NOT NULL,
        record text NOT NULL,
        erased_at timestamptz NOT NULL,
        erased_by text NOT NULL,
        items jsonb NOT NULL
      );
      CREATE INDEX keelson_privacy_receipts_person ON keelson_privacy_receipts (model, record);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keelson_privacy_holds, keelson_privacy_receipts');
  }
}
