import { jest } from '@jest/globals';
import { Connections } from 'keelson/core';
import request from 'supertest';
import { createApp } from '../../apps/server/src/create-app.js';
import { readSettings } from '../../apps/server/src/settings.js';
import { environmentFor, useApp } from '../support/app.js';
import { describeOnServer } from '../support/on-server.js';

const app = useApp();
afterEach(() => app.clock.reset());

const ME = '/_keelson/me';
const signIn = (user: string) => request(app.url).post('/_keelson/dev/sign-in').send({ user });
const cookieOf = (response) => response.headers['set-cookie'][0].split(';')[0];
const withToken = (token: string) => request.agent(app.url).auth(token, { type: 'bearer' });
const userRow = async (name: string) => (await app.sql('SELECT * FROM app_user WHERE name = $1', [name]))[0];
const trail = async (query: object) =>
  (await (await app.as('privacy')).get('/_keelson/audit').query(query).expect(200)).body.items;

async function changeUser(name: string, changes: object) {
  const { id, version } = await userRow(name);
  return (await app.as('admin')).patch(`/api/users/${id}`).send({ version, ...changes });
}

describe('the demo sign-in', () => {
  it("offers each demo user with a line on what they can do, in the browser's language", async () => {
    const { body } = await request(app.url).get('/_keelson/sign-in/options').set('Accept-Language', 'tr');
    expect(body.demoUsers.map(({ name }) => name).join()).toBe(
      'employee,manager,hr,hr2,hr-istanbul,clerk,sales,sales-lead,finance,admin,privacy',
    );
    expect(body.demoUsers[1].description).toBe('Ekibinin izinlerini onaylar.');
    expect(body.demoUsers.every(({ description }) => description)).toBe(true);
  });

  it('sets a cookie that scripts and other sites cannot use, and stores only its hash', async () => {
    const response = await signIn('hr').expect(200);
    expect(response.headers['set-cookie'][0]).toMatch(
      /^keelson_session=[\w-]{43}; Path=\/; HttpOnly; SameSite=Lax$/,
    );
    const secret = cookieOf(response).split('=')[1];
    const rows = await app.sql(
      "SELECT c::text FROM keelson_credential c WHERE secret_hash = sha256(convert_to($1, 'UTF8'))",
      [secret],
    );
    expect(rows).toHaveLength(1);
    expect(rows[0].c).not.toContain(secret);
  });

  it.each([
    ['nobody', 401],
    ['h\0r', 422],
    ['', 422],
  ])('refuses the name %j', async (name, status) => {
    expect((await signIn(name).expect(status)).headers['set-cookie']).toBeUndefined();
  });

  it('counts every request as fresh', async () => {
    const hr = await app.as('hr');
    app.clock.advance({ minutes: 20 });
    await hr.post('/_keelson/tokens').send({ name: 'late' }).expect(201);
  });
});

describe('a session', () => {
  it('gets a new id at sign-in, which ends the old one', async () => {
    const first = cookieOf(await signIn('hr'));
    const second = cookieOf(await signIn('hr').set('Cookie', first));
    await request(app.url).get(ME).set('Cookie', first).expect(401);
    await request(app.url).get(ME).set('Cookie', second).expect(200);
  });

  it('is over on the server after signing out', async () => {
    const cookie = cookieOf(await signIn('sales'));
    await request(app.url).post('/_keelson/sign-out').set('Cookie', cookie).expect(204);
    await request(app.url).get(ME).set('Cookie', cookie).expect(401);
    const entries = await trail({ 'filter[user][eq]': 'sales', 'filter[kind][eq]': 'sign-in' });
    expect(entries.map(({ action }) => action)).toEqual(['sign-out', 'sign-in']);
  });

  it('is not kept alive by polling', async () => {
    const hr = await app.as('hr');
    app.clock.advance({ minutes: 29 });
    expect((await hr.get(ME).expect(200)).body.session.endsIn).toBeLessThanOrEqual(60);
    app.clock.advance({ minutes: 1 });
    await hr.get(ME).expect(401);
    await hr.post('/_keelson/keepalive').expect(401);
  });

  it('is kept alive by a keepalive or a write, up to its absolute limit', async () => {
    const hr = await app.as('hr');
    for (let step = 1; step < 30; step++) {
      app.clock.advance({ minutes: 24 });
      await (step % 2
        ? hr.post('/_keelson/keepalive').expect(200)
        : hr.patch(ME).send({ locale: 'en' }).expect(204));
    }
    expect((await hr.get(ME)).body.session.extendable).toBe(false);
    app.clock.advance({ minutes: 24 });
    await hr.get(ME).expect(401);
  });

  it('can be seen and ended by its own user only', async () => {
    const [desk, phone, other] = [
      await app.as('sales-lead'),
      await app.as('sales-lead'),
      await app.as('admin'),
    ];
    const { items } = (await desk.get('/_keelson/sessions')).body;
    expect(items.map(({ current }) => current)).toEqual([false, true]);
    await other.delete(`/_keelson/sessions/${items[0].id}`).expect(404);
    await desk.delete('/_keelson/sessions/no-such-id').expect(404);
    await desk.delete(`/_keelson/sessions/${items[0].id}`).expect(204);
    await phone.get(ME).expect(401);
    await desk.get(ME).expect(200);
  });

  it('costs one statement to look up, and each of many requests at once gets its own user', async () => {
    const names = ['employee', 'manager', 'hr', 'clerk', 'admin'];
    const clients = await Promise.all(names.map((name) => app.as(name)));
    const answers = await Promise.all([...clients, ...clients].map((client) => client.get(ME)));
    expect(answers.map(({ body }) => body.name)).toEqual([...names, ...names]);

    const query = jest.spyOn(app.nest.get(Connections).pool, 'query');
    await clients[0].get('/_keelson/metrics').expect(403);
    const statements = query.mock.calls
      .map(([{ text }]: any) => text)
      .filter((text) => /credential|app_user/.test(text));
    query.mockRestore();
    expect(statements).toEqual([expect.stringMatching(/^\s*SELECT/)]);
  });

  it("stores the user's language, which then outranks the browser's", async () => {
    const manager = await app.as('manager');
    await manager.patch(ME).send({ locale: 'xx' }).expect(422);
    await manager.patch(ME).send({ locale: 'tr' }).expect(204);
    const again = await app.as('manager');
    expect((await again.get(ME).set('Accept-Language', 'en')).body.locale).toBe('tr');
  });
});

describe('a write from a page', () => {
  it.each([
    [{ 'Sec-Fetch-Site': 'cross-site' }, 403],
    [{ 'Sec-Fetch-Site': 'same-site', Origin: 'https://wiki.example.com' }, 403],
    [{ Origin: 'https://other.example' }, 403],
    [{ Origin: 'http://127.0.0.1:1' }, 403],
    [{ Origin: 'null' }, 403],
    [{ 'Sec-Fetch-Site': 'same-origin' }, 200],
    [{}, 200],
  ])('with %j is answered %i', async (headers, status) => {
    await (await app.as('hr')).post('/_keelson/keepalive').set(headers).expect(status);
    await signIn('hr').set(headers).expect(status);
  });

  it("is taken from the app's own origin, and a link from elsewhere still opens", async () => {
    const hr = await app.as('hr');
    await hr.post('/_keelson/keepalive').set('Origin', app.url).expect(200);
    await hr.get(ME).set('Sec-Fetch-Site', 'cross-site').expect(200);
  });

  it('does not keep the session alive when it is refused', async () => {
    const hr = await app.as('hr');
    app.clock.advance({ minutes: 29 });
    await hr.post('/_keelson/keepalive').set('Sec-Fetch-Site', 'same-site').expect(403);
    app.clock.advance({ minutes: 2 });
    await hr.get(ME).expect(401);
  });
});

describe('a personal token', () => {
  const create = async (body: object, user = 'clerk') =>
    (await app.as(user)).post('/_keelson/tokens').send(body);

  it('acts as its user, is listed without its secret, and can be revoked by them alone', async () => {
    const { body } = await create({ name: 'payroll' });
    expect((await withToken(body.token).get(ME)).body).toMatchObject({
      name: 'clerk',
      via: 'bearer',
      fresh: false,
    });

    const clerk = await app.as('clerk');
    const list = await clerk.get('/_keelson/tokens');
    expect(list.body.items).toMatchObject([{ name: 'payroll', lastUsedAt: expect.any(String) }]);
    expect(list.text + JSON.stringify(await app.sql('SELECT * FROM keelson_credential'))).not.toContain(
      body.token,
    );

    await (await app.as('admin')).delete(`/_keelson/tokens/${body.id}`).expect(404);
    await clerk.delete(`/_keelson/tokens/${body.id}`).expect(204);
    await withToken(body.token).get(ME).expect(401);
  });

  it('has no idle limit, and expires', async () => {
    const { body } = await create({ name: 'short', expiresAt: new Date(Date.now() + 2 * 3600_000) });
    app.clock.advance({ hours: 1 });
    await withToken(body.token).get(ME).expect(200);
    app.clock.advance({ hours: 1 });
    await withToken(body.token).get(ME).expect(401);
  });

  it.each([
    [{ name: ' ' }, 'name'],
    [{ name: 'a', expiresAt: '2020-01-01T00:00:00Z' }, 'expiresAt'],
    [{ name: 'a', expiresAt: '2999-01-01T00:00:00Z' }, 'expiresAt'],
    [{ name: 'a', expiresAt: 'soon' }, 'expiresAt'],
    [{ name: 'a', kind: 'session' }, 'kind'],
  ])('is not made from %j', async (body, field) => {
    expect((await create(body)).body).toMatchObject({ status: 422, errors: [{ field }] });
  });

  it('cannot make another token, or change a role', async () => {
    const admin = await app.bearer('admin');
    const { id, version } = await userRow('clerk');
    expect((await admin.post('/_keelson/tokens').send({ name: 'child' }).expect(401)).body.code).toBe(
      'reauth_required',
    );
    expect((await admin.patch(`/api/users/${id}`).send({ version, roles: ['hr'] })).body.code).toBe(
      'reauth_required',
    );
  });

  it('is no cookie, and a bad one does not fall back to the cookie', async () => {
    const { body } = await create({ name: 'misplaced' });
    await request(app.url).get(ME).set('Cookie', `keelson_session=${body.token}`).expect(401);
    await (await app.as('hr')).get(ME).auth('keelson_wrong', { type: 'bearer' }).expect(401);
  });

  it('is refused by ordinary routes when it is for an agent', async () => {
    const { body } = await create({ name: 'assistant', kind: 'agent' }, 'hr');
    for (const path of [ME, '/api/employees', '/_keelson/tokens'])
      expect((await withToken(body.token).get(path).expect(403)).body.code).toBe('not_for_agents');
  });
});

describe("a user's rights", () => {
  it('are changed by an admin, with the old and new roles in the trail', async () => {
    const employee = await app.as('employee');
    await employee.get('/api/users').expect(403);
    expect((await changeUser('employee', { roles: ['admin'] })).status).toBe(200);
    await employee.get('/api/users').expect(200);
    await changeUser('employee', { roles: [] });
    await employee.get('/api/users').expect(403);

    const [, granted] = await trail({
      'filter[record][eq]': (await userRow('employee')).id,
      'filter[kind][eq]': 'update',
    });
    expect(granted).toMatchObject({
      user: 'admin',
      changes: [{ field: 'roles', new: expect.stringContaining('admin') }],
    });
  });

  it.each([{ roles: ['admin', 'hr'] }, { disabled: true }, { employee: null }])(
    'cannot be changed by themselves: %j',
    async (changes) => {
      expect((await changeUser('admin', changes)).body.errors).toMatchObject([{ code: 'own_rights' }]);
    },
  );

  it('cannot be changed by themselves in bulk either', async () => {
    const { id } = await userRow('admin');
    const { body } = await (
      await app.as('admin')
    )
      .post('/api/users/bulk')
      .send({ action: 'update', ids: [id], values: { roles: ['hr'] } });
    expect(body).toMatchObject({ done: 0, failed: [{ id }] });
  });

  it('take no role that does not exist, or that follows from the record', async () => {
    for (const role of ['root', 'manager'])
      expect((await changeUser('clerk', { roles: [role] })).status).toBe(422);
  });

  it("include a manager's for as long as someone reports to them", async () => {
    const permissions = async (name) => (await (await app.as(name)).get(ME)).body.permissions;
    const report = await app.employeeId(1030);
    const before = await permissions('employee');
    const [{ manager_id }] = await app.sql('SELECT manager_id FROM employee WHERE id = $1', [report]);
    await app.sql('UPDATE employee SET manager_id = $1 WHERE id = $2', [await app.employeeId(1001), report]);
    expect(await permissions('employee')).toEqual(await permissions('manager'));
    await app.sql('UPDATE employee SET manager_id = $1 WHERE id = $2', [manager_id, report]);
    expect(await permissions('employee')).toEqual(before);
    expect(before).not.toEqual(await permissions('manager'));
  });

  it('end when they are disabled, and enabling them brings no session or token back', async () => {
    const clients = [await app.as('hr2'), await app.bearer('hr2')];
    await changeUser('hr2', { disabled: true });
    await signIn('hr2').expect(401);
    await changeUser('hr2', { disabled: false });
    for (const client of clients) await client.get(ME).expect(401);
    await signIn('hr2').expect(200);
  });

  it("end with their last day, by their office's clock", async () => {
    await app.sql(`UPDATE employee SET end_date = '2031-03-31', office_id = (SELECT id FROM office WHERE name = 'Istanbul')
      WHERE staff_number = '1006'`);
    app.clock.set('2031-03-31T23:50:00+03:00');
    const clients = [await app.as('sales'), await app.bearer('sales')];
    for (const client of clients) await client.get(ME).expect(200);
    app.clock.advance({ minutes: 10 });
    for (const client of clients) await client.get(ME).expect(401);
    await signIn('sales').expect(401);
  });
});

describeOnServer('a second process on the same database', () => {
  it('takes the same session, and sees a lost role and a sign-out on the next request', async () => {
    const second = await createApp(readSettings(environmentFor(app.database), 'web'));
    await second.listen(0, '127.0.0.1');
    try {
      const cookie = cookieOf(await signIn('hr2'));
      const there = request.agent(await second.getUrl()).set('Cookie', cookie);
      await there.get('/api/employees/export?format=csv').expect(200);
      await changeUser('hr2', { roles: [] });
      await there.get('/api/employees/export?format=csv').expect(403);
      await request(app.url).post('/_keelson/sign-out').set('Cookie', cookie);
      await there.get(ME).expect(401);
    } finally {
      await second.close();
    }
  });
});

it("erases a person's user, with their sessions and tokens", async () => {
  const clerk = await app.as('clerk');
  const { id, email, display_name } = await userRow('clerk');
  const privacy = await app.as('privacy');
  await privacy.post(`/_keelson/privacy/employees/${await app.employeeId(1005)}/erase`).expect(200);

  await clerk.get(ME).expect(401);
  expect(await app.sql('SELECT FROM keelson_credential WHERE user_id = $1', [id])).toEqual([]);
  const rows = await app.sql(
    `SELECT u::text FROM app_user u WHERE id::text = $1
     UNION ALL SELECT e::text FROM keelson_audit_entries e WHERE model = 'User' AND record = $1`,
    [id],
  );
  for (const value of [email, display_name]) expect(JSON.stringify(rows)).not.toContain(value);
});

describeOnServer('a database that does not answer', () => {
  it('gets the caller a 503 rather than an endless wait', async () => {
    const hr = await app.as('hr');
    const blocker = await app.nest.get(Connections).pool.connect();
    await blocker.query('BEGIN; LOCK keelson_credential');
    const answer = await hr.get(ME);
    await blocker.query('ROLLBACK').finally(() => blocker.release());
    expect(answer.body).toMatchObject({ status: 503, code: 'unavailable' });
    await hr.get(ME).expect(200);
  });
});
