import { folded, sql } from 'keelson/core';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class DepartmentIndex1799000003500 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    const department = folded(sql`department`).compile().text;
    await runner.query(`CREATE INDEX employee_folded_department ON employee (${department}, id)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX employee_folded_department');
  }
}
