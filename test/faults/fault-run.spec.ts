import { randomUUID } from 'node:crypto';
import { postgresBin } from '../support/cluster.js';
import { pgbouncer } from '../support/parts.js';
import { until } from '../support/until.js';
import { Automations } from './automations.js';
import { lossesOf } from './checker.js';
import { Deployment } from './deployment.js';
import { faults, served } from './faults.js';
import { acknowledged, KINDS, Load } from './load.js';
import { seeded } from './seeded.js';

const SEED = Number(process.env.FAULT_SEED ?? 1);
const ROUNDS = Number(process.env.FAULT_ROUNDS ?? 1);
const MINUTES = 60_000;

(postgresBin && pgbouncer ? describe : describe.skip)(`under faults (seed ${SEED})`, () => {
  const deployment = new Deployment();
  const load = new Load(deployment, SEED);
  const automations = new Automations(deployment);
  const losses = async () => [...(await lossesOf(deployment, load)), ...(await automations.losses())];
  const pick = seeded(SEED);
  const plan = Array.from({ length: ROUNDS }, () => {
    const names = Object.keys(faults);
    return Object.keys(faults).map(() => names.splice(pick(names.length), 1)[0]);
  }).flat();

  beforeAll(async () => {
    await deployment.start();
    await automations.start();
    await load.start();
  }, 5 * MINUTES);
  afterAll(() => load.stop().finally(() => deployment.stop()));

  it.each(plan)(
    '%s interrupts real work, and both web processes serve again',
    async (name) => {
      expect(await faults[name]({ deployment, load, pick })).toBeGreaterThan(0);
      for (const slot of deployment.web) await served(load, slot);
    },
    5 * MINUTES,
  );

  it(
    'has lost nothing',
    async () => {
      await until(
        () => new Set(load.attempts.filter(acknowledged).map(({ kind }) => kind)).size === KINDS.length,
      );
      await load.stop();
      await automations.finish();
      await until(
        async () =>
          (
            await deployment.sql(
              `SELECT FROM keelson_job_runs WHERE type = 'mail.send' AND state IN ('queued', 'running')`,
            )
          ).length === 0,
      );
      expect(await losses()).toEqual([]);
      if (ROUNDS > 1)
        console.log(
          `${load.attempts.length} calls, ${load.attempts.filter(acknowledged).length} acknowledged, ${deployment.mail.accepted.size} mails`,
        );
    },
    5 * MINUTES,
  );

  it('would have noticed a loss of each kind', async () => {
    const last = (kind: string) =>
      load.attempts.findLast((attempt) => attempt.kind === kind && acknowledged(attempt));
    await deployment.sql(`
      SET LOCAL session_replication_role = replica;
      DELETE FROM keelson_audit_entries WHERE request_id = '${last('reveal').requestId}';
      UPDATE employee SET job_title = 'An older title' WHERE id = '${last('save').subject}';
      DELETE FROM employee WHERE staff_number = '${last('import').subject}0';
      UPDATE employee SET documents = NULL WHERE id = '${last('upload').subject}';
      UPDATE employee SET staff_number = '${last('undo').subject}0' WHERE staff_number = '${last('import').subject}1';
      UPDATE leave_entry SET days = 0 WHERE kind = 'grant' AND employee_id = (SELECT employee_id FROM leave_request WHERE id = '${last('approve').subject}');
      UPDATE keelson_mail SET message_id = '${randomUUID()}' WHERE id = (SELECT id FROM keelson_mail LIMIT 1)`);
    deployment.endpoint.reset();
    deployment.mail.accepted.set(randomUUID(), 'Asleep');
    const kinds = (await losses()).map((loss) => loss.split(':')[0]);
    expect([...new Set(kinds)].sort()).toEqual([
      'balance',
      'entry',
      'feed',
      'file',
      'history',
      'import',
      'job',
      'notes',
      'step',
      'trail',
      'undo',
    ]);
  });
});
