import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import request from 'supertest';
import { demoDatabase, environmentFor } from '../support/app.js';
import { type AppProcess, keelson } from '../support/processes.js';

const CALLS_A_MINUTE = 200;
const MEGABYTE = 2 ** 20;

let database;
let server: AppProcess;
let url: string;

const as = async (user: string) => {
  const agent = request.agent(url);
  await agent.post('/_keelson/dev/sign-in').send({ user });
  return agent;
};

beforeAll(async () => {
  database = await demoDatabase();
  // A heap this small cannot hold any of the inputs below as objects.
  const caps = { NODE_OPTIONS: '--max-old-space-size=192', KEELSON_RATE_LIMIT: String(CALLS_A_MINUTE) };
  server = keelson(['start', '--web'], { ...environmentFor(database), ...caps });
  url = await server.address();
});
afterAll(async () => {
  await server?.stop();
  await database?.drop();
});

const upload = (agent, file: string) =>
  agent.post('/api/employees/import/preview').attach('file', Buffer.from(file), 'staff.csv');
const post = (agent, path: string, json: string) => agent.post(path).type('json').send(json);
const nested = '['.repeat(400_000) + ']'.repeat(400_000);

it.each<[string, number, RegExp, (agent) => Promise<any>]>([
  ['a file over 8 MB', 413, /8 MB/, (agent) => upload(agent, 'x'.repeat(9 * MEGABYTE))],
  [
    'a document over 25 MB',
    413,
    /25 MB/,
    async (agent) => {
      const [{ id }] = (await agent.get('/api/employees?filter[staffNumber]=1001')).body.items;
      const file = Buffer.concat([Buffer.from('%PDF-'), Buffer.alloc(60 * MEGABYTE)]);
      return agent.post(`/api/employees/${id}/files/documents`).attach('file', file, 'scan.pdf');
    },
  ],
  [
    'an overlong value for an encrypted field',
    422,
    /at most/,
    (agent) => post(agent, '/api/employees', JSON.stringify({ nationalId: 'x'.repeat(900_000) })),
  ],
  ['two million rows', 413, /50,?000/, (agent) => upload(agent, `staffNumber\n${'1\n'.repeat(2_000_000)}`)],
  ['a million columns', 413, /512/, (agent) => upload(agent, `${'name,'.repeat(1_000_000)}\n1`)],
  [
    'a body over 1 MB',
    413,
    /too large/,
    (agent) => post(agent, '/api/employees', JSON.stringify({ name: 'x'.repeat(5 * MEGABYTE) })),
  ],
  [
    'a deeply nested record',
    422,
    /Enter text/,
    (agent) => post(agent, '/api/employees', `{"name": ${nested}}`),
  ],
  [
    'a deeply nested request',
    422,
    /nested too deeply/,
    (agent) => post(agent, '/_keelson/reveal', `{"id": ${nested}}`),
  ],
  [
    'fifty thousand unknown fields',
    422,
    /no such field/,
    (agent) =>
      post(
        agent,
        '/api/employees',
        JSON.stringify(Object.fromEntries(Array.from({ length: 50_000 }, (_, n) => [`f${n}`, 1]))),
      ),
  ],
  [
    'three hundred filters',
    422,
    /at most 20/,
    (agent) => agent.get(`/api/employees?${'filter[name][ne]=a&'.repeat(300)}`),
  ],
  ['a page of a million', 422, /500 or less/, (agent) => agent.get('/api/employees?limit=1000000')],
])('refuses %s briefly and clearly, while serving others', async (_, status, message, send) => {
  const [hr, clerk] = [await as('hr'), await as('clerk')];
  const [refusal, other] = await Promise.all([send(hr), clerk.get('/api/employees')]);
  expect({ status: refusal.status, type: refusal.type, text: refusal.text }).toEqual({
    status,
    type: 'application/problem+json',
    text: expect.stringMatching(message),
  });
  expect(refusal.text.length).toBeLessThan(20_000);
  expect(other.body.items).toHaveLength(50);
});

it('lets a client that closes after each request finish sending, so that it sees the refusal', async () => {
  const { body } = await (await as('hr')).post('/_keelson/tokens').send({ name: 'uploads' });
  // More than the sockets' buffers hold, so it is only ever sent whole if the server goes on reading.
  const file = Buffer.alloc(60 * MEGABYTE);
  const head = [
    'POST /api/employees/import HTTP/1.1',
    'Host: 127.0.0.1',
    'Connection: close',
    `Authorization: Bearer ${body.token}`,
    'Content-Type: multipart/form-data; boundary=x',
    `Content-Length: ${file.length}`,
  ];
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  socket.write(`${head.join('\r\n')}\r\n\r\n`);
  socket.write(file);
  await once(socket, 'drain');
  expect(await text(socket)).toMatch(/^HTTP\/1.1 413/);
});

it('refuses one user’s flood, while serving another from the same address', async () => {
  const [flooder, other] = [await as('sales'), await as('manager')];
  // Twice the limit passes it even if a minute ends half way.
  const answers = await Promise.all(
    Array.from({ length: 2 * CALLS_A_MINUTE + 1 }, () => flooder.get('/_keelson/me')),
  );
  expect(Number(answers.find(({ status }) => status === 429).headers['retry-after'])).toBeGreaterThan(0);
  await other.get('/api/employees').expect(200);
});
