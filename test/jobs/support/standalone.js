import 'reflect-metadata';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { AuditModule } from 'keelson/audit';
import { KeelsonModule } from 'keelson/core';
import { DatabaseModule, Migrator } from 'keelson/database';
import { Job, JobsModule } from 'keelson/jobs';

/** `@Job` for plain JavaScript, which has no decorator syntax. */
export function defineJob(name, options, run) {
  class Defined {
    run = run;
  }
  Job(name, options)(Defined);
  return Defined;
}

/** The built jobs lib in an app of its own, migrated and booted. Its worker is not started yet. */
export async function startStandalone(url, providers, options) {
  class Standalone {}
  Module({
    imports: [
      DatabaseModule.forRoot({ url, poolSize: (options.slots ?? 4) + 2 }),
      KeelsonModule.forRoot({ secret: 'a secret for the tests of the queue', actor: () => undefined }),
      AuditModule.forRoot(),
      JobsModule.forRoot({ ...options, work: false }),
    ],
    providers,
  })(Standalone);
  const app = await NestFactory.create(Standalone, { logger: ['error', 'warn'], abortOnError: false });
  await app.get(Migrator).migrate();
  return app.init();
}
