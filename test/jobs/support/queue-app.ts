import type { INestApplication } from '@nestjs/common';
import { Test } from '@nestjs/testing';
import { AuditModule } from 'keelson/audit';
import { Clock, Connections, KeelsonModule, serviceActor, UnitOfWork } from 'keelson/core';
import { DatabaseModule, Migrator } from 'keelson/database';
import { JobRuns, Jobs, JobsModule, type JobsOptions } from 'keelson/jobs';
import { createTestDatabase, drainQueue, MovableClock, type TestDatabase } from 'keelson/testing';

interface Setup {
  options?: JobsOptions;
  imports?: any[];
  providers?: any[];
  embedded?: boolean;
  /** Joins a database that another app has migrated, and leaves it there. */
  database?: TestDatabase['options'];
}

/** The jobs lib with only what it stands on. It works no jobs unless its options say so. */
export class QueueApp {
  readonly clock = new MovableClock();
  readonly log: string[] = [];
  nest: INestApplication;
  database?: TestDatabase;
  jobs: Jobs;
  runs: JobRuns;

  async start({ options, imports = [], providers, embedded, database }: Setup = {}) {
    if (!database) this.database = await createTestDatabase(embedded ? { serverUrl: '' } : {});
    const note = (line) => this.log.push(String(line));
    const module = await Test.createTestingModule({
      imports: [
        DatabaseModule.forRoot(database ?? this.database.options),
        KeelsonModule.forRoot({
          secret: 'a secret for the tests of the queue',
          locales: ['tr', 'en'],
          actor: () => undefined,
        }),
        AuditModule.forRoot(),
        JobsModule.forRoot({ work: false, ...options }),
        ...imports,
      ],
      providers,
    })
      .overrideProvider(Clock)
      .useValue(this.clock)
      .setLogger({ log: note, warn: note, error: note })
      .compile();
    this.nest = module.createNestApplication();
    if (!database) await this.nest.get(Migrator).migrate();
    await this.nest.init();
    this.jobs = this.nest.get(Jobs);
    this.runs = this.nest.get(JobRuns);
    return this;
  }

  async stop() {
    await this.nest?.close().catch(() => {});
    await this.database?.drop();
  }

  async empty() {
    this.log.length = 0;
    for (const table of ['queue', 'history', 'acts', 'totals', 'schedules', 'workers'])
      await this.sql(`DELETE FROM keelson_job_${table}`);
  }

  /** Drains the queue twice, as if a worker had died before it could report the first time. */
  async drainTwice() {
    const [{ runs }] = await this.sql('SELECT json_agg(run) AS runs FROM keelson_job_queue run');
    await drainQueue(this.nest);
    await this.sql('DELETE FROM keelson_job_history');
    await this.sql(
      'INSERT INTO keelson_job_queue SELECT * FROM json_populate_recordset(NULL::keelson_job_queue, $1)',
      [JSON.stringify(runs.map((run) => ({ ...run, attempts: 1 })))],
    );
    await drainQueue(this.nest);
  }

  inUnit<Result>(work: () => Promise<Result>) {
    return this.nest.get(UnitOfWork).run({ actor: serviceActor('ada') }, work);
  }

  /** Runs the work in a unit that then fails. */
  async rolledBack(work: () => Promise<unknown>) {
    const failing = this.inUnit(async () => {
      await work();
      throw new Error('undo');
    });
    await expect(failing).rejects.toThrow('undo');
  }

  sql(text: string, values?: unknown[]): Promise<any[]> {
    return this.nest.get(Connections).query(text, values);
  }
}

/** Starts an app for one test. */
export async function withQueueApp(setup: Setup, test: (app: QueueApp) => Promise<unknown> = async () => {}) {
  const app = new QueueApp();
  try {
    await test(await app.start(setup));
  } finally {
    await app.stop();
  }
}
