import request from 'supertest';
import { until } from '../support/until.js';
import type { Deployment, Slot } from './deployment.js';
import { acknowledged, type Attempt, type Load, urlOf } from './load.js';

interface Scene {
  deployment: Deployment;
  load: Load;
  pick(below: number): number;
}

/** Each fault waits for real work to be under way, strikes, and answers how many calls or jobs it caught. */
export const faults: Record<string, (scene: Scene) => Promise<number>> = {
  async 'kill -9 of a web process'(scene) {
    const slot = scene.deployment.web[scene.pick(2)];
    const caught = await duringWrites(scene, slot, () => scene.deployment.end(slot, 'SIGKILL'));
    await scene.deployment.launch(slot);
    return caught.filter(({ status }) => status === 0).length;
  },

  'kill -9 of a worker': (scene) =>
    duringJob(scene, async (slot, retaken) => {
      await scene.deployment.end(slot, 'SIGKILL');
      await Promise.all([retaken(), scene.deployment.launch(slot)]);
    }),

  async 'kill -9 of both workers during a webhook'({ deployment }) {
    const { endpoint, workers } = deployment;
    const held: string[] = [];
    endpoint.answer = ({ deliveryId }) => new Promise(() => held.push(deliveryId));
    await until(() => held.length > 0);
    await Promise.all(workers.map((slot) => deployment.end(slot, 'SIGKILL')));
    endpoint.answer = () => 200;
    // These changes are made while nothing follows the feed.
    const unheard = `SELECT FROM keelson_audit_chain JOIN keelson_audit_entries ON id = entry_id
      WHERE position > (SELECT max(position) FROM keelson_feed_consumers) AND 'jobTitle' = ANY (fields) AND operation = 'update'`;
    await until(async () => (await deployment.sql(unheard)).length > 0);
    await Promise.all(workers.map((slot) => deployment.launch(slot)));
    return held.length;
  },

  'a worker paused past its lease': (scene) =>
    duringJob(scene, async ({ process }, retaken) => {
      process.child.kill('SIGSTOP');
      await retaken().finally(() => process.child.kill('SIGCONT'));
    }),

  async 'a crash of the database'(scene) {
    const { cluster } = scene.deployment;
    const caught = await duringWrites(scene, undefined, async () => {
      cluster.stop('immediate');
      cluster.start();
    });
    return caught.filter(({ status }) => status === 503).length;
  },

  async 'a rolling deploy'(scene) {
    const { deployment, load } = scene;
    let finished = 0;
    for (const [index, slot] of deployment.web.entries()) {
      let exited: Promise<number>;
      const caught = await duringWrites(scene, slot, async () => {
        // A load balancer stops sending first. The probe comes after all that it has sent.
        slot.inRotation = false;
        await request(urlOf(slot)).get('/_keelson/health');
        exited = deployment.end(slot, 'SIGTERM');
        await until(() =>
          request(urlOf(slot))
            .get('/_keelson/health')
            .then(
              () => false,
              () => true,
            ),
        );
      });
      const worker = deployment.workers[index];
      expect(await Promise.all([exited, deployment.end(worker, 'SIGTERM')])).toEqual([0, 0]);
      expect(caught.filter(({ status }) => status === 0 || status >= 500)).toEqual([]);
      finished += caught.length;
      await Promise.all([deployment.launch(slot), deployment.launch(worker)]);
      await served(load, slot);
    }
    return finished;
  },
};

/** Waits for a process to acknowledge a call that began from now on. */
export async function served(load: Load, slot: Slot) {
  const from = load.attempts.length;
  await until(() =>
    load.attempts.slice(from).some((attempt) => attempt.slot === slot && acknowledged(attempt)),
  );
}

/** Strikes while transactions that have written their rows wait to write their entries. Answers the calls caught. */
async function duringWrites(
  { deployment, load }: Scene,
  slot: Slot | undefined,
  strike: () => Promise<unknown>,
): Promise<Attempt[]> {
  const holder = (await deployment.pool.connect()).on('error', () => {});
  const isWrite = ({ kind }: Attempt) => kind !== 'read' && kind !== 'reveal';
  const waitingWriters = () =>
    deployment.sql(
      `SELECT FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE NOT granted AND backend_xid IS NOT NULL`,
    );
  let caught: Attempt[];
  try {
    await until(async () => {
      // Lets go each time, since every client may be stuck in a read.
      await holder.query('ROLLBACK; BEGIN; LOCK keelson_audit_entries IN SHARE MODE');
      await until(() => load.underWay(slot).length > 0);
      return (await waitingWriters()).length > 0 && load.underWay(slot).some(isWrite);
    });
    caught = load.underWay(slot);
    await strike();
  } finally {
    holder.release(true);
  }
  await until(() => caught.every(({ status }) => status !== undefined));
  return caught;
}

/** Strikes a worker that is in the middle of sending mail. Answers how many of its runs another attempt finished. */
async function duringJob(
  { deployment }: Scene,
  strike: (slot: Slot, retaken: () => Promise<unknown>) => Promise<void>,
): Promise<number> {
  const slotOf = ({ worker }) =>
    deployment.workers.find(({ process }) => worker.split(':')[1] === String(process.child.pid));
  deployment.mail.hold();
  const run = await until(async () => {
    const running = await deployment.sql(
      `SELECT run.* FROM keelson_job_runs AS run JOIN keelson_mail AS mail ON mail.id::text = payload ->> 'mailId'
       WHERE run.state = 'running' AND message_id = ANY($1)`,
      [deployment.mail.held],
    );
    return running.find(slotOf);
  });
  const finishedAgain = () =>
    deployment.sql(`SELECT FROM keelson_job_runs WHERE id = $1 AND state = 'succeeded' AND attempts > $2`, [
      run.id,
      run.attempts,
    ]);
  await strike(slotOf(run), () => {
    deployment.mail.release();
    return until(async () => (await finishedAgain()).length > 0);
  });
  return (await finishedAgain()).length;
}
