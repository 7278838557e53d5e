import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTestDatabase } from 'keelson/testing';
import request from 'supertest';
import { TEST_SECRET } from '../support/app.js';
import { runCommand } from '../support/commands.js';
import { describeOnServer } from '../support/on-server.js';
import { AppProcess, keelson, runKeelson } from '../support/processes.js';

const dataDir = mkdtempSync(join(tmpdir(), 'keelson-first-run-'));
const running: AppProcess[] = [];
const track = (process: AppProcess) => running[running.push(process) - 1];

afterEach(() => Promise.all(running.splice(0).map((process) => process.stop())));
afterAll(() => rmSync(dataDir, { recursive: true }));

const STAFF =
  'Staff number,Name,Office,Hire date,Manager,National ID\n7,Ada Example,Berlin,2020-01-06,8,98765438901\n8,Bo Example,Istanbul,2019-05-02,,';

async function tokenOf(url: string, user: string) {
  const browser = request.agent(url);
  await browser.post('/_keelson/dev/sign-in').send({ user });
  const { body } = await browser.post('/_keelson/tokens').send({ name: 'script' }).expect(201);
  return (at = url) => request.agent(at).auth(body.token, { type: 'bearer' });
}

/** The main job, as a script with bearer tokens does it. Answers a check that all of it is still there. */
async function importAndApprove(url: string) {
  const [admin, employee, hr] = [
    await tokenOf(url, 'admin'),
    await tokenOf(url, 'employee'),
    await tokenOf(url, 'hr'),
  ];
  expect((await admin().post('/api/employees/import').send({ csv: STAFF })).body).toMatchObject({
    created: 2,
    failed: 0,
  });

  let leave;
  // The first working day from next spring on that the demo has left free.
  for (let day = 1; !leave?.id; day++) {
    const date = `${new Date().getFullYear() + 1}-04-${String(day).padStart(2, '0')}`;
    expect(day).toBeLessThan(30);
    ({ body: leave } = await employee()
      .post('/api/leave-requests')
      .send({ type: 'annual', startDate: date, endDate: date }));
  }
  const path = `/api/leave-requests/${leave.id}`;
  await employee().post(`${path}/transitions/submit`).send({}).expect(200);
  await hr().post(`${path}/transitions/approve`).send({ comment: 'Enjoy' }).expect(200);
  await hr().post(`${path}/transitions/reject`).send({ comment: 'Too late' }).expect(409);

  return async (at: string) => {
    expect((await employee(at).get(path)).body.state).toBe('approved');
    const { body } = await admin(at).get('/api/employees?filter[staffNumber][eq]=7');
    expect(body.items).toMatchObject([{ nationalId: '•••• 8901', manager: { label: 'Bo Example' } }]);
  };
}

it('npm start runs the embedded database, survives a kill and a Ctrl-C, and refuses a second process', async () => {
  const env = { KEELSON_DATA_DIR: dataDir };
  const npmStart = () => track(new AppProcess('npm', ['start'], env));

  const first = npmStart();
  const url = await first.address();
  await request(url)
    .get('/')
    .set('Accept', 'text/html')
    .expect(200, /<script/);
  const expectAllThere = await importAndApprove(url);

  const rival = npmStart();
  expect(await rival.exited).toBe(1);
  expect(rival.output).toContain(`Keelson is already running on the data folder ${dataDir}`);

  await first.stop('SIGKILL');
  const second = npmStart();
  await expectAllThere(await second.address());
  await second.stop('SIGINT');

  const third = npmStart();
  await expectAllThere(await third.address());
  expect(third.output).not.toMatch(/Loaded the demo|Installing|Building/);
  // Killing npm alone must not leave the server behind.
  third.child.kill('SIGKILL');
  await third.exited;
  expect(await runKeelson(['audit', 'verify'], env)).toMatchObject({ code: 0 });
}, 400_000);

describeOnServer('with DATABASE_URL', () => {
  it('starts only once it is migrated, and loads the demo only into an empty database', async () => {
    const database = await createTestDatabase();
    const env = { DATABASE_URL: database.options.url, KEELSON_DATA_DIR: dataDir };
    try {
      expect(await runKeelson(['start'], env)).toEqual({
        code: 1,
        output: expect.stringContaining('Run "keelson migrate" first'),
      });
      const migrations = await Promise.all([runKeelson(['migrate'], env), runKeelson(['migrate'], env)]);
      expect(migrations.map(({ code }) => code)).toEqual([0, 0]);
      expect(await runKeelson(['demo'], env)).toMatchObject({ code: 0 });
      expect(await runCommand(['demo'], env)).toEqual({
        code: 1,
        output: expect.stringContaining('already holds a company'),
      });

      const server = track(keelson(['start'], env));
      const url = await server.address();
      await (
        await importAndApprove(url)
      )(url);
      expect(await server.stop('SIGTERM')).toBe(0);
    } finally {
      await database.drop();
    }
  }, 400_000);
});

it.each([
  ['PORT', { PORT: 'eighty' }],
  ['KEELSON_AUTH', { KEELSON_AUTH: 'dev', HOST: '0.0.0.0' }],
  [
    'KEELSON_AUTH',
    {
      KEELSON_AUTH: 'dev',
      NODE_ENV: 'production',
      DATABASE_URL: 'postgres://127.0.0.1:1/none',
      KEELSON_SECRET: TEST_SECRET,
    },
  ],
])('stops with the name %s for %j', async (name, env) => {
  const { code, output } = await runKeelson(['start'], { KEELSON_DATA_DIR: dataDir, ...env });
  expect({ code, output }).toEqual({ code: 1, output: expect.stringContaining(name) });
  expect(output).not.toContain('    at ');
});

it('lists its commands without opening a database, and refuses an unknown flag', async () => {
  expect(await runKeelson(['--help'], { DATABASE_URL: 'nonsense' })).toEqual({
    code: 0,
    output: expect.stringContaining('keelson audit verify'),
  });
  const misuse = await runKeelson(['migrate', '--force'], { KEELSON_DATA_DIR: dataDir });
  expect(misuse).toEqual({ code: 2, output: expect.stringContaining('Usage: keelson migrate') });
});
