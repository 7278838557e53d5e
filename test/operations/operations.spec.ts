import { once } from 'node:events';
import { Body, Controller, Get, Logger, Post } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import { CatchAllFilter, Clock, contribute, MetricSource, Public, SignedIn } from 'keelson/core';
import { Build, JsonLogger, OperationsModule, type OperationsOptions } from 'keelson/operations';
import request from 'supertest';
import { DataSource } from 'typeorm';
import { FixtureApp, useFixtureApp } from '../support/fixture-app.js';

const signals = new EventTarget();

@Controller('notes')
class NotesController {
  constructor(private readonly dataSource: DataSource) {}

  @Post()
  @SignedIn()
  save(@Body() { text }) {
    new Logger('Notes').log('Saving 100% of it');
    return { length: text.length };
  }

  @Get('broken')
  @SignedIn()
  broken() {
    return this.dataSource.query('SELECT $1 FROM nowhere', ['a private value']).catch((error) => {
      new Logger('Notes').error(error);
      throw error;
    });
  }

  @Get('slow')
  @Public()
  async slow() {
    const released = once(signals, 'release');
    signals.dispatchEvent(new Event('waiting'));
    await released;
    return this.dataSource.query('SELECT 1 AS one');
  }
}

const lines: any[] = [];
const fixture = (options: OperationsOptions) => ({
  users: { ada: ['metrics.read'], bob: [] },
  imports: [
    OperationsModule.forRoot({
      logDestination: { write: (line) => lines.push(JSON.parse(line)) },
      ...options,
    }),
  ],
  controllers: [NotesController],
  providers: [
    { provide: APP_FILTER, useClass: CatchAllFilter },
    contribute(
      MetricSource,
      { collect: () => Promise.reject(new Error('no')) },
      {
        collect: async () => [
          { name: 'notes', help: 'Notes.', type: 'gauge', samples: [{ labels: { kind: 'a"b' }, value: 3 }] },
        ],
      },
    ),
  ],
});

describe('an app behind a proxy', () => {
  const app = useFixtureApp(
    fixture({
      basePath: '/hr',
      trustedProxies: ['127.0.0.1'],
      allowAddresses: ['198.51.100.0/24', '2001:db8::/32'],
      denyAddresses: ['198.51.100.66', '192.0.2.66'],
      probeAddresses: ['192.0.2.0/24'],
      rateLimit: 3,
      bodyLimit: 200_000,
    }),
  );
  const from = (address: string, user = '') => app.as(user).set('X-Forwarded-For', address);
  const office = (user?: string) => from('198.51.100.1', user);
  const statuses = async (...calls) => {
    const all = [];
    for (const call of calls) all.push((await call).status);
    return all;
  };

  let minutes = 0;
  beforeAll(() => app.nest.useLogger(app.nest.get(JsonLogger)));
  beforeEach(() => {
    const now = new Date(++minutes * 60_000);
    app.nest.get(Clock).now = () => now;
  });

  it('answers its probes without a sign-in, and not from a cache', async () => {
    await office().get('/hr/_keelson/health').expect(200, 'ok').expect('Cache-Control', 'no-store');
    await office()
      .get('/hr/_keelson/ready')
      .expect(200, { status: 'ready' })
      .expect('Cache-Control', 'no-store');
  });

  it('puts the build id and the security headers on every answer, refusals included', async () => {
    const calls = [
      office().get('/hr/nothing'),
      office().get('/elsewhere'),
      office().post('/hr/notes'),
      from('203.0.113.1').get('/hr/'),
    ];
    for (const { headers } of await Promise.all(calls)) {
      expect(headers).toMatchObject({ 'x-keelson-build': app.nest.get(Build).id, 'x-frame-options': 'DENY' });
      expect(headers['content-security-policy']).toContain("default-src 'none'");
      expect(headers['x-powered-by']).toBeUndefined();
    }
  });

  it.each([
    ['198.51.100.1', [200, 200, 201]],
    ['::ffff:198.51.100.1', [200, 200, 201]],
    ['198.51.100.66', [403, 403, 403]],
    ['203.0.113.1', [403, 403, 403]],
    ['192.0.2.1', [200, 200, 403]],
    ['192.0.2.66', [403, 403, 403]],
    ['198.51.100.1, 203.0.113.1', [403, 403, 403]],
    ['not an address', [403, 403, 403]],
  ])('answers health, ready and a route from %s with %j', async (address, expected) => {
    const client = from(address, 'ada');
    const calls = [
      client.get('/hr/_keelson/health'),
      client.get('/hr/_keelson/ready'),
      client.post('/hr/notes').send({ text: '' }),
    ];
    expect(await statuses(...calls)).toEqual(expected);
  });

  it('limits each signed-in person by themselves, wherever they call from', async () => {
    const save = (client) => client.post('/hr/notes').send({ text: '' });
    expect(await statuses(...[1, 2, 3].map(() => save(office('ada'))), save(office('bob')))).toEqual([
      201, 201, 201, 201,
    ]);
    const { body } = await save(from('198.51.100.2', 'ada')).expect(429).expect('Retry-After', '60');
    expect(body.code).toBe('rate_limited');
  });

  it('limits the ready probe by network, except from a probe address, and never the health probe', async () => {
    const fourTimes = (probe, address) =>
      statuses(...[1, 2, 3, 4].map((n) => from(address(n)).get(`/hr/_keelson/${probe}`)));
    expect(await fourTimes('ready', () => '198.51.100.1')).toEqual([200, 200, 200, 429]);
    expect(await fourTimes('ready', (n) => `2001:db8::${n}`)).toEqual([200, 200, 200, 429]);
    expect(await fourTimes('ready', () => '192.0.2.1')).toEqual([200, 200, 200, 200]);
    expect(await fourTimes('health', () => '198.51.100.1')).toEqual([200, 200, 200, 200]);
  });

  it('takes a body up to its limit', async () => {
    await office('ada')
      .post('/hr/notes')
      .send({ text: 'a'.repeat(150_000) })
      .expect(201);
    for (const type of ['json', 'form']) {
      const { body } = await office('ada')
        .post('/hr/notes')
        .type(type)
        .send({ text: 'a'.repeat(200_001) });
      expect(body).toMatchObject({ status: 413, code: 'too_large' });
    }
  });

  it("gives a call's own log lines its request id", async () => {
    const { headers } = await office('ada').post('/hr/notes').send({ text: '' });
    expect(lines).toContainEqual(
      expect.objectContaining({
        requestId: headers['x-request-id'],
        context: 'Notes',
        msg: 'Saving 100% of it',
      }),
    );
  });

  it('logs a failure under the request id of its answer, without the values', async () => {
    const { body } = await office('ada').get('/hr/notes/broken?q=a private search').expect(500);
    expect(lines).toContainEqual(
      expect.objectContaining({ level: 'error', context: 'Keelson', requestId: body.requestId }),
    );
    expect(JSON.stringify([lines, body])).not.toContain('private');
  });

  it('shows metrics to those who may read them, though one source fails', async () => {
    await office('bob').get('/hr/_keelson/metrics').expect(403);
    await office('ada').get('/hr/_keelson/metrics').expect(200);
    const { text } = await office('ada')
      .get('/hr/_keelson/metrics')
      .expect('Content-Type', /^text\/plain.*version=0\.0\.4/);
    expect(text).toContain('notes{kind="a\\"b"} 3');
    expect(text).toContain(
      'keelson_http_request_duration_seconds_count{method="GET",route="/_keelson/metrics",status="403"} 1',
    );
    expect(text).toMatch(/^process_resident_memory_bytes \d+/m);
    expect(text).toMatch(/^keelson_db_waiting 0/m);
  });
});

describe('an app with no proxy, and with added latency', () => {
  const app = new FixtureApp();
  beforeAll(() => app.start(fixture({ allowAddresses: ['127.0.0.1'], latencyMs: 200 })));
  afterAll(() => app.stop());

  it('believes no forwarded address', async () => {
    await app.as('').get('/_keelson/health').set('X-Forwarded-For', '203.0.113.1').expect(200);
  });

  it('holds a call back', async () => {
    const began = performance.now();
    await app.as('').post('/notes').expect(401);
    expect(performance.now() - began).toBeGreaterThan(190);
  });

  it('lets a call under way finish when it closes, and takes no new one', async () => {
    const server = app.nest.getHttpServer();
    const url = await app.nest.getUrl();
    const slow = request(url)
      .get('/notes/slow')
      .then(({ body }) => body);
    await once(signals, 'waiting');
    const closed = app.nest.close();
    while (server.listening) await new Promise(setImmediate);

    await expect(request(url).get('/_keelson/health')).rejects.toMatchObject({ code: 'ECONNREFUSED' });
    signals.dispatchEvent(new Event('release'));
    expect(await slow).toEqual([{ one: 1 }]);
    await closed;
  });
});

it.each([
  [{ buildId: 'a b' }, 'buildId'],
  [{ buildId: 'a'.repeat(65) }, 'buildId'],
  [{ basePath: 'hr' }, 'basePath'],
  [{ trustedProxies: ['proxy.example.com'] }, 'trustedProxies'],
  [{ rateLimit: 0 }, 'rateLimit'],
])('does not boot with %j', async (options, name) => {
  const { useFactory } = OperationsModule.forRoot(options).providers.at(-1) as any;
  await expect(useFactory()).rejects.toThrow(`OperationsModule: ${name}`);
});
