import { Injectable, Scope } from '@nestjs/common';
import { Eraser, Extensions, MetricSource } from 'keelson/core';
import { Job, jobsSchema, PermanentFailure } from 'keelson/jobs';
import { drainQueue, queuedJobs, tickSchedules } from 'keelson/testing';
import { describeOnServer } from '../support/on-server.js';
import { QueueApp, withQueueApp } from './support/queue-app.js';
import { until } from '../support/until.js';

let duringReport: () => unknown;

@Job('report', { schedule: { cron: '0 6 * * *', timeZone: 'Europe/Istanbul' } })
class Report {
  async run() {
    await duringReport();
  }
}

@Job('hourly', { schedule: { everyMs: 3_600_000 } })
class Hourly {
  run() {}
}

@Job('by-hand', { schedule: 'manual' })
class ByHand {
  run() {}
}

@Job('pay')
class Pay {
  run({ fail }: { fail: boolean }) {
    if (fail) throw new PermanentFailure('no_account');
  }
}

const providers = [Report, Hourly, ByHand, Pay];
let app: QueueApp;
beforeAll(async () => {
  app = await new QueueApp().start({ providers });
  app.clock.set('2027-03-22T00:00:00Z');
  await tickSchedules(app.nest);
});
afterAll(() => app.stop());
beforeEach(async () => {
  duringReport = () => {};
  await app.sql('TRUNCATE keelson_job_queue, keelson_job_history, keelson_job_totals');
});

const nextRuns = async () =>
  Object.fromEntries((await app.runs.overview()).schedules.map((each) => [each.name, each.nextRunAt]));
const queuedTypes = async () => (await queuedJobs(app.nest)).map(({ type }) => type);
const figuresOf = async (name) => (await app.runs.overview()).types.find((type) => type.name === name);

describe('schedules in code', () => {
  it('stores each next time, and fires only what is due', async () => {
    expect(await nextRuns()).toEqual({
      report: '2027-03-22T03:00:00.000Z',
      hourly: expect.stringMatching(/^2027-03-22T01:0/),
      'by-hand': null,
    });
    app.clock.set('2027-03-22T01:30:00Z');
    await tickSchedules(app.nest);
    await tickSchedules(app.nest);
    expect(await queuedTypes()).toEqual(['hourly']);
  });

  it('fires once for the times missed, and after a failure just waits for the next time', async () => {
    duringReport = () => Promise.reject(new Error('broken'));
    app.clock.set('2027-03-25T12:00:00Z');
    await tickSchedules(app.nest);
    await drainQueue(app.nest);
    expect(await app.runs.list({ type: 'report' })).toMatchObject([{ state: 'failed', attempts: 1 }]);
    expect((await nextRuns()).report).toBe('2027-03-26T03:00:00.000Z');
  });

  it('never overlaps a job with itself, and adds the triggers during a run up to one more', async () => {
    const events = [];
    duringReport = async () => {
      events.push('start');
      if (events.length === 1) for (let n = 0; n < 3; n++) await app.jobs.trigger('report');
      events.push('end');
    };
    const before = await nextRuns();
    await app.jobs.trigger(Report);
    await drainQueue(app.nest);
    expect([events, await nextRuns()]).toEqual([['start', 'end', 'start', 'end'], before]);
  });

  it('refuses to trigger a job without a schedule, and names those with one', async () => {
    for (const name of ['pay', 'nothing']) {
      const refusal = {
        code: 'job_not_scheduled',
        params: { name, known: expect.stringContaining('by-hand') },
      };
      await expect(app.jobs.trigger(name)).rejects.toMatchObject(refusal);
    }
  });
});

describe('retention', () => {
  it('deletes a run a day after success and seven after failure, and keeps the figures', async () => {
    await app.jobs.enqueueMany(Pay, [{ payload: { fail: false } }, { payload: { fail: true } }]);
    await drainQueue(app.nest);
    const { runs, failures, lastStartedAt, lastEndedAt, lastErrorCode } = await figuresOf('pay');
    const statesAfter = async (hours) => {
      app.clock.advance({ hours });
      await tickSchedules(app.nest);
      return (await app.runs.list({ type: 'pay' })).map(({ state }) => state);
    };
    expect(await statesAfter(23)).toEqual(['failed', 'succeeded']);
    expect(await statesAfter(1)).toEqual(['failed']);
    expect(await statesAfter(143)).toEqual(['failed']);
    expect(await statesAfter(1)).toEqual([]);
    expect([runs, failures, lastErrorCode]).toEqual([2, 1, 'no_account']);
    expect(await figuresOf('pay')).toMatchObject({
      runs,
      failures,
      lastStartedAt,
      lastEndedAt,
      lastErrorCode,
    });
  });

  it('lets the tables reuse their space, day after day', async () => {
    const sizes = [];
    for (let day = 0; day < 5; day++) {
      await app.jobs.enqueueMany(Pay, Array(400).fill({ payload: { fail: false } }));
      await drainQueue(app.nest);
      sizes.push(
        (
          await app.sql(
            `SELECT (pg_relation_size('keelson_job_queue') + pg_relation_size('keelson_job_history'))::integer AS size`,
          )
        )[0].size,
      );
      app.clock.advance({ days: 1 });
      await tickSchedules(app.nest);
      await app.sql('VACUUM keelson_job_queue, keelson_job_history');
    }
    expect(sizes.at(-1)).toBeLessThan(sizes[0] * 2);
  });
});

describe('watching the queue', () => {
  it('reports the age of the oldest waiting run, in code and as a metric', async () => {
    await app.jobs.enqueue(Pay, { fail: true });
    await drainQueue(app.nest);
    await app.jobs.enqueue(Pay, { fail: false });
    app.clock.advance({ hours: 2 });
    await app.jobs.enqueue(Pay, { fail: false });

    expect(Math.floor((await app.runs.overview()).oldestWaitingSeconds / 3600)).toBe(2);
    expect(await figuresOf('pay')).toMatchObject({
      state: 'waiting',
      served: false,
      counts: { queued: 2, failed: 1 },
    });
    const sources = app.nest.get(Extensions).all(MetricSource);
    const metrics = (await Promise.all(sources.map((source) => source.collect()))).flat();
    const ofPay = (name) =>
      metrics
        .find((metric) => metric.name === `keelson_jobs_${name}`)
        .samples.filter(({ labels }) => labels.type === 'pay');
    expect(ofPay('oldest_waiting_seconds')[0].value).toBeGreaterThanOrEqual(7200);
    expect(ofPay('failures_total')[0].value).toBe(1);
    expect(ofPay('runs')).toContainEqual({ labels: { type: 'pay', state: 'queued' }, value: 2 });
  });
});

it("takes an erased person's name out of the reasons for acts", async () => {
  const id = await app.jobs.enqueue(Pay, { fail: false });
  await app.runs.cancel(id, { by: 'ada', reason: 'ALİ CAN has left, says Ali Canbaz' });
  const subject = { model: 'Employee', id: '1', records: new Map(), identifiers: ['Ali Can'] };
  const eraser = app.nest
    .get(Extensions)
    .all(Eraser)
    .find(({ name }) => name === 'job_reasons');
  expect([await eraser.count(subject), await app.inUnit(() => eraser.erase(subject))]).toEqual([1, 1]);
  expect((await app.runs.find(id)).acts).toMatchObject([{ reason: '[erased] has left, says Ali Canbaz' }]);
});

describe('booting', () => {
  @Job('pay')
  class Namesake {
    run() {}
  }
  @Job('handed', { bullmq: { queue: 'q' } })
  class Handed {
    run() {}
  }
  @Injectable({ scope: Scope.REQUEST })
  class PerRequest {}
  @Job('needy')
  class Needy {
    constructor(readonly dependency: PerRequest) {}
    run() {}
  }

  it.each([
    [{ options: { slots: 0 } }, /JobsModule: slots/],
    [{ options: { tablePrefix: 'a; drop' } }, /JobsModule: tablePrefix/],
    [{ providers: [Pay, Namesake] }, /Two jobs are named "pay"/],
    [{ providers: [Handed] }, /Pass bullmq/],
    [{ providers: [Needy, PerRequest] }, /request-scoped/],
  ])('stops on a mistake and names it (%#)', (setup, message) =>
    expect(withQueueApp(setup)).rejects.toThrow(message),
  );
});

describeOnServer('with several processes', () => {
  it('leaves the next time alone when another process starts', async () => {
    const before = await nextRuns();
    await withQueueApp({ providers, database: app.database.options }, async (other) => {
      other.clock.set(new Date(app.clock.now().getTime() - 3 * 3_600_000));
      await tickSchedules(other.nest);
    });
    expect(await nextRuns()).toEqual(before);
  });

  it('warns, as it starts to listen, of the jobs that no live worker serves', async () => {
    const database = app.database.options;
    await withQueueApp({ providers: [Pay], database, options: { work: true } }, async (worker) => {
      await drainQueue(worker.nest);
      await withQueueApp({ providers: [Pay, ByHand], database }, async (web) => {
        await web.nest.listen(0, '127.0.0.1');
        expect(await until(() => web.log.find((line) => line.startsWith('No live worker')))).toContain(
          'wait: by-hand.',
        );
      });
    });
  });

  it('works under a table prefix for a role with no DDL rights, on DDL that was run twice', async () => {
    const role = `queue_${process.pid}_${Date.now()}`;
    for (const statement of [...jobsSchema('acme_'), ...jobsSchema('acme_')]) await app.sql(statement);
    await app.sql(
      `INSERT INTO migrations (timestamp, name) VALUES (1798000000020, 'Create_acme_job_tables_1798000000020')`,
    );
    await app.sql(`CREATE ROLE ${role} LOGIN PASSWORD 'test'`);
    await app.sql('REVOKE CREATE ON SCHEMA public FROM PUBLIC');
    await app.sql(`GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO ${role}`);
    const url = Object.assign(new URL(app.database.options.url), { username: role, password: 'test' }).href;
    try {
      await withQueueApp(
        { providers, database: { url }, options: { tablePrefix: 'acme_' } },
        async (limited) => {
          await limited.jobs.enqueue(Pay, { fail: false });
          await tickSchedules(limited.nest);
          await drainQueue(limited.nest);
          await expect(limited.sql('CREATE TABLE other ()')).rejects.toThrow('permission denied');
        },
      );
      expect(await app.sql('SELECT state FROM acme_job_runs')).toEqual([{ state: 'succeeded' }]);
    } finally {
      await app.sql(`DROP OWNED BY ${role}`);
      await app.sql(`DROP ROLE ${role}`);
    }
  });
});
