import type { Migration } from 'keelson/core';
import type { QueryRunner } from 'typeorm';
import { dropJobsSchema, jobsSchema } from '../store/postgres/schema.js';
import { DEFAULT_TABLE_PREFIX } from '../store/postgres/tables.js';

/** The TypeORM migration for the queue's tables. Its name carries the prefix, so each prefix gets its own. */
export function jobsMigration(tablePrefix: string = DEFAULT_TABLE_PREFIX): Migration {
  const argument = tablePrefix === DEFAULT_TABLE_PREFIX ? '' : `'${tablePrefix}'`;
  return class {
    static readonly shipped = {
      table: `${tablePrefix}job_queue`,
      as: `jobsMigration(${argument})`,
      from: 'jobs',
    };
    readonly name = `Create_${tablePrefix}job_tables_1798000000020`;

    async up(runner: QueryRunner): Promise<void> {
      for (const statement of jobsSchema(tablePrefix)) await runner.query(statement);
    }

    async down(runner: QueryRunner): Promise<void> {
      for (const statement of dropJobsSchema(tablePrefix)) await runner.query(statement);
    }
  };
}
