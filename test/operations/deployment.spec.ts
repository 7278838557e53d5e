import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { TestProvider } from '../session/provider.js';
import { TEST_SECRET } from '../support/app.js';
import { describeInBrowser, expectAccessible, settled, useBrowser } from '../support/browser.js';
import { freePort, postgresBin, startCluster } from '../support/cluster.js';
import { runCommand } from '../support/commands.js';
import { type AppProcess, keelson, runKeelson } from '../support/processes.js';

const describeDeployed = postgresBin ? describeInBrowser : describe.skip;

/** The steps of docs/going-live.md and docs/deployment.md: each test goes on from where the last one stopped. */
describeDeployed('a production deployment under a base path', () => {
  const provider = new TestProvider();
  const folder = mkdtempSync(join(tmpdir(), 'keelson-backup-'));
  const [dump, anchor] = [join(folder, 'keelson.dump'), join(folder, 'anchor.json')];
  let cluster, env, url: string, server: AppProcess, token: string;
  const visit = useBrowser(() => url);

  const run = (program: string, ...args: string[]) => execFileSync(join(postgresBin, program), args);
  const databaseUrl = (name: string) => `postgres://keelson@127.0.0.1:${cluster.port}/${name}`;
  const call = (path: string, base = url) =>
    fetch(base + path, { headers: { authorization: `Bearer ${token}` } });

  async function sql(connection: string, ...statements: string[]) {
    const client = new pg.Client(connection);
    await client.connect();
    for (const statement of statements) await client.query(statement);
    await client.end();
  }

  async function logIn(page, account: string) {
    await page.getByLabel('Account').fill(account);
    await page.getByRole('button', { name: 'Log in' }).click();
  }

  async function signIn(account: string, path = '/') {
    const page = await visit({ path });
    await page.getByRole('link', { name: 'Sign in' }).click();
    await logIn(page, account);
    await page.waitForURL(url + path);
    await settled(page);
    return page;
  }

  beforeAll(async () => {
    cluster = await startCluster();
    await sql(cluster.url, 'CREATE ROLE keelson LOGIN', 'CREATE DATABASE keelson OWNER keelson');
    const port = await freePort();
    url = `http://127.0.0.1:${port}/hr`;
    env = {
      ...(await provider.start(new URL(url).origin, '/hr')),
      NODE_ENV: 'production',
      PORT: String(port),
      DATABASE_URL: databaseUrl('keelson'),
      KEELSON_SECRET: TEST_SECRET,
      KEELSON_AUTH: 'oidc,bearer',
      KEELSON_BASE_PATH: '/hr',
      KEELSON_BUILD_ID: '2027.1_a',
      KEELSON_LATENCY_MS: '60000',
    };
    provider.accounts.u1 = { name: 'Ada Example', email: 'ada@example.com', email_verified: true };
    provider.accounts.u2 = { name: 'Bora Example', email: 'bora@example.com', email_verified: true };
  });

  afterAll(async () => {
    await server?.stop();
    await provider.stop();
    cluster?.remove();
    rmSync(folder, { recursive: true });
  });

  it('migrates an empty database, and names the first admin', async () => {
    expect(await runKeelson(['migrate'], env)).toMatchObject({ code: 0 });
    const grant = await runCommand(['users', 'grant', 'Ada@example.com', 'admin'], env);
    expect(grant).toMatchObject({ code: 0, output: expect.stringContaining('first signs in') });
  });

  it('starts, and says where', async () => {
    server = keelson(['start'], env);
    expect(await server.address()).toBe(url);
  });

  it('signs that admin in through the provider, who can then import the staff', async () => {
    const page = await signIn('u1', '/r/users');
    await page.getByRole('link', { name: 'Ada Example' }).waitFor();
    expect(await page.locator('meta[name=keelson-build]').getAttribute('content')).toBe('2027.1_a');
    const { items } = await (await page.request.get(`${url}/_keelson/audit`)).json();
    expect(items).toContainEqual(
      expect.objectContaining({ model: 'User', user: 'command', action: 'grant' }),
    );

    const post = async (path, data) => (await page.request.post(url + path, { data })).json();
    await post('/api/offices', { name: 'Izmir' });
    const csv =
      'staffNumber,name,email,office,hireDate\n1,Bora Example,b.example@example.com,Izmir,2020-01-01';
    expect(await post('/api/employees/import', { csv })).toMatchObject({ created: 1 });
    ({ token } = await post('/_keelson/tokens', { name: 'checks' }));
  });

  it('explains to someone unmatched, whom the admin links after signing in again in a new tab', async () => {
    const bora = await signIn('u2');
    await bora.getByText('No current employee has your e-mail address').waitFor();
    await expectAccessible(bora);

    const ada = await signIn('u1', '/unmatched');
    await expectAccessible(ada);
    await sql(
      env.DATABASE_URL,
      "UPDATE keelson_credential SET authenticated_at = now() - interval '6 minutes'",
    );
    await ada.getByRole('row', { name: /Bora/ }).getByRole('button', { name: 'Link' }).click();
    await ada.getByRole('combobox', { name: 'Employee' }).click();
    await ada.getByRole('option', { name: 'Bora Example' }).click();
    const [tab] = await Promise.all([
      ada.context().waitForEvent('page'),
      ada.getByRole('dialog').getByRole('button', { name: 'Link' }).click(),
    ]);
    await ada.getByRole('dialog', { name: 'Confirm that it is you' }).waitFor();
    await logIn(tab, 'u1');
    await ada.getByRole('row', { name: /Bora/ }).waitFor({ state: 'detached' });

    expect((await (await bora.request.get(`${url}/api/employees`)).json()).items).toMatchObject([
      { staffNumber: '1' },
    ]);
  });

  it("has the provider ask again after a sign-out, though the provider's own session goes on", async () => {
    const page = await signIn('u2');
    await page.getByRole('button', { name: /^Account/ }).click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await page.getByRole('link', { name: 'Sign in' }).click();
    await page.getByRole('button', { name: 'Log in' }).waitFor();
  });

  it('logs each call as JSON, and ignores added latency', async () => {
    const requestId = (await call('/api/employees?q=Bora')).headers.get('x-request-id');
    const [line] = await server.printed(new RegExp(`.*${requestId}.*\n`));
    expect(JSON.parse(line)).toMatchObject({ requestId, route: '/api/employees', status: 200 });
    expect(server.output).toContain('ignored in production');
    for (const secret of ['Bora', token, 'code=']) expect(server.output).not.toContain(secret);
  });

  it('answers 503 while the database is down, stays healthy, and recovers by itself', async () => {
    cluster.stop('immediate');
    expect(await (await call('/api/employees')).json()).toMatchObject({ status: 503, code: 'unavailable' });
    expect((await call('/_keelson/health')).status).toBe(200);
    const ready = await call('/_keelson/ready');
    expect([ready.status, await ready.text()]).toEqual([503, '{"status":"not_ready","failed":["database"]}']);

    cluster.start();
    expect((await call('/api/employees')).status).toBe(200);
  });

  it('is backed up while it runs, and stops cleanly', async () => {
    writeFileSync(anchor, (await runCommand(['audit', 'anchor'], env)).output);
    run('pg_dump', '--format=custom', `--file=${dump}`, env.DATABASE_URL);
    expect(await server.stop('SIGTERM')).toBe(0);
  });

  it('comes back from the backup with its records, its tokens and a whole trail', async () => {
    await sql(cluster.url, 'CREATE DATABASE restored OWNER keelson');
    const restored = { ...env, DATABASE_URL: databaseUrl('restored') };
    run('pg_restore', '--no-owner', '--single-transaction', `--dbname=${restored.DATABASE_URL}`, dump);
    const withoutKey = await runKeelson(['start', '--web'], {
      ...restored,
      KEELSON_SECRET: `not ${TEST_SECRET}`,
    });
    expect(withoutKey).toMatchObject({ code: 1, output: expect.stringContaining('needs the key') });
    expect(await runCommand(['keys', 'status'], restored)).toMatchObject({ code: 0 });
    expect(await runCommand(['audit', 'verify', '--anchor', anchor], restored)).toMatchObject({ code: 0 });
    server = keelson(['start', '--web'], restored);
    await server.address();
    expect((await (await call('/api/employees')).json()).items).toMatchObject([{ name: 'Bora Example' }]);
  });
});
