import { encryptColumn } from 'keelson/core';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class PayrollHandovers1799000003210 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE payroll_handover (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        office_id uuid NOT NULL REFERENCES office,
        month text NOT NULL,
        closed_by_id uuid NOT NULL REFERENCES app_user,
        closed_at timestamptz NOT NULL,
        downloaded_at timestamptz,
        UNIQUE (office_id, month)
      );
      CREATE TABLE payroll_entry (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        handover_id uuid NOT NULL REFERENCES payroll_handover ON DELETE CASCADE,
        employee_id uuid NOT NULL REFERENCES employee,
        content text NOT NULL,
        UNIQUE (handover_id, employee_id)
      );
      CREATE INDEX ON payroll_entry (employee_id);
    `);
    await encryptColumn(runner, { table: 'payroll_entry', column: 'content' });
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE payroll_entry, payroll_handover');
  }
}
