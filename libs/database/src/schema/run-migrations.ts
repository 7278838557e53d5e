import { SetupError } from 'keelson/core';
import { type DataSource, type Migration, MigrationExecutor, type QueryRunner } from 'typeorm';
import type { RunSql } from '../../../core/src/internal.js';
import { isMadeFromSql, pendingIn, readHistory } from './history.js';
import { assertOwner } from './ownership.js';
import { nameOf, type Plan } from './plan.js';

type Options = Parameters<DataSource['runMigrations']>[0];

/** Runs the pending migrations and regenerates the triggers. No write by another process goes unlogged meanwhile. */
export async function runMigrations(
  dataSource: DataSource,
  plan: Plan,
  options?: Options,
): Promise<Migration[]> {
  if (options?.fake) return executorOf(dataSource, plan, options).executePendingMigrations();
  const check = async (run: RunSql): Promise<void> => {
    await assertOwner(dataSource, plan, run);
    if (await isMadeFromSql(dataSource, plan, run))
      throw new SetupError(
        "Keelson's tables are in this database, but TypeORM's history lacks their migrations. Migrate it with the pipeline that made them.",
      );
  };

  if (modeOf(dataSource, options) === 'all')
    return locked(dataSource, async (run, runner) => {
      await check(run);
      if ((await pendingIn(dataSource, plan, run)).length > 0) await dropTriggers(plan, run);
      const executed = await executorOf(dataSource, plan, options, runner).executePendingMigrations();
      await createTriggers(plan, run);
      return executed;
    });

  // These migrations commit one by one, so the old triggers must stay until the new ones replace them.
  await locked(dataSource, check);
  const executed = await executorOf(dataSource, plan, options).executePendingMigrations();
  await locked(dataSource, (run) => createTriggers(plan, run));
  return executed;
}

/** For a trial run, inside a transaction that the caller rolls back. */
export async function runWithoutTriggers(
  dataSource: DataSource,
  plan: Plan,
  pending: boolean,
): Promise<void> {
  await locked(dataSource, async (run, runner) => {
    await dropTriggers(plan, run);
    if (pending) await executorOf(dataSource, plan, {}, runner).executePendingMigrations();
  });
}

/** Reverts the last migration, unless that leaves an audited entity with a column that its table lacks. */
export async function revertMigration(dataSource: DataSource, plan: Plan, options?: Options): Promise<void> {
  const query: RunSql = (text, values) => dataSource.query(text, values);
  await assertOwner(dataSource, plan, query);
  const history = await readHistory(dataSource, query);
  // The triggers need Keelson's tables, which are missing or about to go unless an app's migration came after them.
  const needsTriggers = plan.shipped.every((each) => history.slice(0, -1).includes(nameOf(each)));
  if (options?.fake || !needsTriggers) return executorOf(dataSource, plan, options).undoLastMigration();

  await locked(dataSource, async (run, runner) => {
    await dropTriggers(plan, run);
    await executorOf(dataSource, plan, options, runner).undoLastMigration();
    await createTriggers(plan, run).catch((error: unknown) => {
      if (!(error instanceof SetupError)) throw error;
      throw new SetupError(
        `${history.at(-1)} was not reverted. First take its change out of the entities, or else:\n${error.message}`,
      );
    });
  });
}

function modeOf(dataSource: DataSource, options: Options): MigrationExecutor['transaction'] {
  return options?.transaction ?? dataSource.options.migrationsTransactionMode ?? 'all';
}

function executorOf(
  dataSource: DataSource,
  plan: Plan,
  options: Options,
  runner?: QueryRunner,
): MigrationExecutor {
  Object.assign(dataSource, { migrations: [...plan.shipped, ...plan.own] });
  const executor = new MigrationExecutor(dataSource, runner);
  executor.transaction = modeOf(dataSource, options);
  executor.fake = options?.fake ?? false;
  return executor;
}

async function dropTriggers({ generated }: Plan, run: RunSql): Promise<void> {
  for (const schema of generated) await schema.beforeMigrations?.(run);
}

async function createTriggers({ generated }: Plan, run: RunSql): Promise<void> {
  for (const schema of generated) await schema.regenerate(run);
}

/** Runs in one transaction, and one process at a time: several may be deployed at once. */
function locked<Result>(
  dataSource: DataSource,
  work: (run: RunSql, runner?: QueryRunner) => Promise<Result>,
): Promise<Result> {
  return dataSource.transaction('READ COMMITTED', async (manager) => {
    await manager.query(`SELECT pg_advisory_xact_lock(hashtext('keelson.migrate'))`);
    return work((text, values) => manager.query(text, values), manager.queryRunner);
  });
}
