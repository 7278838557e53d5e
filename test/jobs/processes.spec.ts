import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { postgresBin, startCluster } from '../support/cluster.js';
import { until } from '../support/until.js';

interface Span {
  id: string;
  start: bigint;
  end?: bigint;
}

/** The runs whose handlers were under way in two places at once. */
function heldTwice(spans: Span[]) {
  const lastEnd = new Map<string, bigint>();
  return spans
    .toSorted((a, b) => Number(a.start - b.start))
    .filter(({ id, start, end }) => {
      const overlaps = start < (lastEnd.get(id) ?? 0n);
      lastEnd.set(id, end ?? 2n ** 63n);
      return overlaps;
    })
    .map(({ id }) => id);
}

it('the overlap check finds a run that is held twice', () => {
  const span = (id, start, end?) => ({ id, start: BigInt(start), end: end && BigInt(end) });
  expect(
    heldTwice([
      span('1', 1, 5),
      span('1', 6, 7),
      span('2', 1, 5),
      span('2', 4, 6),
      span('3', 1),
      span('3', 9, 10),
    ]),
  ).toEqual(['2', '3']);
});

(postgresBin ? describe : describe.skip)('workers in real processes', () => {
  const children: ChildProcess[] = [];
  let cluster;
  let pool: pg.Pool;
  let folder: string;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'keelson-workers-'));
    cluster = await startCluster();
    pool = new pg.Pool({ connectionString: cluster.url }).on('error', () => {});
    await sql('CREATE TABLE result (run bigint, worker text)');
  });
  afterEach(async () => {
    const alive = children.splice(0).filter((child) => child.exitCode === null && child.signalCode === null);
    await Promise.all(alive.map((child) => child.kill('SIGKILL') && once(child, 'exit')));
    await sql(
      'TRUNCATE result, keelson_job_queue, keelson_job_history, keelson_job_schedules RESTART IDENTITY',
    );
  });
  afterAll(async () => {
    await pool?.end();
    cluster?.remove();
    rmSync(folder, { recursive: true });
  });

  const sql = async (text, values?) => (await pool.query(text, values)).rows;
  const count = async (where) =>
    Number((await sql(`SELECT count(*) FROM keelson_job_runs WHERE ${where}`))[0].count);

  async function spawnWorker(name: string, options = {}) {
    const journal = join(folder, name);
    const script = new URL('./support/worker-process.js', import.meta.url).pathname;
    const child = fork(script, [name, cluster.url, journal, JSON.stringify(options)], {
      silent: true,
      execArgv: [],
    });
    children.push(child);
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
    const exited = once(child, 'exit');
    const answer = () =>
      Promise.race([
        once(child, 'message').then(([{ result }]) => result),
        exited.then(() => Promise.reject(new Error(`${name} ended:\n${output}`))),
      ]);
    await answer();
    return {
      child,
      exited,
      ask: (...command) => child.send(command) && answer(),
      says: (text: string) => until(() => output.includes(text)),
      spans(): Span[] {
        const spans = [];
        for (const line of readFileSync(journal, 'utf8').split('\n').slice(0, -1)) {
          const [id, event, time] = line.split(' ');
          if (event === 'start') spans.push({ id, start: BigInt(time) });
          else spans.findLast((span) => span.id === id).end = BigInt(time);
        }
        return spans;
      },
    };
  }

  it('finishes 10,000 jobs over three workers, none held twice, through a kill -9 and a database crash', async () => {
    const slots = 8;
    const workers = await Promise.all([
      spawnWorker('doomed', { slots, hangAt: 100 }),
      spawnWorker('second', { slots }),
      spawnWorker('third', { slots }),
    ]);
    const [doomed, ...survivors] = workers;
    async function enqueueHalf() {
      for (let batch = 0; batch < 10; batch++) {
        await survivors[0].ask('enqueue', 'wait', 450);
        await survivors[0].ask('enqueue', 'pay', 50);
      }
    }
    await enqueueHalf();
    await doomed.ask('start');
    await doomed.says('hanging');
    await Promise.all(survivors.map((worker) => worker.ask('start')));
    await until(async () => (await count(`state = 'succeeded'`)) > 2000);
    doomed.child.kill('SIGKILL');
    await doomed.exited;
    const killedAt = process.hrtime.bigint();
    const orphans = doomed.spans().filter(({ end }) => !end);

    // The lock stops the workers in the middle of their statements, so the crash is sure to cut work short.
    const blocker = (await pool.connect()).on('error', () => {});
    await blocker.query('BEGIN; LOCK result');
    await enqueueHalf();
    await until(
      async () =>
        (await sql(`SELECT FROM pg_locks WHERE NOT granted AND relation = 'result'::regclass`)).length,
    );
    cluster.stop('immediate');
    blocker.release(true);
    for (const survivor of survivors) await survivor.says('The job worker is held up');
    const crashedAt = new Date();
    cluster.start();

    // What is left then was claimed by the dead worker, or by a claim whose answer the crash swallowed.
    const unfinished = `state <> 'succeeded' AND NOT (state = 'running' AND started_at < '${crashedAt.toISOString()}')`;
    await until(async () => (await count(unfinished).catch(() => 1)) === 0);
    await sql('UPDATE keelson_job_queue SET lease_until = now() WHERE lease IS NOT NULL');
    // A worker looks for lapsed leases when they can have run out, and a drain makes it look now.
    await survivors[0].ask('drain');
    await until(async () => (await count(`state = 'succeeded'`)) === 10_000);

    const spans = [
      ...doomed.spans().map((span) => ({ end: killedAt, ...span })),
      ...survivors.flatMap((survivor) => survivor.spans()),
    ];
    expect(new Set(spans.map(({ id }) => id)).size).toBe(10_000);
    expect(heldTwice(spans)).toEqual([]);
    expect(
      await sql('SELECT count(*)::integer AS paid, count(DISTINCT run)::integer AS runs FROM result'),
    ).toEqual([{ paid: 1000, runs: 1000 }]);
    expect(orphans.length).toBeGreaterThan(0);
    expect(await count(`id IN (${orphans.map(({ id }) => id)}) AND attempts > 1`)).toBe(orphans.length);
    expect(await count(`error_code <> 'lease_expired'`)).toBeGreaterThan(0);
  }, 300_000);

  it('keeps a stalled worker that wakes from overwriting the result', async () => {
    const [stalled, other] = await Promise.all([spawnWorker('stalled'), spawnWorker('other')]);
    const [id] = await stalled.ask('enqueue', 'gated', 1);
    await stalled.ask('start');
    await stalled.says(`at the gate with ${id}`);
    stalled.child.kill('SIGSTOP');

    await sql('UPDATE keelson_job_queue SET lease_until = now()');
    await other.ask('start');
    await other.says(`at the gate with ${id}`);
    await other.ask('open');
    await until(() => count(`state = 'succeeded'`));
    const before = await sql('SELECT * FROM keelson_job_runs');

    stalled.child.kill('SIGCONT');
    await stalled.ask('open');
    await stalled.says('lost its lease');
    stalled.child.kill('SIGTERM');
    await stalled.exited;
    expect(await sql('SELECT * FROM keelson_job_runs')).toEqual(before);
    expect(await sql('SELECT worker FROM result')).toEqual([{ worker: 'other' }]);
  });

  it('fires each due time once between two processes', async () => {
    const pair = await Promise.all([spawnWorker('left'), spawnWorker('right')]);
    for (let hour = 0; hour <= 20; hour++) {
      await Promise.all(pair.map((worker) => worker.ask('tickAt', Date.UTC(2027, 2, 22, hour))));
    }
    // A second firing that the dedupe key absorbed would still have used up an id.
    const runs = await sql('SELECT run::integer FROM result ORDER BY run');
    expect(runs.map(({ run }) => run)).toEqual(Array.from({ length: 20 }, (_, n) => n + 1));
  });

  it('on SIGTERM lets a running job finish and claims no more, or hands it back after the grace period', async () => {
    const [patient, hasty] = await Promise.all([
      spawnWorker('patient', { slots: 1 }),
      spawnWorker('hasty', { slots: 1, shutdownGraceMs: 50, triggersFromStdin: true }),
    ]);
    const [first, second] = await patient.ask('enqueue', 'gated', 2);
    await patient.ask('start');
    await patient.says(`at the gate with ${first}`);
    patient.child.kill('SIGTERM');
    await patient.says('stopping');
    patient.child.send(['open']);
    expect(await patient.exited).toEqual([0, null]);

    await hasty.ask('start');
    await hasty.says(`at the gate with ${second}`);
    hasty.child.stdin.write('hunter2\njobs trigger nothing\njobs trigger hourly\n');
    await hasty.says('No job named "nothing"');
    await until(() => count(`type = 'hourly'`));
    hasty.child.kill('SIGTERM');
    expect(await hasty.exited).toEqual([0, null]);
    expect(
      await sql(`SELECT state, attempts FROM keelson_job_runs WHERE type = 'gated' ORDER BY id`),
    ).toEqual([
      { state: 'succeeded', attempts: 1 },
      { state: 'queued', attempts: 0 },
    ]);
  });
});
