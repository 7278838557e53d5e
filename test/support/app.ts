import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { Clock, Connections } from 'keelson/core';
import { Migrator } from 'keelson/database';
import { createTestDatabase, MovableClock, type TestDatabase } from 'keelson/testing';
import request from 'supertest';
import { createApp } from '../../apps/server/src/create-app.js';
import { Demo } from '../../apps/server/src/demo/demo.js';
import { readSettings, type Role } from '../../apps/server/src/settings.js';
import { Secrets } from '../../libs/core/src/internal.js';
import { decryptedRows } from './decrypted.js';

export const TEST_SECRET = 'a secret for tests and for nothing else';

/** The settings that point a process at a test database. */
export function environmentFor({ options }: TestDatabase) {
  return {
    DATABASE_URL: options.url,
    KEELSON_DATA_DIR: options.dataDir,
    KEELSON_SECRET: TEST_SECRET,
    KEELSON_RATE_LIMIT: 'off',
    KEELSON_LOG_LEVEL: 'error',
    // Without one, each app would hash all of the code.
    KEELSON_BUILD_ID: 'test',
  };
}

/** The demo's leave follows the date. Pinned, it never comes to overlap the dates that tests book. */
const DEMO_DAY = new Date('2026-12-25T09:00:00Z');

/** A migrated database with the demo company, copied from one that the run builds once. */
export async function demoDatabase(): Promise<TestDatabase> {
  const file = join(process.env.TEST_RUN_DIR!, 'template.json');
  if (!existsSync(file)) {
    const template = await createTestDatabase();
    await loadDemo(environmentFor(template), DEMO_DAY);
    // Workers that race here each build one; the first to finish is kept.
    if (!mkdirSync(`${file}.claim`, { recursive: true })) return template;
    writeFileSync(`${file}.new`, JSON.stringify(template.options));
    renameSync(`${file}.new`, file);
  }
  return createTestDatabase({ template: JSON.parse(readFileSync(file, 'utf8')) });
}

/** Migrates the database that the settings name, and loads the demo company. */
export async function loadDemo(env: Record<string, string | undefined>, asOf?: Date) {
  const app = await createApp(readSettings(env, 'command'));
  if (asOf) app.get(Clock).now = () => asOf;
  await app.get(Migrator).migrate();
  await app.init();
  await app.get(Demo).load();
  await app.close();
}

export interface AppOptions {
  env?: Record<string, string>;
  /** `web` unless told, so that jobs run only when a test drains them. */
  role?: Role;
}

/** The reference app on a loopback port, with a database of its own. */
export class TestApp {
  readonly clock = new MovableClock();
  nest: NestExpressApplication;
  database: TestDatabase;
  url: string;

  async start({ env, role = 'web' }: AppOptions = {}) {
    this.database = await demoDatabase();
    this.nest = await createApp(readSettings({ ...environmentFor(this.database), ...env }, role));
    this.nest.get(Clock).now = () => this.clock.now();
    await this.nest.listen(0, '127.0.0.1');
    this.url = await this.nest.getUrl();
  }

  async stop() {
    await this.nest?.close();
    await this.database?.drop();
  }

  /** A client that is signed in as a demo user, as a browser would be. */
  async as(user: string) {
    const agent = request.agent(this.url);
    await agent
      .post('/_keelson/dev/sign-in')
      .send({ user })
      .expect(({ ok, text }) => {
        if (!ok) throw new Error(`Could not sign in as ${user}: ${text}`);
      });
    return agent;
  }

  /** A client with a personal bearer token of a demo user. */
  async bearer(user: string) {
    const { body } = await (await this.as(user)).post('/_keelson/tokens').send({ name: 'test' });
    return request.agent(this.url).auth(body.token, { type: 'bearer' });
  }

  /** Runs SQL outside any unit of work, and decrypts the ciphertexts that it selects. */
  async sql(text: string, values?: unknown[]): Promise<any[]> {
    return decryptedRows((await this.storedSql(text, values)) ?? [], this.nest.get(Secrets));
  }

  storedSql(text: string, values?: unknown[]): Promise<any[]> {
    return this.nest.get(Connections).query(text, values);
  }

  async employeeId(staffNumber: string | number): Promise<string> {
    return (await this.sql('SELECT id FROM employee WHERE staff_number = $1', [String(staffNumber)]))[0].id;
  }
}

/** Runs the reference app for the surrounding file or `describe`. */
export function useApp(options?: AppOptions): TestApp {
  const app = new TestApp();
  beforeAll(() => app.start(options));
  afterAll(() => app.stop());
  return app;
}
