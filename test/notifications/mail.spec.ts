import { once } from 'node:events';
import { text as readText } from 'node:stream/consumers';
import { Connections, Eraser, Extensions, Masked } from 'keelson/core';
import { Mailer, NotificationsModule } from 'keelson/notifications';
import { drainQueue, queuedJobs, tickSchedules } from 'keelson/testing';
import { SMTPServer } from 'smtp-server';
import { Secrets } from '../../libs/core/src/internal.js';
import { QueueApp, withQueueApp } from '../jobs/support/queue-app.js';
import { decryptedText } from '../support/decrypted.js';

const app = new QueueApp();
const received: { to: string[]; raw: string; borrowed: number }[] = [];
let refusal: number | undefined;
let mailer: Mailer;

const server = new SMTPServer({
  disabledCommands: ['STARTTLS'],
  allowInsecureAuth: true,
  disableReverseLookup: true,
  onAuth: ({ username, password }, _, done) => done(null, password === 'p@ss' ? { user: username } : {}),
  onRcptTo: ({ address }, _, done) =>
    done(refusal && Object.assign(new Error(`${address} is unknown`), { responseCode: refusal })),
  async onData(stream, { envelope }, done) {
    const { totalCount, idleCount } = app.nest.get(Connections).pool;
    const raw = await readText(stream);
    received.push({
      to: envelope.rcptTo.map(({ address }) => address),
      raw,
      borrowed: totalCount - idleCount,
    });
    done();
  },
});

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const smtpUrl = `smtp://hr:p%40ss@127.0.0.1:${server.server.address().port}`;
  const notifications = NotificationsModule.forRoot({ smtpUrl, from: 'HR <hr@example.com>' });
  await app.start({ imports: [notifications], options: { pollMs: 3_600_000 } });
  mailer = app.nest.get(Mailer);
});
afterAll(async () => {
  await app.stop();
  await new Promise((resolve) => server.close(resolve));
});
beforeEach(async () => {
  received.length = 0;
  refusal = undefined;
  await app.empty();
  await app.sql('TRUNCATE keelson_mail');
});

const send = (mail = {}) =>
  mailer.send({ to: 'ada@example.com', subject: 'Leave', text: 'Approved.', about: [], ...mail });
const subjects = async () =>
  (await app.sql('SELECT subject FROM keelson_mail ORDER BY id')).map(({ subject }) =>
    decryptedText(subject, app.nest.get(Secrets)),
  );

it('sends a mail once its unit has committed, and none from a unit that rolled back', async () => {
  await app.rolledBack(() => send({ subject: 'Never' }));
  await app.inUnit(() =>
    send({ subject: 'İzin', text: `IBAN ${Masked.of('DE89370400440532013000', 'last4')}` }),
  );
  expect(received).toEqual([]);
  await drainQueue(app.nest);

  expect(received).toMatchObject([{ to: ['ada@example.com'] }]);
  expect(received[0].raw).toContain('From: HR <hr@example.com>');
  expect(received[0].raw).toMatch(/Subject: =\?UTF-8\?[QB]\?/);
  expect(received[0].raw).not.toContain('DE89');
});

it('holds no connection while the mail server takes the mail, and puts only an id in the job', async () => {
  const mailId = await send();
  expect(await queuedJobs(app.nest, 'mail.send')).toMatchObject([{ payload: { mailId } }]);
  await drainQueue(app.nest);
  expect(received).toMatchObject([{ borrowed: 0 }]);
});

it('does not send again when the job repeats', async () => {
  await send();
  await app.drainTwice();
  expect([received.length, (await app.runs.list())[0].attempts]).toEqual([1, 2]);
});

it('keeps a line break in a subject from becoming a header', async () => {
  await send({ subject: 'Hello\r\nBcc: eve@example.com' });
  await drainQueue(app.nest);
  expect(received[0].to).toEqual(['ada@example.com']);
  expect(received[0].raw).toContain('Subject: Hello Bcc: eve@example.com\r\n');
});

it.each([
  { to: 'ada@example.com, eve@example.com' },
  { to: 'ada' },
  { to: Masked.of('ada@example.com') },
  { text: 'a\0' },
  { about: undefined },
])('refuses %j', (mail) => expect(send(mail)).rejects.toMatchObject({ status: 422 }));

it('tries again after a passing refusal', async () => {
  refusal = 451;
  await send();
  await drainQueue(app.nest);
  expect(await app.runs.list()).toMatchObject([{ state: 'queued', errorCode: 'smtp_451' }]);
  refusal = undefined;
  app.clock.advance({ minutes: 1 });
  await drainQueue(app.nest);
  expect(received).toHaveLength(1);
});

it('gives up on a recipient that does not exist, and keeps the address out of the log', async () => {
  refusal = 550;
  await send();
  await drainQueue(app.nest);
  expect(await app.runs.list()).toMatchObject([
    { state: 'failed', attempts: 1, errorCode: 'smtp_recipient_550' },
  ]);
  expect(app.log.join()).toContain('smtp_recipient_550');
  expect(app.log.join()).not.toContain('ada@');
});

it('erases mail to a person, about them or naming them, before it is sent', async () => {
  await send({ subject: 'to', to: 'Grace@example.com' });
  await send({ subject: 'about', about: [{ model: 'LeaveRequest', id: 7 }] });
  await send({ subject: 'naming', text: 'Ask Grace Hopper.' });
  await send({ subject: 'other', text: 'Ask Grace Hopperton.', about: [{ model: 'Employee', id: 7 }] });
  const subject = {
    model: 'Employee',
    id: 'g',
    records: new Map([
      ['Employee', ['g']],
      ['LeaveRequest', ['7']],
    ]),
    identifiers: ['Grace Hopper', 'grace@example.com'],
  };
  const eraser = app.nest
    .get(Extensions)
    .all(Eraser)
    .find(({ name }) => name === 'mail');
  expect([await eraser.count(subject), await app.inUnit(() => eraser.erase(subject))]).toEqual([3, 3]);
  await drainQueue(app.nest);
  expect([await subjects(), received.length]).toEqual([['other'], 1]);
});

it('deletes mail after 30 days', async () => {
  await tickSchedules(app.nest);
  await send({ subject: 'old' });
  app.clock.advance({ days: 2 });
  await send({ subject: 'new' });
  app.clock.advance({ days: 29 });
  await tickSchedules(app.nest);
  await drainQueue(app.nest);
  expect(await subjects()).toEqual(['new']);
});

it.each([
  [{ smtpUrl: 'smtp://127.0.0.1' }, /from: is needed/],
  [{ smtpUrl: 'http://127.0.0.1', from: 'a@example.com' }, /smtpUrl/],
])('refuses to boot with %j', (options, message) =>
  expect(withQueueApp({ imports: [NotificationsModule.forRoot(options)] })).rejects.toThrow(message),
);
