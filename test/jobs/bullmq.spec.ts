import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { UnitOfWork } from 'keelson/core';
import { Job, JobWorker, PermanentFailure } from 'keelson/jobs';
import { freePort } from '../support/cluster.js';
import { redis as redisProgram } from '../support/parts.js';
import { withQueueApp } from './support/queue-app.js';
import { until } from '../support/until.js';

let behave: (payload: any, context: any) => unknown;

@Job('resize', { bullmq: { queue: 'images' }, attempts: 3, retryDelayMs: 10 })
class Resize {
  async run(payload: any, context) {
    await behave(payload, context);
  }
}

@Job('hang', { bullmq: { queue: 'images' }, attempts: 1, timeoutMs: 10 })
class Hang {
  run = () => new Promise<void>(() => {});
}

(redisProgram ? describe : describe.skip)('a type that is handed to BullMQ', () => {
  let folder: string;
  let port: number;
  let redis: ChildProcess;
  let queue: Queue;

  async function startRedis(...settings: string[]) {
    redis = spawn('redis-server', [
      '--bind',
      '127.0.0.1',
      '--port',
      String(port),
      '--dir',
      folder,
      '--save',
      '',
      ...settings,
    ]);
    let output = '';
    redis.stdout.on('data', (data) => (output += data));
    await until(() => output.includes('Ready to accept connections'));
    queue = new Queue('images', { connection: { host: '127.0.0.1', port } });
  }
  beforeEach(async () => {
    folder = mkdtempSync(join(tmpdir(), 'keelson-redis-'));
    port = await freePort();
  });
  afterEach(async () => {
    await queue.close();
    await once(redis.kill() && redis, 'exit');
    rmSync(folder, { recursive: true });
  });

  const withApp = (options, test) =>
    withQueueApp(
      {
        providers: [Hang, Resize],
        options: { ...options, bullmq: { url: `redis://127.0.0.1:${port}`, ...options.bullmq } },
      },
      test,
    );

  it('gets one job for each committed run, even when the hand-off is repeated, with bounded history', async () => {
    await startRedis('--appendonly', 'yes');
    await withApp({ bullmq: { consume: false } }, async (app) => {
      await app.rolledBack(() => app.jobs.enqueue(Resize, 'lost'));
      const id = await app.inUnit(() => app.jobs.enqueue(Resize, { file: 7 }));
      await app.drainTwice();

      expect(await app.runs.find(id)).toMatchObject({ state: 'succeeded', attempts: 2 });
      expect(await queue.getJobs()).toMatchObject([
        {
          id: `keelson-${id}`,
          name: 'resize',
          data: { file: 7 },
          opts: {
            attempts: 3,
            removeOnComplete: { age: 86_400, count: 1000 },
            removeOnFail: { age: 604_800, count: 1000 },
          },
        },
      ]);
      expect(app.log.filter((line) => line.includes('Redis'))).toEqual([]);
    });
  });

  it('runs a job whose id was used before the database was restored', async () => {
    await startRedis();
    const seen = [];
    behave = (payload, { id }) => seen.push([id, payload]);
    // Each app has a new database, and so the same run ids.
    for (const [index, payload] of ['before', 'after'].entries())
      await withApp({ work: true }, async (app) => {
        await app.jobs.enqueue(Resize, payload);
        await until(async () => (await queue.getCompletedCount()) > index);
      });
    expect(seen).toEqual([
      ['1', 'before'],
      ['1', 'after'],
    ]);
  });

  it('runs the same handler from BullMQ, with its identity and retries, and leaves only codes in Redis', async () => {
    await startRedis();
    await withApp({ work: true }, async (app) => {
      const seen = [];
      behave = (payload, { id, attempt }) => {
        if (payload === 'broken') throw new PermanentFailure('not_an_image', { cause: 'Ada.png' });
        seen.push([id, attempt, app.nest.get(UnitOfWork).actor.name]);
        if (attempt < 2) throw new Error('Ada.png is locked');
      };
      const [good, broken] = await app.jobs.enqueueMany(Resize, [{ payload: 'good' }, { payload: 'broken' }]);
      await until(async () => (await queue.getJobCountByTypes('completed', 'failed')) === 2);
      expect(seen).toEqual([
        [good, 1, 'job:resize'],
        [good, 2, 'job:resize'],
      ]);
      expect(await queue.getJob(`keelson-${broken}`)).toMatchObject({
        attemptsMade: 1,
        failedReason: 'not_an_image',
      });
      expect(JSON.stringify(await queue.getJobs())).not.toContain('Ada');
    });
  });

  it('times a handler out there too', async () => {
    await startRedis();
    await withApp({ work: true }, async (app) => {
      await app.jobs.enqueue(Hang, undefined);
      await until(() => queue.getFailedCount());
      expect(await queue.getFailed()).toMatchObject([{ failedReason: 'timeout' }]);
    });
  });

  it('hands a running job back to BullMQ at shutdown', async () => {
    await startRedis();
    await withApp({ work: true, shutdownGraceMs: 10 }, async (app) => {
      const running = new Promise((resolve) => (behave = () => new Promise(() => resolve(true))));
      await app.jobs.enqueue(Resize, 'slow');
      await running;
      await app.nest.get(JobWorker).stop();
      expect(await queue.getWaiting()).toMatchObject([{ data: 'slow', attemptsMade: 0 }]);
    });
  });

  it('keeps a run while Redis is away, and warns of a Redis that can lose jobs', async () => {
    await withApp({ work: true, bullmq: { consume: false } }, async (app) => {
      const id = await app.jobs.enqueue(Resize, 'patient');
      await until(() => app.log.some((line) => line.includes('The connection to Redis is held up')));
      expect((await app.runs.find(id)).state).not.toBe('succeeded');

      await startRedis('--maxmemory-policy', 'allkeys-lru');
      await until(() => queue.getJob(`keelson-${id}`));
      await until(() => app.log.some((line) => line.includes('append-only')));
      expect(app.log.join()).toContain('maxmemory-policy is allkeys-lru');
    });
  });
});
