import { Masked, serviceActor, UnitOfWork } from 'keelson/core';
import { Job, JobStore } from 'keelson/jobs';
import { drainQueue, queuedJobs } from 'keelson/testing';
import { describeOnServer } from '../support/on-server.js';
import { QueueApp, withQueueApp } from './support/queue-app.js';
import { until } from '../support/until.js';

let behave: (payload: any, context: any) => unknown;

function job(name: string, options = {}) {
  @Job(name, options)
  class Behaving {
    async run(payload: any, context) {
      await behave(payload, context);
    }
  }
  return Behaving;
}

const Plain = job('plain');
const Atomic = job('atomic', { atomic: true });
const Hasty = job('hasty', { timeoutMs: 2000, attempts: 1 });

describe.each(
  process.env.TEST_DATABASE_URL ? ['PostgreSQL', 'the embedded database'] : ['the embedded database'],
)('jobs on %s', (engine) => {
  const app = new QueueApp();
  let unit: UnitOfWork;
  beforeAll(async () => {
    await app.start({ providers: [Plain, Atomic, Hasty], embedded: engine !== 'PostgreSQL' });
    unit = app.nest.get(UnitOfWork);
    await app.sql('CREATE TABLE note (text text)');
  });
  afterAll(() => app.stop());
  beforeEach(() => Promise.all([app.empty(), app.sql('TRUNCATE note')]));

  const write = (text) => unit.query('INSERT INTO note VALUES ($1)', [text]);
  const notes = async () => (await app.sql('SELECT text FROM note')).map(({ text }) => text);
  async function perform(type, behaviour, payload?) {
    behave = behaviour;
    const id = await app.jobs.enqueue(type, payload);
    await drainQueue(app.nest);
    return app.runs.find(id);
  }
  /** What the other workers do when this one has been silent for too long. */
  const loseLease = () =>
    unit.outside(async () => {
      await app.sql(`UPDATE keelson_job_queue SET lease_until = now(), max_attempts = 1`);
      await app.nest.get(JobStore).expireLeases([], app.clock.now());
    });

  it("runs a handler as job:<name>, with no permissions and the app's default language", async () => {
    let seen;
    const run = await perform(
      Plain,
      (payload, { id, attempt }) => (seen = { payload, id, attempt, ...unit.call }),
      { n: 1 },
    );
    expect(seen).toMatchObject({
      payload: { n: 1 },
      id: run.id,
      attempt: 1,
      locale: 'tr',
      actor: { name: 'job:plain' },
    });
    expect([seen.actor.permissions.size, run.state]).toEqual([0, 'succeeded']);
  });

  it("queues with the caller's unit of work, or not at all", async () => {
    await app.rolledBack(() => app.jobs.enqueue(Plain, 'lost'));
    const ids = await app.inUnit(() =>
      app.jobs.enqueueMany(Plain, [{ payload: 'a' }, { payload: 'b', priority: 2 }]),
    );
    expect(await queuedJobs(app.nest, Plain)).toMatchObject([
      { id: ids[0], payload: 'a' },
      { id: ids[1], payload: 'b', priority: 2 },
    ]);
  });

  it('holds a delayed run until the clock reaches it', async () => {
    behave = () => {};
    const id = await app.jobs.enqueue(Plain, null, { delayMs: 3_600_000 });
    await drainQueue(app.nest);
    expect([(await app.runs.find(id)).state, (await app.runs.overview()).oldestWaitingSeconds]).toEqual([
      'queued',
      null,
    ]);
    app.clock.advance({ hours: 1 });
    await drainQueue(app.nest);
    expect((await app.runs.find(id)).state).toBe('succeeded');
  });

  it.each([
    ['job_payload_masked', { payload: { deep: [Masked.of('DE89')] } }],
    ['job_payload_masked', { payload: Masked.of('DE89') }],
    ['job_payload_too_large', { payload: 'ğ'.repeat(2000) }],
    ['job_payload_not_json', { payload: { n: 1n } }],
    ['job_payload_not_json', { payload: new Map([[1, 2]]) }],
    ['invalid', { payload: 1, priority: 2 ** 31 }],
    ['invalid', { payload: 1, delayMs: NaN }],
    ['invalid', { payload: 1, dedupeKey: 'a\0' }],
    ['invalid', { payload: 1, delay: 5 }],
  ])('refuses a whole batch with %s (%#)', async (code, bad) => {
    await expect(app.jobs.enqueueMany(Plain, [{ payload: 'x'.repeat(3998) }, bad])).rejects.toMatchObject({
      code,
    });
    expect(await queuedJobs(app.nest)).toEqual([]);
  });

  it('rolls a failed attempt back, logs the details, and stores only the code', async () => {
    const run = await perform(Plain, async () => {
      await write('half');
      await app.jobs.enqueue(Atomic, null);
      throw Object.assign(new Error('The bank said no'), { code: 'bank_refused' });
    });
    expect(run).toMatchObject({ state: 'queued', attempts: 1, errorCode: 'bank_refused' });
    expect([await notes(), await queuedJobs(app.nest, Atomic)]).toEqual([[], []]);
    expect(app.log.join()).toMatch(new RegExp(`Run ${run.id} of plain, attempt 1 of 5: .*The bank said no`));
    expect(JSON.stringify(await app.sql('SELECT * FROM keelson_job_runs'))).not.toContain('said no');
  });

  it("commits an atomic job's writes together with its success", async () => {
    const run = await perform(Atomic, () => write('paid'));
    const [{ together }] = await app.sql(
      'SELECT note.xmin = run.xmin AS together FROM note, keelson_job_history run',
    );
    expect([run.state, together]).toEqual(['succeeded', true]);
  });

  it("drops an atomic job's writes when its lease was lost", async () => {
    const run = await perform(Atomic, async () => {
      await loseLease();
      await write('paid twice');
    });
    expect([run.state, run.errorCode, await notes()]).toEqual(['failed', 'lease_expired', []]);
  });

  it('keeps what a checkpoint committed, with its progress', async () => {
    const run = await perform(Plain, async (_, { checkpoint, progress }) => {
      await write('first');
      progress(1, 2);
      await checkpoint();
      await write('second');
      throw new Error('stop');
    });
    expect([await notes(), run.progress]).toEqual([['first'], { done: 1, total: 2 }]);
  });

  it('refuses a checkpoint once the lease is lost, and fires the signal', async () => {
    let reason;
    await perform(Plain, async (_, { checkpoint, signal }) => {
      signal.onabort = () => (reason = signal.reason.code);
      await loseLease();
      await write('stale');
      await checkpoint();
    });
    expect([await notes(), reason]).toEqual([[], 'lease_lost']);
  });

  it('runs part of a job as another actor', async () => {
    await perform(Plain, async (_, { runAs }) => {
      await write(unit.actor.name);
      await runAs(serviceActor('grace'), () => write(unit.actor.name));
      await write(unit.actor.name);
    });
    expect(await notes()).toEqual(['job:plain', 'grace', 'job:plain']);
  });

  it('frees the connection of a handler that hangs past its timeout, and lets it write nothing later', async () => {
    let resume;
    let late;
    const run = await perform(Hasty, async () => {
      await write('before');
      await new Promise((resolve) => (resume = resolve));
      late = await Promise.allSettled([write('after'), app.jobs.enqueue(Plain, null)]);
    });
    // This would wait for the handler's lock on the table if its transaction were still open.
    await app.sql('ALTER TABLE note ALTER text SET DEFAULT NULL');
    resume();
    expect((await until(() => late)).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
    expect([run.state, run.errorCode, await notes()]).toEqual(['failed', 'timeout', []]);
  });
});

describeOnServer('a worker', () => {
  it('wakes on an enqueue in its own process and in another, without polling', async () => {
    const started = [];
    behave = (payload) => started.push(payload);
    await withQueueApp({ providers: [Plain], options: { work: true, pollMs: 3_600_000 } }, async (worker) => {
      await until(
        async () =>
          (
            await worker.sql(
              `SELECT FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%' AND state = 'idle'`,
            )
          ).length,
      );
      await drainQueue(worker.nest);
      await withQueueApp({ database: worker.database.options }, (web) =>
        web.inUnit(() => web.jobs.enqueue(Plain, 'far')),
      );
      await until(() => started.length === 1);
      await worker.inUnit(() => worker.jobs.enqueue(Plain, 'near'));
      await until(() => started.length === 2);
      expect(started).toEqual(['far', 'near']);
    });
  });
});

describe('with the memory store', () => {
  it('runs what a unit committed, and needs no tables', async () => {
    const started = [];
    behave = (payload) => started.push(payload);
    await withQueueApp({ providers: [Atomic], options: { store: 'memory' } }, async (app) => {
      await app.rolledBack(() => app.jobs.enqueue(Atomic, 'lost'));
      const id = await app.inUnit(() => app.jobs.enqueue(Atomic, 'kept'));
      await drainQueue(app.nest);
      expect([started, (await app.runs.find(id)).state]).toEqual([['kept'], 'succeeded']);
      expect(await app.sql(`SELECT to_regclass('keelson_job_runs') AS found`)).toEqual([{ found: null }]);
    });
  });
});
