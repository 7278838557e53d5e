import { drainQueue, tickSchedules } from 'keelson/testing';
import pg from 'pg';
import { describeOnServer } from '../support/on-server.js';
import { until } from '../support/until.js';
import { environmentFor, useApp } from '../support/app.js';
import {
  describeInBrowser,
  expectAccessible,
  expectNoOverflow,
  PHONE,
  settled,
  useBrowser,
} from '../support/browser.js';
import { keelson } from '../support/processes.js';

const app = useApp({ env: { KEELSON_MAX_SCHEDULES: '30' } });

const idOf = async (kind: string, name: string) =>
  (await app.sql(`SELECT id FROM keelson_${kind} WHERE name = $1`, [name]))[0].id;
const mailsOn = async (wanted: string) =>
  (await app.sql('SELECT subject, body, about FROM keelson_mail')).flatMap(({ subject, ...mail }) =>
    subject === wanted ? mail : [],
  );

it('names the people whom scripts and schedules know by their sign-in names', async () => {
  const admin = await app.as('admin');
  const { displayName } = (await admin.get('/_keelson/me')).body;
  expect((await admin.get('/_keelson/scheduler')).body.displayNames).toEqual({ admin: displayName });
});

it('keeps the scheduler to admins, and lets them call no host by default', async () => {
  await (await app.as('hr')).get('/_keelson/schedules').expect(403);
  const script = { name: 'Call', task: 'http.call', params: { url: `${app.url}/_keelson/health` } };
  const { body } = await (await app.as('admin')).post('/_keelson/scripts').send(script).expect(422);
  expect(body.errors).toMatchObject([{ field: 'params.url', code: 'no_hosts' }]);
});

it('fires on a change to a deal’s lines, and mails them', async () => {
  const admin = await app.as('admin');
  const [{ id, deal }] = await app.sql('SELECT id, deal_id AS deal FROM deal_line LIMIT 1');
  const { body: script } = await admin
    .post('/_keelson/scripts')
    .send({
      name: 'Lines',
      task: 'records.find',
      params: { resource: 'deals', filter: 'filter[lines][empty]=false', fields: ['lines'] },
      then: [{ task: 'mail.send', params: { to: 'finance@example.com', subject: 'Lines' } }],
    })
    .expect(201);
  const trigger = {
    name: 'Lines',
    script: script.id,
    resource: 'deals',
    event: 'changed',
    fields: ['lines'],
  };
  await admin.post('/_keelson/triggers').send(trigger).expect(201);
  await app.sql(`UPDATE deal_line SET description = 'Gold plating' WHERE id = $1`, [id]);
  await drainQueue(app.nest);
  expect(await mailsOn('Lines')).toEqual([
    {
      body: expect.stringMatching(/Gold plating [\d.]+ [\d.]+ [A-Z]{3}/),
      about: expect.arrayContaining([`Deal:${deal}`]),
    },
  ]);
});

describeInBrowser('the scheduler screens', () => {
  const visit = useBrowser(() => app.url);
  const choose = async (page, label: string, option: string) => {
    await page.getByRole('combobox', { name: label }).click();
    await page.getByRole('option', { name: option, exact: true }).click();
  };

  it('make a script, run it and show the run', async () => {
    const page = await visit({ as: 'admin', path: '/scheduler/scripts' });
    await page.getByRole('link', { name: 'New script' }).click();
    await page.getByLabel('Name').fill('Nudge');
    await choose(page, 'Task', 'Call an HTTP endpoint');
    await page.getByLabel('Address').fill(app.url);
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('No host may be called yet').waitFor();
    await expectAccessible(page);

    await page.getByRole('combobox', { name: 'Task' }).click();
    await page.getByRole('option', { name: /approvers/i }).click();
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('button', { name: 'Run now' }).click();
    await page.getByRole('cell', { name: 'Queued' }).waitFor();
    await drainQueue(app.nest);
    await page.getByRole('cell', { name: 'Succeeded' }).waitFor();

    await page.getByRole('combobox', { name: 'Result' }).selectOption('failed');
    await page.getByText('No runs to show').waitFor();
  });

  it('find the contracts that end soon, and mail HR once for each after a wait', async () => {
    await app.sql(`UPDATE employee SET end_date = $1::date + 20 WHERE staff_number IN ('1057', '1058')`, [
      app.clock.now(),
    ]);
    const page = await visit({ as: 'admin', path: '/scheduler/scripts/new' });
    await page.getByLabel('Name').fill('Ending contracts');
    await choose(page, 'Task', 'Find records');
    await choose(page, 'Records', 'Employees');
    await page.getByLabel('Further filter').fill('filter[staffNumber][in]=1056,1057,1058');
    await choose(page, 'With this date', 'End date');
    await page.getByLabel('Within so many days').fill('30');
    await choose(page, 'Fields to pass on', 'IBAN');
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Add a step' }).click();
    const step = page.getByRole('group', { name: 'Step 2' });
    await step.getByLabel('Wait first').fill('2');
    await step.getByRole('combobox', { name: 'Task' }).click();
    await page.getByRole('option', { name: 'Send a mail' }).click();
    await step.getByLabel('Subject').fill('A contract ends');
    await step.getByLabel('Once for each record').check();
    await page.getByRole('button', { name: 'Save' }).click();
    await step.locator('[name=to][aria-invalid=true]').fill('hr@example.com');
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Save' }).click();

    await page.getByRole('button', { name: 'Run now' }).click();
    await page.getByRole('cell', { name: 'Queued' }).waitFor();
    await drainQueue(app.nest);
    await page.getByText('Step 2 of 2').click();
    const steps = page.getByRole('list', { name: 'Steps' });
    await steps.getByText(/^Continues/).waitFor();
    await expectAccessible(page);
    await app.sql(
      `UPDATE keelson_job_queue SET due_at = now() - interval '1 hour' WHERE type = 'scheduler.run-script'`,
    );
    await drainQueue(app.nest);
    await steps.getByText(/2 of 2 done/).waitFor();

    const mails = await mailsOn('A contract ends');
    expect(mails).toEqual(
      Array(2).fill({
        body: expect.stringMatching(/^- .+ · IBAN: •••• \d{4}$/),
        about: [expect.any(String)],
      }),
    );
  });

  it('keep a typed secret out of the stored draft', async () => {
    const page = await visit({ as: 'admin', path: '/scheduler/scripts/new' });
    const drafts = () => page.evaluate(() => JSON.stringify(sessionStorage));
    await choose(page, 'Task', 'Call an HTTP endpoint');
    await page.getByLabel('Authorization header').fill('Bearer 0f9e8d');
    await page.getByLabel('Name').fill('Typed last');
    await until(async () => (await drafts()).includes('Typed last'));
    expect(await drafts()).not.toContain('0f9e8d');
    await expectAccessible(page);
  });

  it('show a run that a trigger starts without a reload, and retry and send it again, on a phone', async () => {
    const admin = await app.as('admin');
    const mail = { task: 'mail.send', params: { to: 'hr@example.com', subject: 'Renamed' } };
    const { body: script } = await admin
      .post('/_keelson/scripts')
      .send({ name: 'Renamed', ...mail, then: [mail] });
    const page = await visit({
      as: 'admin',
      path: '/scheduler/triggers/new',
      viewport: PHONE,
      colorScheme: 'dark',
    });
    await page.getByLabel('Name').fill('Renamed');
    await choose(page, 'Script', 'Renamed');
    await choose(page, 'Records', 'Companies');
    await choose(page, 'Event', 'A record is changed');
    await choose(page, 'Only when these fields change', 'Name');
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('Companies: A record is changed (Name)').waitFor();
    await page.getByText('No runs to show').waitFor();

    const setSteps = (steps: object[]) =>
      app.sql('UPDATE keelson_scripts SET steps = $2 WHERE id = $1', [script.id, JSON.stringify(steps)]);
    await setSteps([{ task: 'mail.send' }]);
    await app.sql(`UPDATE company SET name = name || ' AG' WHERE id = (SELECT id FROM company LIMIT 1)`);
    await drainQueue(app.nest);
    await page.getByRole('list', { name: 'Log' }).getByRole('link').click();
    await page.getByRole('button', { name: 'Retry from step 2' }).waitFor();
    await expectNoOverflow(page);
    await expectAccessible(page);

    await setSteps([mail]);
    await page.getByRole('button', { name: 'Retry from step 2' }).click();
    await page.getByRole('list', { name: 'Steps' }).getByText('Waiting').waitFor();
    await drainQueue(app.nest);
    await page.getByRole('button', { name: 'Send again' }).click();
    await page.getByRole('list', { name: 'Log' }).getByText('Queued').waitFor();
    await drainQueue(app.nest);
    expect(await mailsOn('Renamed')).toHaveLength(4);
  });

  it('warn on the jobs screen of a consumer that fails', async () => {
    await app.sql(`UPDATE keelson_feed_consumers SET failures = 3, error_code = 'busy'`);
    const page = await visit({ as: 'admin', path: '/jobs?tab=feed' });
    await page
      .getByRole('alert')
      .getByText(/are failing.*scheduler.triggers/)
      .waitFor();
    await page.getByRole('row', { name: /scheduler.triggers Failed .* 3 busy/ }).waitFor();
    await expectAccessible(page);
  });

  it("make a schedule with a preview, and list it in the viewer's zone", async () => {
    const page = await visit({
      as: 'admin',
      path: '/scheduler/schedules/new',
      timezoneId: 'Europe/Istanbul',
    });
    await page.getByLabel('Name').fill('Early');
    await choose(page, 'Script', 'Task digest');
    await page.getByLabel('Minute').fill('0 0 30 2 *');
    await page.getByText('This date never comes.').waitFor();
    await choose(page, 'Repeats', 'Every weekday');
    await page.getByLabel('Hour').fill('5');
    await page.getByText('At 05:00, Monday through Friday').waitFor();
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('tab', { name: 'Log', selected: true }).waitFor();

    await page.getByRole('tab', { name: 'Settings' }).click();
    await page.getByLabel('Minute').fill('15');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('tab', { name: 'Log', selected: true }).waitFor();
    await page.getByRole('link', { name: 'Schedules' }).click();
    await page.getByRole('columnheader', { name: 'Next run (UTC+3)' }).waitFor();
    await page
      .getByRole('row', { name: /Early Task digest 15 5 \* \* 1-5 Europe\/Istanbul .*05:15 On/i })
      .waitFor();
    await page.getByText('3 of 30 schedules').waitFor();
    await expectAccessible(page);
  });

  it('make a trigger on a transition', async () => {
    const page = await visit({ as: 'admin', path: '/scheduler/triggers/new' });
    await page.getByLabel('Name').fill('Approved leave');
    await choose(page, 'Script', 'Task digest');
    await choose(page, 'Records', 'Leave requests');
    await choose(page, 'Event', 'A record takes a transition');
    await choose(page, 'Transition', 'Approve');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('Leave requests: Approve').waitFor();
    await page.getByRole('button', { name: 'Delete' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await page.getByRole('link', { name: 'A deal is won' }).waitFor();
  });

  it("say why a schedule stopped, and lead from its run to the script's log, on a phone", async () => {
    const id = await idOf('schedules', 'Before the weekend');
    await app.sql(`UPDATE keelson_schedules SET next_run_at = now(), run_as_id = $2 WHERE id = $1`, [
      id,
      crypto.randomUUID(),
    ]);
    await tickSchedules(app.nest);
    await drainQueue(app.nest);

    const page = await visit({
      as: 'admin',
      path: `/scheduler/schedules/${id}`,
      viewport: PHONE,
      colorScheme: 'dark',
    });
    await page.getByRole('alert').getByText('The user it runs as is no longer active.').waitFor();
    await settled(page);
    await expectNoOverflow(page);
    await expectAccessible(page);
    await page.getByRole('list', { name: 'Log' }).getByRole('link').click();
    await page.getByRole('link', { name: 'Show this run in the script’s log' }).click();
    await page.waitForURL(/scheduler\/scripts\/.*\?run=/);
    await page.getByRole('dialog').getByRole('link', { name: 'Before the weekend' }).click();
    await page.getByRole('button', { name: 'Switch on' }).click();
    await page.getByRole('button', { name: 'Switch off' }).waitFor();
  });
});

describeOnServer('two worker processes', () => {
  it('fire each due time once', async () => {
    const admin = await app.as('admin');
    const script = await idOf('scripts', 'Task digest');
    for (let count = 0; count < 20; count++) {
      const schedule = { name: 'Raced', script, cron: '0 0 29 2 *', catchUp: true };
      await admin.post('/_keelson/schedules').send(schedule).expect(201);
    }
    const workers = [1, 2].map(() => keelson(['start', '--worker'], environmentFor(app.database)));
    const gate = new pg.Client(app.database.options.url);
    const tally = () =>
      app.sql(`SELECT count(*)::int AS runs, count(*) FILTER (WHERE result = 'succeeded')::int AS succeeded
        FROM keelson_script_runs JOIN keelson_schedules schedule ON schedule.id = schedule_id
        WHERE name = 'Raced' GROUP BY schedule_id, due_at`);
    try {
      await gate.connect();
      await Promise.all(workers.map((worker) => worker.printed(/working jobs/)));
      for (const round of [1, 2, 3]) {
        // Both are held at the table until they can see the same due times at the same moment.
        await gate.query(`BEGIN; LOCK keelson_schedules;
          UPDATE keelson_schedules SET next_run_at = now() WHERE name = 'Raced'`);
        const waiting = `SELECT FROM pg_locks WHERE relation = 'keelson_schedules'::regclass AND NOT granted
          AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;
        await until(async () => (await app.sql(waiting)).length >= 2);
        await gate.query('COMMIT');
        await until(async () => (await tally()).filter(({ succeeded }) => succeeded).length === 20 * round);
      }
    } finally {
      await gate.end();
      await Promise.all(workers.map((worker) => worker.stop('SIGTERM')));
    }
    expect(await tally()).toEqual(Array(60).fill({ runs: 1, succeeded: 1 }));
  });
});
