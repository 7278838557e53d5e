import { generateKeyPair, UnsecuredJWT } from 'jose';
import { Command, Extensions } from 'keelson/core';
import request from 'supertest';
import { Routes } from '../../libs/core/src/internal.js';
import { TestApp } from '../support/app.js';
import { freePort } from '../support/cluster.js';
import { TestProvider } from './provider.js';

const ME = '/_keelson/me';
const app = new TestApp();
const provider = new TestProvider();
const PUBLIC_URL = 'https://hr.example.com';

beforeAll(async () => {
  const env = {
    ...(await provider.start(PUBLIC_URL)),
    KEELSON_AUTH: 'oidc,proxy,bearer',
    KEELSON_JWT_AUDIENCE: 'keelson-api',
    KEELSON_TRUSTED_PROXIES: '127.0.0.1',
    KEELSON_PROXY_NAME_HEADER: 'X-Forwarded-Name',
    KEELSON_PROXY_TIME_HEADER: 'X-Forwarded-Auth-Time',
    KEELSON_ROLES: 'admin=it-admins, hr[department]=People',
    KEELSON_LOG_LEVEL: 'silent',
  };
  await app.start({ env });
});
afterEach(() => app.clock.reset());
afterAll(() => Promise.all([app.stop(), provider.stop()]));

const now = () => Math.floor(Date.now() / 1000);
const emailOf = async (staffNumber) =>
  (await app.sql('SELECT email FROM employee WHERE staff_number = $1', [String(staffNumber)]))[0].email;

function proxied(user: string, headers: Record<string, unknown> = {}) {
  const named = Object.entries({ user, ...headers }).map(([name, value]) => [`x-forwarded-${name}`, value]);
  return request.agent(app.url).set(Object.fromEntries(named));
}

describe('OpenID Connect', () => {
  const cookies = (response) => (response.headers['set-cookie'] ?? []).map((line) => line.split(';')[0]);

  /** Goes to the provider and logs in there. Answers what the browser would then bring back. */
  async function atProvider(account: string, query = {}) {
    const start = await request(app.url).get('/_keelson/sign-in').query(query).expect(302);
    const browser = request.agent(provider.issuer);
    const follow = (response) => browser.get(response.headers.location.replace(provider.issuer, ''));
    const login = await follow(start);
    const back = await follow(await browser.post(login.headers.location).type('form').send({ account }));
    return {
      asked: new URL(start.headers.location).searchParams,
      callback: back.headers.location.replace(PUBLIC_URL, ''),
      cookie: cookies(start),
    };
  }

  async function finish({ callback, cookie }) {
    const response = await request(app.url).get(callback).set('Cookie', cookie).expect(303);
    const client = request.agent(app.url).set('Cookie', cookies(response).join('; '));
    return { response, client, location: response.headers.location };
  }

  const signIn = async (account: string, query?: object) => finish(await atProvider(account, query));

  it('signs in with PKCE, state and nonce, links the employee, and returns to the page', async () => {
    const email = (await emailOf(1020)).toUpperCase();
    provider.accounts.a1 = { email, email_verified: true, preferred_username: 'ayse', department: 'People' };
    const attempt = await atProvider('a1', { return_to: '/r/employees?q=a' });
    expect([...attempt.asked.keys()]).toEqual(expect.arrayContaining(['code_challenge', 'state', 'nonce']));

    const { response, client, location } = await finish(attempt);
    expect(location).toBe('/r/employees?q=a');
    expect(response.headers['set-cookie'].join()).toMatch(
      /__Host-keelson_session=[^;]+; Path=\/; HttpOnly; Secure/,
    );
    const { body } = await client.get(ME).expect(200);
    expect(body).toMatchObject({
      name: 'ayse',
      fresh: true,
      attributes: { employeeId: await app.employeeId(1020) },
    });
    expect(body.permissions).toContain('employee.salary.unmask');
  });

  it('knows the person by issuer and subject from then on, and takes a lost role from all their sessions', async () => {
    provider.accounts.a2 = { email: await emailOf(1021), email_verified: true, groups: ['it-admins'] };
    const first = (await signIn('a2')).client;
    await first.get('/api/users').expect(200);

    provider.accounts.a2 = { email: await emailOf(1022), email_verified: true };
    const second = (await signIn('a2')).client;
    expect((await second.get(ME)).body.attributes.employeeId).toBe(await app.employeeId(1021));
    await first.get('/api/users').expect(403);
  });

  it('does not link by an address that the provider has not verified', async () => {
    provider.accounts.a3 = { email: await emailOf(1003), email_verified: false, preferred_username: 'hr' };
    const { body } = await (await signIn('a3')).client.get(ME);
    expect(body).toMatchObject({
      name: 'hr-2',
      permissions: [],
      attributes: { unmatched: 'no_verified_email' },
    });
  });

  it('asks for a fresh sign-in after five minutes, and has the provider prompt for it', async () => {
    const { client } = await signIn('a1');
    app.clock.advance({ minutes: 5, seconds: 1 });
    expect((await client.post('/_keelson/tokens').send({ name: 'a' }).expect(401)).body.code).toBe(
      'reauth_required',
    );
    expect((await atProvider('a1', { fresh: true })).asked.get('prompt')).toBe('login');
  });

  it('never returns to another site', async () => {
    expect((await signIn('a1', { return_to: '//other.example/x' })).location).toBe('/');
  });

  it("refuses an answer that another browser's attempt got, or that is used twice", async () => {
    const [mine, theirs] = [await atProvider('a1'), await atProvider('a2')];
    expect((await finish({ ...theirs, cookie: mine.cookie })).location).toBe('/?sign_in_error=failed');
    const renamed = mine.cookie[0].replace(/^[^=]+/, theirs.cookie[0].split('=')[0]);
    expect((await finish({ ...theirs, cookie: renamed })).location).toBe('/?sign_in_error=failed');

    expect((await finish(mine)).location).toBe('/');
    const again = await finish(mine);
    expect(again.location).toBe('/?sign_in_error=failed');
    await again.client.get(ME).expect(401);
  });

  it('explains a sign-in that was cancelled', async () => {
    expect((await signIn('', { return_to: '/inbox' })).location).toBe('/inbox?sign_in_error=failed');
  });

  it('turns a former employee away, and logs it', async () => {
    await app.sql("UPDATE employee SET end_date = current_date - 3 WHERE staff_number = '1023'");
    provider.accounts.a4 = { email: await emailOf(1023), email_verified: true, groups: ['it-admins'] };
    expect((await signIn('a4')).location).toBe('/?sign_in_error=refused');
    expect(await app.sql("SELECT FROM keelson_audit_entries WHERE kind = 'sign-in' AND NOT ok")).toHaveLength(
      1,
    );
  });

  it('leaves no demo sign-in', async () => {
    await request(app.url).post('/_keelson/dev/sign-in').send({ user: 'admin' }).expect(404);
    expect((await request(app.url).get('/_keelson/sign-in/options')).body).toEqual({
      demoUsers: [],
      provider: true,
    });
  });
});

describe('a sign-in proxy', () => {
  it('makes one user and one session of a first page load', async () => {
    const name = Buffer.from('Gül Şahin').toString('latin1');
    const client = proxied('gul', { name, groups: 'staff, it-admins', for: '203.0.113.9' });
    const answers = await Promise.all(Array.from({ length: 8 }, () => client.get(ME).expect(200)));
    expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
    expect(answers[0].body.displayName).toBe('Gül Şahin');
    expect((await client.get('/_keelson/sessions')).body.items).toMatchObject([{ address: '203.0.113.9' }]);
    const { body } = await client.get('/_keelson/audit?filter[user][eq]=gul&filter[kind][eq]=sign-in');
    expect(body.items).toHaveLength(1);
  });

  it('takes a role away with its group', async () => {
    await proxied('p1', { groups: 'it-admins' }).get('/api/users').expect(200);
    await proxied('p1').get('/api/users').expect(403);
  });

  it('is not believed about a user who is named twice', async () => {
    await proxied(['p1', 'gul'] as any)
      .get(ME)
      .expect(401);
  });

  it.each([
    ['Unix seconds', () => now() - 10, true],
    ['RFC 3339', () => new Date().toISOString(), true],
    ['six minutes ago', () => now() - 360, false],
    ['milliseconds', () => Date.now(), false],
    ['the future', () => now() + 3600, false],
    ['nonsense', () => 'yesterday', false],
  ])('with a sign-in time in %s', async (_, time, fresh) => {
    await proxied('p2', { 'auth-time': time() })
      .post('/_keelson/tokens')
      .send({ name: 'a' })
      .expect(fresh ? 201 : 401);
  });

  it('does not keep a timed-out session open, until the person signs in again', async () => {
    const client = proxied('p3', { 'auth-time': now() - 100 });
    await client.get(ME).expect(200);
    app.clock.advance({ minutes: 31 });
    await client.get(ME).expect(401);
    await proxied('p3', { 'auth-time': now() }).get(ME).expect(200);

    await client.get('/_keelson/sign-in?return_to=/inbox').expect('Location', '/inbox');
    await client.get(ME).expect(200);
    await client.post('/_keelson/sign-out').expect(204);
    await client.get(ME).expect(401);
  });
});

describe('someone who matches no single employee', () => {
  const admin = () => proxied('root', { groups: 'it-admins', 'auth-time': now() });
  const listed = async (name) =>
    (await admin().get('/api/users').query({ 'filter[unmatched][empty]': false, 'filter[name][eq]': name }))
      .body.items[0];
  const setEmail = (email, ...staff) =>
    app.sql('UPDATE employee SET email = $1 WHERE staff_number = ANY ($2)', [email, staff]);

  it("is on the admin's list with the reason, and is linked once the record is mended", async () => {
    const client = proxied('twin', { email: 'twin@example.com' });
    for (const [staff, reason] of [
      [[], 'no_employee'],
      [['1024', '1025'], 'several_employees'],
    ] as const) {
      await setEmail('twin@example.com', ...staff);
      expect((await client.get('/_keelson/meta')).body.modules.users).toEqual({ unmatched: reason });
      expect((await listed('twin')).unmatched).toBe(reason);
    }
    await setEmail(null, '1025');
    expect((await client.get(ME)).body.attributes).toEqual({ employeeId: await app.employeeId(1024) });
    expect(await listed('twin')).toBeUndefined();
  });

  it('does not take over an employee who has a user, or one whose address only looks like theirs', async () => {
    await setEmail('kai@example.com', '1026');
    const kelvinSign = Buffer.from('\u212Aai@example.com').toString('latin1');
    expect((await proxied('kelvin', { email: kelvinSign }).get(ME)).body.attributes.unmatched).toBe(
      'no_employee',
    );
    await proxied('kai', { email: 'kai@example.com' }).get(ME);
    expect((await proxied('kai2', { email: 'kai@example.com' }).get(ME)).body.attributes.unmatched).toBe(
      'employee_taken',
    );
  });

  it("learns nobody's name from any route", async () => {
    const stranger = proxied('stranger');
    const paths = app.nest
      .get(Routes)
      .all.filter(({ method, path }) => method === 'GET' && !path.includes(':'));
    expect(paths.length).toBeGreaterThan(30);
    const naming = [];
    for (const { path } of paths)
      for (const query of ['', '?q=Richter'])
        if (/Richter/.test((await stranger.get(path + query)).text)) naming.push(path + query);
    expect(naming).toEqual([]);
  });

  it('can be linked by an admin, and stays unlinked when an admin says so', async () => {
    const client = proxied('late', { email: 'late@example.com' });
    await client.get(ME);
    const { id, version } = await listed('late');
    const employee = await app.employeeId(1027);
    const linked = await admin().patch(`/api/users/${id}`).send({ version, employee }).expect(200);
    expect((await client.get(ME)).body.attributes).toEqual({ employeeId: employee });

    await setEmail('late@example.com', '1027');
    await admin()
      .patch(`/api/users/${id}`)
      .send({ version: linked.body.version, employee: null })
      .expect(200);
    expect((await client.get(ME)).body.attributes).toEqual({});
  });
});

describe('a JWT', () => {
  const send = async (token: string | Promise<string>, path = ME) =>
    request(app.url)
      .get(path)
      .auth(await token, { type: 'bearer' });

  it('is the same user as in the browser', async () => {
    expect((await send(provider.jwt({ sub: 'a1' }))).body).toMatchObject({
      name: 'ayse',
      via: 'bearer',
      fresh: false,
    });
  });

  it.each([
    ['for another audience', () => provider.jwt({ sub: 'a1', aud: 'keelson' })],
    ['from another issuer', () => provider.jwt({ sub: 'a1', iss: 'https://other.example' })],
    ['that has expired', () => provider.jwt({ sub: 'a1', exp: now() - 60 })],
    ['that never expires', () => provider.jwt({ sub: 'a1', exp: undefined })],
    ['for nobody', () => provider.jwt({})],
    [
      'signed with another key',
      async () => provider.jwt({ sub: 'a1' }, (await generateKeyPair('RS256')).privateKey),
    ],
    [
      'that is not signed',
      () =>
        new UnsecuredJWT({ sub: 'a1', iss: provider.issuer, aud: 'keelson-api', exp: now() + 60 }).encode(),
    ],
    ['that is no JWT', () => 'a.b.c'],
  ])('%s is refused', async (_, token) => {
    expect((await send(token())).status).toBe(401);
  });

  it('cannot bring back a role that a newer one has lost', async () => {
    const older = provider.jwt({ sub: 'j1', groups: ['it-admins'], iat: now() - 100 });
    expect((await send(older, '/api/users')).status).toBe(200);
    expect((await send(provider.jwt({ sub: 'j1', groups: [] }), '/api/users')).status).toBe(403);
    expect((await send(older, '/api/users')).status).toBe(403);
  });

  it('cannot be traded for a personal token, however fresh', async () => {
    const token = await provider.jwt({ sub: 'a1', auth_time: now() });
    await request(app.url)
      .post('/_keelson/tokens')
      .auth(token, { type: 'bearer' })
      .send({ name: 'a' })
      .expect(401);
  });
});

describe('keelson users grant', () => {
  async function grant(...args: string[]) {
    const lines = [];
    const command = app.nest
      .get(Extensions)
      .all(Command)
      .find(({ name }) => name === 'users grant');
    await command.run({ args, flags: {}, print: (line) => lines.push(line) } as any);
    return lines.join('\n');
  }

  it('recovers an admin who is disabled', async () => {
    await proxied('locked-out').get(ME);
    await app.sql("UPDATE app_user SET disabled = true WHERE name = 'locked-out'");
    expect(await grant('locked-out', 'admin')).toBe('locked-out has the role admin.');
    await proxied('locked-out').get('/api/users').expect(200);
  });

  it('gives the role to the owner of an address, and not to someone who took it as their login name', async () => {
    const email = 'boss@example.com';
    const token = await provider.jwt({ sub: 'impostor', preferred_username: email, email });
    const impostor = request.agent(app.url).auth(token, { type: 'bearer' });
    await impostor.get(ME).expect(200);
    await grant(email, 'admin');
    await impostor.get('/api/users').expect(403);
    await proxied('the-boss', { email }).get('/api/users').expect(200);
  });

  it.each([
    ['nobody', 'admin', /no user "nobody"/],
    ['clerk', 'root', /Choose one of: hr/],
    ['clerk', 'manager', /follow from the employee record/],
  ])('refuses %s %s', async (user, role, message) => {
    await expect(grant(user, role)).rejects.toThrow(message);
  });
});

describe('an app whose provider is away, reached from an address that is not its proxy', () => {
  const other = new TestApp();
  beforeAll(async () =>
    other.start({
      env: {
        KEELSON_AUTH: 'oidc,proxy,bearer',
        KEELSON_PUBLIC_URL: PUBLIC_URL,
        KEELSON_OIDC_ISSUER: `http://127.0.0.1:${await freePort()}`,
        KEELSON_OIDC_CLIENT_ID: 'keelson',
        KEELSON_JWT_AUDIENCE: 'keelson-api',
        KEELSON_TRUSTED_PROXIES: '10.0.0.0/8',
        KEELSON_LOG_LEVEL: 'silent',
      },
    }),
  );
  afterAll(() => other.stop());

  it('believes no proxy header', async () => {
    await request(other.url)
      .get(ME)
      .set({ 'x-forwarded-user': 'admin', 'x-forwarded-for': '10.0.0.1' })
      .expect(401);
  });

  it('says that the provider is away', async () => {
    await request(other.url)
      .get('/_keelson/sign-in')
      .expect('Location', '/?sign_in_error=provider_unavailable');
    const { body } = await request(other.url)
      .get(ME)
      .auth(await provider.jwt({ sub: 'a1' }), { type: 'bearer' });
    expect(body).toMatchObject({ status: 503, code: 'provider_unavailable' });
  });
});
