import { Injectable } from '@nestjs/common';
import { Connections, serviceActor, UnitOfWork } from 'keelson/core';
import { Job, Jobs, JobsModule } from 'keelson/jobs';
import { drainQueue } from 'keelson/testing';
import { useFixtureApp } from '../support/fixture-app.js';
import { describeOnServer } from '../support/on-server.js';
import { until } from '../support/until.js';

@Job('count', { attempts: 1, retryDelayMs: 1 })
@Injectable()
class Count {
  onAttempt = async (_attempt: number): Promise<unknown> => undefined;

  constructor(private readonly unit: UnitOfWork) {}

  async run(_: void, { attempt }) {
    await this.onAttempt(attempt);
    await this.unit.query('UPDATE counter SET n = n + 1');
  }
}

// The embedded database has one connection, so nothing can wait for a lock.
describeOnServer('work that meets a held lock', () => {
  const app = useFixtureApp({
    imports: [JobsModule.forRoot({ work: false })],
    providers: [Count],
    keelson: { lockTimeoutMs: 20 },
  });
  const hold = async () => {
    await app.sql('DROP TABLE IF EXISTS counter; CREATE TABLE counter AS SELECT 0 AS n');
    const holder = await app.nest.get(Connections).pool.connect();
    await holder.query('BEGIN; LOCK counter');
    return () => holder.query('COMMIT').finally(() => holder.release());
  };

  it('is retried if it is a job, even one with a single attempt', async () => {
    const letGo = await hold();
    app.nest.get(Count).onAttempt = async (attempt) => attempt === 2 && letGo();
    await app.nest.get(Jobs).enqueue(Count);
    await until(async () => {
      await drainQueue(app.nest);
      return (await app.sql('SELECT FROM keelson_job_queue')).length === 0;
    });
    expect(await app.sql('SELECT state, attempts FROM keelson_job_history')).toEqual([
      { state: 'succeeded', attempts: 2 },
    ]);
  });

  it('has no bound if it is a command, and leaves none on the connection for a migration', async () => {
    const unit = app.nest.get(UnitOfWork);
    const boundOf = (via) =>
      unit.run({ actor: serviceActor('a', via) }, () => unit.query('SHOW lock_timeout'));
    expect(await boundOf('job')).toEqual([{ lock_timeout: '20ms' }]);
    expect(await app.sql('SHOW lock_timeout')).toEqual([{ lock_timeout: '0' }]);
    expect(await boundOf('command')).toEqual([{ lock_timeout: '0' }]);
  });
});
