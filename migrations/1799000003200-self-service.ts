import { decryptColumn, encryptColumn } from 'keelson/core';
import type { MigrationInterface, QueryRunner } from 'typeorm';

const table = 'change_request';
const salary = { table, column: 'salary', mask: 'full' } as const;
const added = [
  { table, column: 'iban', mask: 'last4' },
  { table, column: 'national_id', mask: 'last4' },
  { table, column: 'private_email', mask: 'email' },
] as const;

export class SelfService1799000003200 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const { column } of added) await runner.query(`ALTER TABLE ${table} ADD ${column} text`);
    for (const column of [salary, ...added]) await encryptColumn(runner, column);
  }

  async down(runner: QueryRunner): Promise<void> {
    await decryptColumn(runner, salary, 'jsonb');
    for (const { column } of added) await runner.query(`ALTER TABLE ${table} DROP ${column} CASCADE`);
  }
}
