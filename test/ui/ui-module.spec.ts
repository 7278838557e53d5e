import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Controller, Get } from '@nestjs/common';
import { Test } from '@nestjs/testing';
import { UiModule } from 'keelson/ui';
import request from 'supertest';

@Controller('reports')
class ReportsController {
  @Get()
  list() {
    return { own: true };
  }
}

const directory = mkdtempSync(join(tmpdir(), 'keelson-ui-'));
const script = 'console.log("the app");'.repeat(100);
const apps = [];

async function serve(options = {}, globalPrefix = '') {
  const module = await Test.createTestingModule({
    imports: [UiModule.forRootAsync({ useFactory: () => ({ directory, ...options }) })],
    controllers: [ReportsController],
  }).compile();
  const app = await module.createNestApplication({ logger: false }).setGlobalPrefix(globalPrefix).init();
  apps.push(app);
  return (path, accept = 'text/html') => request(app.getHttpServer()).get(path).accept(accept);
}

beforeAll(() => {
  const manifest = {
    'main.ts': { file: 'assets/main-1a.js', name: 'prebuilt', isEntry: true, imports: ['_shared'] },
    _shared: { file: 'assets/shared-2b.js', css: ['assets/shared-3c.css'] },
  };
  mkdirSync(join(directory, 'assets'));
  writeFileSync(join(directory, 'manifest.json'), JSON.stringify(manifest));
  writeFileSync(join(directory, 'assets/main-1a.js'), script);
});

afterAll(async () => {
  await Promise.all(apps.map((app) => app.close()));
  rmSync(directory, { recursive: true });
});

describe('UiModule', () => {
  it('answers any address that a browser navigates to with the page', async () => {
    const get = await serve({ buildId: 'v1.2', appName: 'R&D <staff>' });
    const { text, headers } = await get('/r/employees/7?tab=timeline').expect(200);

    expect(headers['cache-control']).toBe('no-store');
    expect(text).toContain('<meta name="keelson-build" content="v1.2">');
    expect(text).toContain('<title>R&#38;D &#60;staff&#62;</title>');
    expect(text).toContain('<link rel="stylesheet" href="/_keelson/ui/assets/shared-3c.css">');
    expect(text).toContain('<link rel="modulepreload" href="/_keelson/ui/assets/shared-2b.js">');
  });

  it('allows no inline script, and styles only by a nonce that is new each time', async () => {
    const get = await serve();
    const pages = [await get('/'), await get('/')];
    const nonces = pages.map(({ text }) => /nonce="(.+?)"/.exec(text)[1]);

    expect(nonces[0]).not.toBe(nonces[1]);
    expect(pages[0].headers['content-security-policy']).toContain(
      `script-src 'self'; style-src 'self' 'nonce-${nonces[0]}';`,
    );
  });

  it("leaves the app's own routes and its 404s alone", async () => {
    const get = await serve();
    await get('/reports').expect(200, { own: true });
    await get('/missing', 'application/json').expect(404);
    await get('/api/missing').expect(404);
    await get('/_keelson/missing').expect(404);
  });

  it('stays below the path that it is mounted at, and finds the API behind the global prefix', async () => {
    const get = await serve({ path: '/back-office/' }, 'v2');
    const { text } = await get('/back-office/inbox').expect(200);

    expect(text).toContain('<meta name="keelson-base" content="/v2">');
    expect(text).toContain('<meta name="keelson-ui" content="/back-office">');
    await get('/back-office/_keelson/ui/assets/main-1a.js').expect(200);
    await get('/').expect(404);
    await get('/back-office-hours').expect(404);
  });

  it.each(['br', 'gzip'])('sends a hashed file compressed with %s, to be kept for good', async (encoding) => {
    const get = await serve();
    const { text, headers } = await get('/_keelson/ui/assets/main-1a.js').set('accept-encoding', encoding);

    expect(text).toBe(script);
    expect(headers).toMatchObject({
      'content-encoding': encoding,
      'content-type': 'text/javascript; charset=utf-8',
      'cache-control': 'public, max-age=31536000, immutable',
    });
  });

  it("serves nothing but the build's assets", async () => {
    const get = await serve();
    await get('/_keelson/ui/assets/gone-9z.js').expect(404);
    await get('/_keelson/ui/manifest.json').expect(404);
    await get('/_keelson/ui/assets/..%2Fmanifest.json').expect(404);
  });

  it('says so when the UI has not been built', async () => {
    const get = await serve({ entry: 'other' });
    await get('/').expect(503, /no entry "other"/);
  });

  it('refuses to boot with a bad option, and names it', async () => {
    await expect(serve({ path: 'admin' })).rejects.toThrow(
      /must be a path such as \/back-office\s+→ at path/,
    );
  });
});
