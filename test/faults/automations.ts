import request from 'supertest';
import { until } from '../support/until.js';
import type { Deployment } from './deployment.js';
import { urlOf } from './load.js';

const mail = (subject: string, more: object = {}) => ({
  task: 'mail.send',
  params: { to: 'people@example.com', subject },
  ...more,
});

/**
 * Two scripts that run through the faults. A trigger starts one for each new job title: it mails, waits, calls a
 * webhook and mails again. The other begins before the first fault, and waits until after the last. A step's mail is
 * stored in the step's own transaction, and keeps its id if it is sent twice. So the ids count how often
 * the step was carried out.
 */
export class Automations {
  private sleeper: string;

  constructor(private readonly deployment: Deployment) {}

  async start() {
    const { web, endpoint } = this.deployment;
    const admin = request.agent(urlOf(web[0]));
    await admin.post('/_keelson/dev/sign-in').send({ user: 'admin' });
    const post = async (path: string, body: object) => {
      const answer = await admin.post(`/_keelson/${path}`).send(body);
      if (!answer.ok) throw new Error(answer.text);
      return answer.body.id;
    };

    const call = { waitSeconds: 2, task: 'http.call', params: { url: endpoint.url } };
    const script = await post('scripts', {
      name: 'Titles',
      attempts: 5,
      ...mail('Title'),
      then: [call, mail('Called')],
    });
    await post('triggers', {
      name: 'Titles',
      script,
      resource: 'employees',
      event: 'changed',
      fields: ['jobTitle'],
    });

    const then = [mail('Awake', { waitSeconds: 86_400 })];
    this.sleeper = await post(
      `scripts/${await post('scripts', { name: 'Sleeper', ...mail('Asleep'), then })}/run`,
      {},
    );
    await until(() => this.mails('Asleep') > 0);
  }

  /** Ends all waits, and returns once the feed and the scripts have nothing left to do. */
  async finish() {
    const { deployment } = this;
    const [sleeper] = await deployment.sql('SELECT result, step FROM keelson_script_runs WHERE id = $1', [
      this.sleeper,
    ]);
    expect(sleeper).toEqual({ result: 'queued', step: 1 });
    await until(async () => {
      await deployment.sql(
        `UPDATE keelson_job_queue SET due_at = now() WHERE type = 'scheduler.run-script' AND NOT released`,
      );
      const left = await deployment.sql(`SELECT FROM keelson_audit_pending
        UNION ALL SELECT FROM keelson_feed_consumers WHERE position < (SELECT max(position) FROM keelson_audit_chain)
        UNION ALL SELECT FROM keelson_script_runs WHERE result IN ('queued', 'running')`);
      return left.length === 0;
    });
  }

  async losses(): Promise<string[]> {
    const { deployment } = this;
    const changes = await deployment.sql(`
      SELECT id, (SELECT count(*)::int FROM keelson_script_runs WHERE cause -> 'entries' ? entry.id::text) AS runs
      FROM keelson_audit_entries AS entry
      WHERE model = 'Employee' AND operation = 'update' AND user_name = 'hr'
        AND new_values[array_position(fields, 'jobTitle')] ~ '^f\\d+x'`);
    const called = new Set(deployment.endpoint.bodies.flatMap((body) => body.changes.map(({ id }) => id)));
    const runs = await deployment.sql('SELECT id, result, trigger_id FROM keelson_script_runs');
    const triggered = runs.filter((run) => run.trigger_id).length;
    const losses = [
      ...(changes.length === 0 ? ['feed: no job title was changed'] : []),
      ...changes.filter(({ id }) => !called.has(id)).map(({ id }) => `feed: change ${id} never arrived`),
      ...changes
        .filter(({ runs }) => runs !== 1)
        .map(({ id, runs }) => `feed: change ${id} started ${runs} runs`),
      ...runs
        .filter(({ result }) => result !== 'succeeded')
        .map(({ id, result }) => `step: run ${id} is ${result}`),
    ];
    for (const [subject, expected] of Object.entries({
      Title: triggered,
      Called: triggered,
      Asleep: 1,
      Awake: 1,
    })) {
      const count = this.mails(subject);
      if (count !== expected) losses.push(`step: "${subject}" ran ${count} times in ${expected} runs`);
    }
    return losses;
  }

  private mails(subject: string): number {
    return [...this.deployment.mail.accepted.values()].filter((each) => each === subject).length;
  }
}
