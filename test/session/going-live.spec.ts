import { generateKeyPair } from 'jose';
import { serviceActor, UnitOfWork } from 'keelson/core';
import { checkSignIn } from 'keelson/session';
import request from 'supertest';
import { readSettings } from '../../apps/server/src/settings.js';
import { signInOptions } from '../../apps/server/src/users/sign-in-settings.js';
import { WarnOfTokenPause } from '../../apps/server/src/users/token-pause.job.js';
import { describeOnServer } from '../support/on-server.js';
import { blocksUnder, type Installation, person, useInstallation } from './installation.js';
import { startOauth2Proxy } from './stand-ins/oauth2-proxy.js';
import { auth0, entra, google, keycloak, okta } from './stand-ins/shapes.js';
import { CLIENT_SECRET, now } from './stand-ins/stand-in.js';

const API = 'keelson-api';
const check = (app: Installation, env = {}) =>
  checkSignIn(signInOptions(readSettings({ ...app.env, ...env }, 'web'), true));
const usersWith = (app: Installation, email: string) =>
  app.sql('SELECT roles FROM app_user WHERE email = $1', [email]);

function followsTheGuide(app: Installation, { hasGroups }: { hasGroups: boolean }) {
  it('goes from an empty database to a signed-in admin', async () => {
    const [migrate, grant, start] = blocksUnder('4.')[0].replaceAll('keelson ', '').trim().split('\n');
    expect([migrate, start]).toEqual(['migrate', 'start']);
    await app.run(grant);
    const { client, location } = await app.signIn(person('ada'));
    expect(location).toBe('/');
    expect((await client.get('/api/users').expect(200)).body.items).toMatchObject([
      { displayName: 'Ada Example', roles: ['admin'] },
    ]);
    expect(await check(app)).toEqual([]);
  });

  if (hasGroups)
    it('gives roles as the guide maps them, and re-authenticates at the provider', async () => {
      const { me, client } = await app.signIn(person('hale', { groups: ['keelson-hr'] }), { fresh: true });
      expect(me).toMatchObject({
        fresh: true,
        usesPasskeys: false,
        permissions: expect.arrayContaining(['employee.salary.unmask']),
      });
      expect((await client.post('/_keelson/passkeys/challenge').send({}).expect(403)).body.code).toBe(
        'passkeys_not_used',
      );
    });

  it("logs the provider's error code when the secret is wrong, and the check says what to mend", async () => {
    app.provider.secret = 'another';
    try {
      expect((await app.signIn(person('ada'))).location).toBe('/?sign_in_error=failed');
      expect(app.warnings.join()).toContain('invalid_client');
      expect(await check(app)).toEqual([expect.stringMatching(/invalid_client.*secret/)]);
    } finally {
      app.provider.secret = CLIENT_SECRET;
    }
  });
}

describeOnServer('Google Workspace', () => {
  const app = useInstallation(google, 'Google Workspace', () => ({ KEELSON_JWT_AUDIENCE: API }));
  followsTheGuide(app, { hasGroups: false });

  it('does not count a sign-in as fresh, even one that was asked to be', async () => {
    const { me, client } = await app.signIn(person('ada'), { fresh: true });
    expect(me).toMatchObject({ fresh: false, usesPasskeys: true });
    await client.post('/_keelson/tokens').send({ name: 'a' }).expect(401);
  });

  it.each([
    ['another company', { email: 'eve@other.example' }, '"other.example" is no allowed domain'],
    ['a private account under a company address', { claims: { hd: undefined } }, 'no "hd" claim'],
  ])('makes no user for %s, and logs why', async (_, rest, why) => {
    expect((await app.signIn(person('eve', rest))).location).toBe('/?sign_in_error=other_domain');
    expect(await app.sql("SELECT FROM app_user WHERE subject = 'eve'")).toEqual([]);
    expect(app.warnings).toEqual([expect.stringContaining(why)]);
  });

  it('holds JWTs to the domains too', async () => {
    await app.withToken(await app.provider.jwt({ aud: API, sub: 'eve', hd: 'other.example' })).expect(401);
    await app.withToken(await app.provider.jwt({ aud: API, sub: 'ada', hd: 'example.com' })).expect(200);
  });
});

describeOnServer('Microsoft Entra ID', () => {
  const app = useInstallation(entra, 'Microsoft Entra ID', () => ({
    KEELSON_JWT_AUDIENCE: API,
    KEELSON_ROLES: 'hr=Keelson.HR,clerk[groups]=payroll',
  }));
  const unverified = { claims: { xms_edov: undefined } };
  followsTheGuide(app, { hasGroups: true });

  it('lets in someone whose sign-in is too old to be fresh', async () => {
    const { me } = await app.signIn(person('ada', { claims: { auth_time: now() - 400 } }), { fresh: true });
    expect(me).toMatchObject({ name: 'ada@example.com', fresh: false });
  });

  it("does not believe an address whose domain's owner is unverified", async () => {
    const { me } = await app.signIn(person('eve', { email: 'ada@example.com', claims: { xms_edov: false } }));
    expect(me).toMatchObject({ permissions: [], attributes: { unmatched: 'no_verified_email' } });
  });

  it("moves a placeholder's role to the user once their address is verified", async () => {
    await app.run('users grant bora@example.com admin');
    const before = (await app.signIn(person('bora', unverified))).me;
    expect(before.permissions).toEqual([]);
    const { me } = await app.signIn(person('bora'));
    expect(me).toMatchObject({ id: before.id, permissions: expect.arrayContaining(['user.update']) });
    expect(await usersWith(app, 'bora@example.com')).toEqual([{ roles: ['admin'] }]);
  });

  it('grants to the signed-in user where a placeholder has the same address', async () => {
    await app.run('users grant cem@example.com admin');
    const { me } = await app.signIn(person('cem', unverified));
    await app.sql("UPDATE app_user SET email = 'cem@example.com' WHERE id = $1", [me.id]);
    expect(await app.run('users grant cem@example.com privacy')).toEqual(['cem has the role privacy.']);
    expect(await usersWith(app, 'cem@example.com')).toEqual([{ roles: ['admin', 'privacy'] }]);
  });

  it('keeps a placeholder that owns records, disabled and without roles', async () => {
    await app.run('users grant dora@example.com sales');
    const [{ id }] = await app.sql("SELECT id FROM app_user WHERE name = 'dora@example.com'");
    await app.sql('CREATE TABLE owned (owner_id uuid REFERENCES app_user)');
    await app.sql('INSERT INTO owned VALUES ($1)', [id]);
    await app.signIn(person('dora', unverified));
    expect((await app.signIn(person('dora'))).me.permissions).toContain('deal.create');
    expect(await app.sql('SELECT disabled, roles FROM app_user WHERE id = $1', [id])).toEqual([
      { disabled: true, roles: [] },
    ]);
  });

  it('takes no role from a placeholder that was disabled', async () => {
    await app.run('users grant efe@example.com admin');
    await app.sql("UPDATE app_user SET disabled = true WHERE name = 'efe@example.com'");
    await app.signIn(person('efe', unverified));
    expect((await app.signIn(person('efe'))).me.permissions).toEqual([]);
  });

  it('tells the user and the log when their groups are left out, and keeps their app roles', async () => {
    const groups = ['payroll', 'keelson-hr', ...Array.from({ length: 199 }, (_, index) => `team-${index}`)];
    const notice = async ({ client }) =>
      (await client.get('/_keelson/meta')).body.modules.users.groupsWithheld;
    const many = await app.signIn(person('gul', { groups }));
    expect(await notice(many)).toBe('true');
    expect(many.me.permissions).toContain('employee.salary.unmask');
    expect(app.warnings).toEqual([
      expect.stringMatching(new RegExp(`groups of user ${many.me.id}.*app roles`)),
    ]);
    expect(await notice(await app.signIn(person('gul', { groups: ['payroll'] })))).toBeUndefined();
  });

  it('knows a JWT as the same user, though its sub is another', async () => {
    const { me } = await app.signIn(person('ada'));
    const token = await app.provider.jwt({ aud: API, sub: 'pairwise-for-the-api', oid: 'object-ada' });
    expect((await app.withToken(token).expect(200)).body.id).toBe(me.id);
    await app.withToken(await app.provider.jwt({ aud: API, sub: 'object-ada' })).expect(401);
  });

  it('keeps a user who was stored by sub before the subject claim was set', async () => {
    const { me } = await app.signIn(person('ilk'));
    await app.sql("UPDATE app_user SET subject = 'pairwise-ilk' WHERE id = $1", [me.id]);
    expect((await app.signIn(person('ilk'))).me.id).toBe(me.id);
    expect((await app.withToken(await app.provider.jwt({ aud: API, oid: 'object-ilk' }))).body.id).toBe(
      me.id,
    );
  });

  it.each([
    ['nil', false, 200],
    ['oya', true, 401],
  ])(
    'keeps the user of %s (disabled: %j) though a JWT came first after that change',
    async (id, disabled, status) => {
      const { me } = await app.signIn(person(id));
      await app.sql('UPDATE app_user SET subject = $2, disabled = $3 WHERE id = $1', [
        me.id,
        `pairwise-${id}`,
        disabled,
      ]);
      const token = await app.provider.jwt({ aud: API, oid: `object-${id}` });
      const second = (await app.withToken(token).expect(200)).body;
      const { client } = await app.signIn(person(id));
      for (const call of [client.get('/_keelson/me'), app.withToken(token)])
        expect((await call.expect(status)).body.id).toBe(disabled ? undefined : me.id);
      expect(await app.sql('SELECT disabled FROM app_user WHERE id = $1', [second.id])).toEqual([
        { disabled: true },
      ]);
    },
  );
});

describeOnServer('Okta', () => {
  const app = useInstallation(okta, 'Okta');
  followsTheGuide(app, { hasGroups: true });

  it("signs people in after the next release's migration has added columns", async () => {
    await app.signIn(person('ada'));
    for (const table of ['app_user', 'employee', 'keelson_credential'])
      await app.sql(`ALTER TABLE ${table} ADD later text`);
    expect((await app.signIn(person('ada'))).me).toMatchObject({ name: 'ada@example.com' });
  });
});

describeOnServer('Keycloak', () => {
  const app = useInstallation(keycloak, 'Keycloak');
  followsTheGuide(app, { hasGroups: true });

  const events = { 'http://schemas.openid.net/event/backchannel-logout': {} };
  const logOut = async (claims: object, key?: CryptoKey) =>
    request(app.url)
      .post('/_keelson/oidc/backchannel-logout')
      .type('form')
      .send({ logout_token: await app.provider.jwt({ events, ...claims }, key) });

  async function withToken(id: string) {
    const { client } = await app.signIn(person(id));
    const { body } = await client.post('/_keelson/tokens').send({ name: 'script' }).expect(201);
    return { client, token: body.token };
  }

  it("ends the session that a logout names, and leaves the person's other sessions and tokens", async () => {
    const { client, token } = await withToken('jale');
    const other = await app.signIn(person('jale', { claims: { sid: 'on-the-phone' } }));
    expect((await logOut({ sub: 'jale', sid: 'session-of-jale' })).status).toBe(200);
    await client.get('/_keelson/me').expect(401);
    await other.client.get('/_keelson/me').expect(200);
    await app.withToken(token).expect(200);
  });

  it('ends every session and pauses the tokens of someone who is signed out everywhere', async () => {
    const [{ client, token }, bystander] = [await withToken('kaan'), await withToken('lale')];
    expect((await logOut({ sub: 'kaan' })).status).toBe(200);
    await client.get('/_keelson/me').expect(401);
    expect((await app.withToken(token).expect(401)).body.code).toBe('token_paused');
    await bystander.client.get('/_keelson/me').expect(200);
    await app.withToken(bystander.token).expect(200);
    await app.signIn(person('kaan'));
    await app.withToken(token).expect(200);
  });

  it.each([
    ['without the event', () => logOut({ sub: 'mert', events: undefined })],
    ['with a nonce', () => logOut({ sub: 'mert', nonce: 'n' })],
    ['for another client', () => logOut({ sub: 'mert', aud: 'other' })],
    ['from another issuer', () => logOut({ sub: 'mert', iss: 'https://other.example' })],
    ['that is an hour old', () => logOut({ sub: 'mert', iat: now() - 3600 })],
    ['that names nobody', () => logOut({})],
    [
      'signed with another key',
      async () => logOut({ sub: 'mert' }, (await generateKeyPair('RS256')).privateKey),
    ],
    ['that is missing', () => request(app.url).post('/_keelson/oidc/backchannel-logout')],
  ])('refuses a logout token %s', async (_, send) => {
    const { client } = await app.signIn(person('mert'));
    expect((await send()).status).toBe(400);
    await client.get('/_keelson/me').expect(200);
  });

  it('pauses a token 30 days after its owner last signed in, with one mail a week before', async () => {
    const { token } = await withToken('nur');
    async function mailsAfter(days: number) {
      app.clock.advance({ hours: days * 24 });
      await app.nest
        .get(UnitOfWork)
        .run({ actor: serviceActor('test') }, () => app.nest.get(WarnOfTokenPause).run());
      const mails = await app.sql('SELECT recipient, subject FROM keelson_mail');
      return mails
        .filter(({ recipient }) => recipient === 'nur@example.com')
        .map(({ subject }) => ({ subject }));
    }
    expect(await mailsAfter(22)).toEqual([]);
    expect(await mailsAfter(2)).toEqual([{ subject: 'Sign in to keep your tokens working' }]);
    expect(await mailsAfter(5)).toHaveLength(1);
    await app.withToken(token).expect(200);
    app.clock.advance({ hours: 25 });
    expect((await app.withToken(token).expect(401)).body.code).toBe('token_paused');

    await app.signIn(person('nur'));
    await app.withToken(token).expect(200);
    expect(await mailsAfter(24)).toHaveLength(2);
  });

  it('has a check that says when the issuer is wrong', async () => {
    const { issuer } = app.provider;
    expect(await check(app, { KEELSON_OIDC_ISSUER: `${issuer}/` })).toEqual([
      expect.stringContaining(`calls itself ${issuer}.`),
    ]);
    expect(await check(app, { KEELSON_OIDC_ISSUER: `${issuer}-typo` })).toEqual([
      expect.stringContaining('cannot be read'),
    ]);
  });
});

describeOnServer("Auth0's JWTs, and oauth2-proxy", () => {
  const app = useInstallation(auth0, 'Keycloak', (issuer) => ({
    KEELSON_AUTH: 'oidc,proxy,bearer',
    KEELSON_MCP: 'read',
    KEELSON_OIDC_ISSUER: issuer.replace(/\/$/, ''),
    KEELSON_JWT_AUDIENCE: API,
  }));

  it('takes a JWT whose issuer ends in a slash, as the same user', async () => {
    const { me } = await app.signIn(person('ada'));
    expect(
      (await app.withToken(await app.provider.jwt({ aud: API, sub: 'auth0|ada' })).expect(200)).body.id,
    ).toBe(me.id);
  });

  it('logs why a JWT that the provider signed is refused', async () => {
    await app.withToken(await app.provider.jwt({ aud: 'another-api', sub: 'auth0|ada' })).expect(401);
    expect(app.warnings).toEqual([expect.stringContaining('"aud"')]);
  });

  it('does not believe a time or a name that the client sent through the proxy', async () => {
    const proxy = await startOauth2Proxy(app.url, person('oya'));
    const client = request
      .agent(proxy.url)
      .set({ 'x-forwarded-auth-time': String(now()), 'x-forwarded-name': 'The Boss' });
    try {
      expect((await client.get('/_keelson/me')).body).toMatchObject({
        displayName: 'oya',
        fresh: false,
        usesPasskeys: true,
      });
      await client.post('/_keelson/tokens').send({ name: 'a' }).expect(401);
    } finally {
      await proxy.stop();
    }
  });

  it('sends a challenge with each kind of 401', async () => {
    const challenge = 'Bearer realm="keelson"';
    await request(app.url).get('/api/employees').expect(401).expect('WWW-Authenticate', challenge);
    await request(app.url).post('/_keelson/mcp').send({}).expect(401).expect('WWW-Authenticate', challenge);
    for (const call of [request(app.url).get('/api/employees'), request(app.url).post('/_keelson/mcp')])
      await call
        .auth('keelson_unknown', { type: 'bearer' })
        .expect(401)
        .expect('WWW-Authenticate', `${challenge}, error="invalid_token"`);
    const { client } = await app.signIn(person('ada'));
    app.clock.advance({ minutes: 6 });
    await client
      .post('/_keelson/tokens')
      .send({ name: 'a' })
      .expect(401)
      .expect('WWW-Authenticate', `${challenge}, error="insufficient_user_authentication"`);
  });
});
