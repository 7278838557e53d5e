import type { TypeOrmModuleOptions } from '@nestjs/typeorm';
import { SetupError } from 'keelson/core';
import type pg from 'pg';
import { DataSource, type DataSourceOptions } from 'typeorm';
import { columnParsers, SET_TEXT_FORMATS } from '../../core/src/internal.js';
import type { DatabaseSettings } from './database.options.js';
import { PostgresNamingStrategy } from './naming-strategy.js';

type Options = Extract<DataSourceOptions, { type: 'postgres' }> & { settings: DatabaseSettings };

const CONNECT_TIMEOUT_MS = 5_000;
// The embedded database has one connection, so callers queue behind a long import.
const EMBEDDED_WAIT_MS = 120_000;

export function dataSourceOptions(settings: DatabaseSettings): TypeOrmModuleOptions & Options {
  return {
    type: 'postgres',
    settings,
    entities: settings.entities,
    autoLoadEntities: true,
    manualInitialization: true,
    toRetry: () => false,
    namingStrategy: new PostgresNamingStrategy(),
    // Chooses `gen_random_uuid()`, which is built in. Booting never changes the schema.
    uuidExtension: 'pgcrypto',
    installExtensions: false,
    applicationName: 'keelson',
  };
}

export async function openDataSource(given?: DataSourceOptions): Promise<DataSource> {
  const { settings, ...options } = given as Options;
  if (!settings.connect) return new UnconnectedDataSource(options).describe();
  return settings.url
    ? openServer(options, settings.url, settings.poolSize)
    : openEmbedded(options, settings.dataDir);
}

async function openServer(
  options: Omit<Options, 'settings'>,
  url: string,
  poolSize: number,
): Promise<DataSource> {
  // A statement, since PgBouncer refuses startup options.
  const onConnect = (client: pg.ClientBase): Promise<unknown> => client.query(SET_TEXT_FORMATS);
  const extra = { types: columnParsers, keepAlive: true, onConnect };
  const dataSource = new DataSource({
    ...options,
    url,
    poolSize,
    connectTimeoutMS: CONNECT_TIMEOUT_MS,
    extra,
  });
  try {
    return await dataSource.initialize();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined && !message.includes('timeout')) throw error;
    throw new SetupError(`DATABASE_URL: cannot connect to PostgreSQL: ${message || code}`);
  }
}

async function openEmbedded(options: Omit<Options, 'settings'>, dataDir: string): Promise<DataSource> {
  if (process.env.NODE_ENV === 'production') {
    throw new SetupError('DATABASE_URL: it must name a PostgreSQL server when NODE_ENV is production.');
  }
  const { EmbeddedDatabase } = await import('./embedded/embedded-database.js');
  const database = await EmbeddedDatabase.open(dataDir);
  const dataSource = new DataSource({
    ...options,
    username: 'postgres',
    database: 'postgres',
    poolSize: 1,
    connectTimeoutMS: EMBEDDED_WAIT_MS,
    extra: {
      embedded: true,
      ssl: false,
      types: columnParsers,
      idleTimeoutMillis: 0,
      stream: () => database.socket(),
      // The session outlives a connection, whose successor would find the names of its statements taken.
      onConnect: (client: pg.ClientBase) => client.query('DEALLOCATE ALL'),
    },
  });
  const destroy = dataSource.destroy.bind(dataSource);
  dataSource.destroy = () => destroy().finally(() => database.close());
  try {
    return await dataSource.initialize();
  } catch (error) {
    await database.close();
    throw error;
  }
}

class UnconnectedDataSource extends DataSource {
  async describe(): Promise<this> {
    await this.buildMetadatas();
    return this;
  }
}
