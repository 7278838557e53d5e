import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Contributes, Extensions, Migration, serviceActor, UnitOfWork } from 'keelson/core';
import { DataSource, type MigrationInterface } from 'typeorm';
import {
  CommandGuard,
  Contribution,
  type EncryptionChange,
  encryptionChanges,
  GeneratedSchema,
  installedCipherColumns,
  isKeelsonModule,
  type RunSql,
} from '../../../core/src/internal.js';
import { isMadeFromSql, pendingIn, readHistory } from './history.js';
import { assertOwner } from './ownership.js';
import { nameOf, type Plan, planOf, timestampOf } from './plan.js';
import { runMigrations, runWithoutTriggers } from './run-migrations.js';

export interface Statement {
  readonly query: string;
  readonly parameters?: unknown[];
}

export interface Changes {
  readonly up: readonly Statement[];
  readonly down: readonly Statement[];
}

/** The schema of a Nest app: the migrations of its data source and its modules, and the generated triggers. */
@Injectable()
@Contributes(CommandGuard)
export class AppSchema implements CommandGuard {
  private readonly run: RunSql = (text, values) => this.dataSource.query(text, values);

  constructor(
    private readonly dataSource: DataSource,
    private readonly extensions: Extensions,
    private readonly discovery: DiscoveryService,
    private readonly unit: UnitOfWork,
  ) {}

  async beforeCommand(): Promise<void> {
    if (this.dataSource.isInitialized) await this.assertOwner();
  }

  assertOwner(): Promise<void> {
    return assertOwner(this.dataSource, this.plan, this.run);
  }

  async migrate(): Promise<string[]> {
    return (await runMigrations(this.dataSource, this.plan)).map(({ name }) => name);
  }

  /** The names of the migrations that have not run. */
  async pending(): Promise<string[]> {
    return (await pendingIn(this.dataSource, this.plan, this.run)).map(nameOf);
  }

  /** Like `pending`, but without Keelson's migrations if another pipeline runs those as SQL. */
  async outstanding(): Promise<string[]> {
    const { plan } = this;
    const shipped = (await isMadeFromSql(this.dataSource, plan, this.run)) ? [] : plan.shipped;
    return (await pendingIn(this.dataSource, { ...plan, shipped }, this.run)).map(nameOf);
  }

  /** Whether the app's own migrations are known only to another data source, such as that of TypeORM's command line. */
  async hasUnlistedMigrations(): Promise<boolean> {
    const { shipped, own } = this.plan;
    const known = shipped.map(nameOf);
    const history = await readHistory(this.dataSource, this.run);
    return own.length === 0 && history.some((name) => !known.includes(name));
  }

  /** TypeORM runs migrations in the order of their timestamps, so a new one needs a later timestamp than this. */
  get latestTimestamp(): number {
    const { shipped, own } = this.plan;
    return Math.max(...[...shipped, ...own].map(timestampOf));
  }

  /** The statements that would make the tables match the app's entities, and those that undo them. */
  async changes(): Promise<Changes> {
    // Keelson's tables follow its migrations, whatever names the app's naming strategy would give their constraints.
    for (const entity of this.dataSource.entityMetadatas)
      if (entity.tableName.startsWith('keelson_')) entity.synchronize = false;
    const { upQueries, downQueries } = await this.dataSource.driver.createSchemaBuilder().log();
    return { up: upQueries, down: downQueries.toReversed() };
  }

  /**
   * The changes that would remain after the pending migrations, which it runs and rolls back. `migrate` cannot go
   * first: it refuses while an audited column lacks its migration.
   */
  changesAfterPending(): Promise<Changes & { encryption: EncryptionChange[] }> {
    // The schema builder takes no query runner, but inside a unit every runner joins the unit's transaction.
    return this.unit.run({ actor: serviceActor('migration') }, async () => {
      await this.run('SAVEPOINT pending');
      const installed = await installedCipherColumns(this.run);
      // The triggers go in any case, since they keep a column's type from being changed.
      await runWithoutTriggers(this.dataSource, this.plan, (await this.outstanding()).length > 0);
      const encryption = await encryptionChanges(this.dataSource, this.run, installed);
      const changes = { ...(await this.changes()), encryption };
      await this.run('ROLLBACK TO pending');
      return changes;
    });
  }

  /** One sentence for each difference between the triggers and the entities. */
  async drift(): Promise<string[]> {
    const drifts: string[] = [];
    for (const generated of this.plan.generated) drifts.push(...(await generated.drift()));
    return drifts;
  }

  private get plan(): Plan {
    const fromKeelson = this.discovery
      .getProviders()
      .filter(({ host, instance }) => isKeelsonModule(host?.metatype) && instance instanceof Contribution)
      .flatMap(({ instance }) => (instance.point === Migration ? (instance.values as Migration[]) : []));
    const build = (migration: Migration): MigrationInterface => new migration();
    return planOf(
      fromKeelson.map(build),
      [...this.dataSource.migrations, ...this.extensions.all(Migration).map(build)],
      this.extensions.all(GeneratedSchema),
    );
  }
}
