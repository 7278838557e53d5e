import { type INestApplication, Module, type ModuleMetadata } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Clock } from 'keelson/core';
import { DatabaseModule, Migrator } from 'keelson/database';
import { MovableClock } from './movable-clock.js';
import { createTestDatabase, type TestDatabaseOptions } from './test-database.js';

export interface RunningApp {
  readonly nest: INestApplication;
  /** On a free loopback port. */
  readonly url: string;
  /** The app's `Clock` reads it. */
  readonly clock: MovableClock;
  /** Closes the app and drops its database. */
  stop(): Promise<void>;
}

/** Starts modules on a migrated database of their own. Leave `DatabaseModule` out: it is added. */
export async function startTestApp(
  { imports = [], ...metadata }: ModuleMetadata,
  databaseOptions?: TestDatabaseOptions,
): Promise<RunningApp> {
  const database = await createTestDatabase(databaseOptions);
  const clock = new MovableClock();
  let nest: INestApplication | undefined;

  @Module({ ...metadata, imports: [DatabaseModule.forRoot(database.options), ...imports] })
  class TestModule {}

  try {
    nest = await NestFactory.create(TestModule, { logger: false, abortOnError: false });
    nest.useLogger(['fatal', 'error']);
    nest.get(Clock).now = () => clock.now();
    await nest.get(Migrator).migrate();
    await nest.listen(0, '127.0.0.1');
    const close = nest.close.bind(nest);
    return { nest, clock, url: await nest.getUrl(), stop: () => close().finally(() => database.drop()) };
  } catch (error) {
    // After a failed boot, closing fails again with the same error.
    await nest?.close().catch(() => undefined);
    await database.drop();
    throw error;
  }
}
