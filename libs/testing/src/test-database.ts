import { randomBytes } from 'node:crypto';
import { cpSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';

export interface TestDatabase {
  /** For `DatabaseModule.forRoot`: a URL on a server, or the folder of an embedded database. */
  readonly options: { url?: string; dataDir?: string };
  drop(): Promise<void>;
}

export interface TestDatabaseOptions {
  /** The server to create it on. `TEST_DATABASE_URL` by default; with neither, the database is embedded. */
  serverUrl?: string;
  /** A database of the same kind to start as a copy of. Nothing may be connected to it. */
  template?: TestDatabase['options'];
}

/** Creates a database of its own for one test file. */
export async function createTestDatabase({
  serverUrl = process.env.TEST_DATABASE_URL,
  template,
}: TestDatabaseOptions = {}): Promise<TestDatabase> {
  if (!serverUrl) {
    const dataDir = await mkdtemp(join(tmpdir(), 'keelson-test-'));
    const source = template?.dataDir ?? process.env.TEST_EMPTY_DATA_DIR;
    // For a thousand small files, this takes half as long as `cp`.
    if (source) cpSync(source, dataDir, { recursive: true });
    return { options: { dataDir }, drop: () => rm(dataDir, { recursive: true, force: true }) };
  }
  const name = `keelson_test_${randomBytes(8).toString('hex')}`;
  const source = template?.url ? new URL(template.url).pathname.slice(1) : 'template0';
  await execute(serverUrl, `CREATE DATABASE ${name} TEMPLATE ${pg.escapeIdentifier(source)}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return { options: { url }, drop: () => execute(serverUrl, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`) };
}

async function execute(url: string, statement: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
