import { folded, sql } from 'keelson/core';
import type { MigrationInterface, QueryRunner } from 'typeorm';

const REINDEX_EMAIL = `DROP INDEX employee_lower_email;
  CREATE INDEX employee_lower_email ON employee (lower(email COLLATE "C"))`;

export class EmployeeIndexes1799000003500 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    const department = folded(sql`department`).compile().text;
    await runner.query(`CREATE INDEX employee_folded_department ON employee (${department}, id)`);
    // PostgreSQL ignores the statistics of a partial index. It took each address for a common one, and scanned for it.
    await runner.query(REINDEX_EMAIL);
    await runner.query('ANALYZE employee');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX employee_folded_department');
    await runner.query(`${REINDEX_EMAIL} WHERE email IS NOT NULL`);
  }
}
