import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { Clock, Command, Extensions } from 'keelson/core';
import { Migrator } from 'keelson/database';
import { createTestDatabase } from 'keelson/testing';
import request from 'supertest';
import { createApp } from '../../apps/server/src/create-app.js';
import { readSettings } from '../../apps/server/src/settings.js';
import { environmentFor, TestApp } from '../support/app.js';
import { freePort } from '../support/cluster.js';
import { TENANT } from './stand-ins/shapes.js';
import { CLIENT_ID, CLIENT_SECRET, type Person, type Shape, StandIn } from './stand-ins/stand-in.js';

const guide = readFileSync(new URL('../../docs/going-live.md', import.meta.url), 'utf8');

/** The shell blocks of docs/going-live.md under a heading. */
export function blocksUnder(heading: string): string[] {
  const section = guide.split(/^#+ /m).find((each) => each.startsWith(heading));
  return [...section.matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block);
}

export const person = (id: string, rest: Partial<Person> = {}): Person => ({
  id,
  email: `${id}@example.com`,
  ...rest,
});

/** The reference app on an empty database, with the guide's settings. Only hosts and secrets are replaced. */
export class Installation extends TestApp {
  readonly provider: StandIn;
  readonly warnings: string[] = [];
  env: Record<string, string>;

  constructor(shape: Shape) {
    super();
    this.provider = new StandIn(shape);
  }

  async install(section: string, overrides: (issuer: string) => object = () => ({})) {
    await this.provider.start();
    this.database = await createTestDatabase();
    const port = await freePort();
    // Passkeys need a host name.
    this.url = `http://localhost:${port}`;
    const documented: any = parseEnv(blocksUnder('2.')[0] + blocksUnder(section)[0]);
    this.env = {
      ...documented,
      ...environmentFor(this.database),
      KEELSON_PUBLIC_URL: this.url,
      SMTP_URL: `smtp://127.0.0.1:${await freePort()}`,
      KEELSON_OIDC_ISSUER: documented.KEELSON_OIDC_ISSUER.replace(
        /^https:\/\/[^/]+/,
        new URL(this.provider.issuer).origin,
      ).replace('<tenant-id>', TENANT),
      KEELSON_OIDC_CLIENT_ID: CLIENT_ID,
      KEELSON_OIDC_CLIENT_SECRET: CLIENT_SECRET,
      ...overrides(this.provider.issuer),
    };
    const migrating = await createApp(readSettings(this.env, 'command'));
    await migrating.get(Migrator).migrate();
    await migrating.close();

    this.nest = await createApp(readSettings(this.env, 'web'));
    this.nest.useLogger({ log() {}, error: console.error, warn: (line) => this.warnings.push(line) });
    this.nest.get(Clock).now = () => this.clock.now();
    await this.nest.listen(port, '127.0.0.1');
  }

  override async stop() {
    await Promise.all([super.stop(), this.provider.stop()]);
  }

  /** Runs a command such as `users grant ada admin`, and returns the lines that it printed. */
  async run(line: string): Promise<string[]> {
    const command = this.nest
      .get(Extensions)
      .all(Command)
      .find(({ name }) => line.startsWith(name));
    const printed = [];
    await command.run({
      args: line.slice(command.name.length + 1).split(' '),
      flags: {},
      print: (text) => printed.push(text),
    } as any);
    return printed;
  }

  /** Goes through the provider as a browser would. */
  async signIn(who: Person, query = {}) {
    this.provider.person = who;
    const client = request.agent(this.url);
    const start = await client.get('/_keelson/sign-in').query(query).expect(302);
    const back = await request(start.headers.location).get('').expect(302);
    const { headers } = await client.get(back.headers.location.replace(this.url, '')).expect(303);
    return { client, location: headers.location, me: (await client.get('/_keelson/me')).body };
  }

  withToken(token: string) {
    return request(this.url).get('/_keelson/me').auth(token, { type: 'bearer' });
  }
}

/** Runs an installation for the surrounding `describe`. */
export function useInstallation(shape: Shape, ...setting: Parameters<Installation['install']>): Installation {
  const app = new Installation(shape);
  beforeAll(() => app.install(...setting));
  afterEach(() => {
    app.clock.reset();
    app.warnings.length = 0;
  });
  afterAll(() => app.stop());
  return app;
}
