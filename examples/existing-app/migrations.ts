import { auditMigration, auditSchema } from 'keelson/audit';
import { jobsMigration } from 'keelson/jobs';
import { type DataSource, MigrationExecutor, type MigrationInterface, type QueryRunner } from 'typeorm';

export class Initial1500000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE customers (
      id serial PRIMARY KEY, "fullName" varchar NOT NULL, iban varchar NOT NULL, "deletedAt" timestamp
    )`);
    await runner.query('CREATE TABLE notes (id serial PRIMARY KEY, text varchar NOT NULL)');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE customers, notes');
  }
}

// #region migrations
export const migrations = [Initial1500000000000, auditMigration, jobsMigration()];
// #endregion

// #region migrate
export function migrate(dataSource: DataSource): Promise<void> {
  return dataSource.transaction(async (manager) => {
    const { up, down } = auditSchema.triggers(dataSource);
    for (const statement of down) await manager.query(statement);
    await new MigrationExecutor(dataSource, manager.queryRunner).executePendingMigrations();
    for (const statement of up) await manager.query(statement);
  });
}
// #endregion

// #region drift
export async function assertNoDrift(dataSource: DataSource): Promise<void> {
  const drifts = await auditSchema.drift(dataSource);
  if (drifts.length > 0)
    throw new Error(drifts.map(({ model, message }) => `${model}: ${message}`).join('\n'));
}
// #endregion
