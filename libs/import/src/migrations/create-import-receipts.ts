import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateImportReceipts1798000000045 implements MigrationInterface {
  static readonly shipped = { table: 'keelson_import_receipts', as: 'importMigration', from: 'import' };

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE keelson_import_receipts (
        id bytea PRIMARY KEY,
        answer bytea NOT NULL,
        expires_at timestamptz NOT NULL
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keelson_import_receipts');
  }
}
