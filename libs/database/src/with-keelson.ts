import type { ModuleMetadata } from '@nestjs/common';
import { KeelsonModule, Migration, SetupError } from 'keelson/core';
import type { DataSource } from 'typeorm';
import { encryptedColumnsIn, GeneratedSchema, giveSecrets, Secrets } from '../../core/src/internal.js';
import { contributedBy, keelsonOptionsIn } from './schema/contributed-by.js';
import { type Plan, planOf } from './schema/plan.js';
import { revertMigration, runMigrations } from './schema/run-migrations.js';

/**
 * Makes a data source's migrations include those of Keelson's modules, and renew their triggers. Pass a module's
 * class, its `forRoot(options)` if the options shape the schema, or a module of yours that imports them.
 */
export function withKeelson(
  dataSource: DataSource,
  modules: NonNullable<ModuleMetadata['imports']>,
): DataSource {
  if (dataSource.isInitialized)
    throw new SetupError('withKeelson: pass the data source before it is initialized.');
  const all = [...modules, KeelsonModule];
  const plan = async (): Promise<Plan> =>
    planOf(
      (await contributedBy(all, Migration, dataSource)).map((migration) => new migration()),
      dataSource.migrations,
      await contributedBy(all, GeneratedSchema, dataSource),
    );

  const initialize = dataSource.initialize.bind(dataSource);
  dataSource.initialize = async () => {
    await initialize();
    const options = encryptedColumnsIn(dataSource).length > 0 && (await keelsonOptionsIn(modules));
    if (options) giveSecrets(dataSource, await Secrets.load(options));
    // TypeORM's "migration:show" reads this list.
    const { shipped, own } = await plan();
    return Object.assign(dataSource, { migrations: [...shipped, ...own] });
  };
  dataSource.runMigrations = async (options) => runMigrations(dataSource, await plan(), options);
  dataSource.undoLastMigration = async (options) => revertMigration(dataSource, await plan(), options);
  return dataSource;
}
