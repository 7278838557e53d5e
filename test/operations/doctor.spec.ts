import { createTestDatabase, type TestDatabase } from 'keelson/testing';
import { RefusingServer } from '../notifications/refusing-server.js';
import { TestProvider } from '../session/provider.js';
import { environmentFor } from '../support/app.js';
import { freePort } from '../support/cluster.js';
import { describeOnServer } from '../support/on-server.js';
import { runCommand } from '../support/commands.js';

/** Each test goes on from where the last one stopped. */
describeOnServer('keelson doctor', () => {
  const provider = new TestProvider();
  const mail = new RefusingServer();
  let database: TestDatabase;
  let env: Record<string, string>;

  beforeAll(async () => {
    database = await createTestDatabase();
    env = {
      ...environmentFor(database),
      ...(await provider.start('http://127.0.0.1:3000')),
      NODE_ENV: 'production',
      KEELSON_AUTH: 'oidc',
      SMTP_URL: await mail.start(),
      KEELSON_MAIL_FROM: 'hr@example.com',
    };
  });
  afterAll(() => Promise.all([provider.stop(), mail.stop(), database.drop()]));

  it('reports on every part when nothing can be reached, and prints no password', async () => {
    const closed = `127.0.0.1:${await freePort()}`;
    const { code, output } = await runCommand(['doctor'], {
      ...env,
      DATABASE_URL: `postgres://keelson:hunter2@${closed}/keelson`,
      KEELSON_OIDC_ISSUER: `http://${closed}`,
      SMTP_URL: `smtp://hr:hunter2@${closed}`,
    });
    expect(output).toMatch(
      /Database\n +fault .*DATABASE_URL.*\nSign-in\n +fault .*\nMail\n +fault .*host and port/,
    );
    expect(output).not.toContain('hunter2');
    expect(code).toBe(1);
  });

  it('asks for the migrations, and finds a sender that is refused only after the mail', async () => {
    mail.refusals.DATA = '554 5.2.252 SendAsDenied';
    const { output } = await runCommand(['doctor', '--mail-to', 'ada@example.com'], env);
    expect(output).toMatch(/fault .*Run "keelson migrate"/);
    expect(output).toMatch(/fault .*sender.*554 5\.2\.252/);
  });

  it('asks for an admin, and finds a wrong mail password', async () => {
    await runCommand(['migrate'], env);
    mail.refusals = { AUTH: '535 5.7.139 Authentication unsuccessful' };
    const { output } = await runCommand(['doctor'], env);
    expect(output).toMatch(/fault .*keelson users grant/);
    expect(output).toMatch(/fault .*user and password/);
  });

  it('passes once all is mended, and warns that no worker runs', async () => {
    await runCommand(['users', 'grant', 'ada@example.com', 'admin'], env);
    mail.reset();
    expect(await runCommand(['doctor', '--mail-to', 'ada@example.com'], env)).toEqual({
      code: 0,
      output: expect.stringMatching(/warning +No worker.*No faults found/s),
    });
    expect(mail.accepted).toEqual(['ada@example.com']);
  });
});
