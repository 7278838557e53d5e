import { decryptColumn, encryptColumn } from 'keelson/core';
import type { MigrationInterface, QueryRunner } from 'typeorm';

const identifiers = [
  { table: 'employee', column: 'national_id', mask: 'last4', lookup: true },
  { table: 'employee', column: 'private_email', mask: 'email', lookup: true },
  { table: 'employee', column: 'iban', mask: 'last4', lookup: true },
  { table: 'contact', column: 'email', mask: 'email', lookup: true },
  { table: 'contact', column: 'phone', mask: 'last4', lookup: true },
] as const;

const texts = [
  { table: 'employee', column: 'notes', mask: 'full' },
  { table: 'hr_case', column: 'details' },
  { table: 'leave_request', column: 'note' },
] as const;

export class EncryptedColumns1799000002500 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const column of [...identifiers, ...texts]) await encryptColumn(runner, column);
    for (const { table, column } of identifiers)
      await runner.query(`CREATE INDEX ${table}_${column}_idx ON ${table} (${column})`);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const { table, column } of identifiers) await runner.query(`DROP INDEX ${table}_${column}_idx`);
    for (const column of [...identifiers, ...texts]) await decryptColumn(runner, column);
  }
}
