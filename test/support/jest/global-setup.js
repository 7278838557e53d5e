import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { postgresBin, startCluster } from '../cluster.js';

/** Chooses the run's database server: the one named, else a private one, else none, and then it is embedded. */
export default async function setUp() {
  const cluster = !process.env.TEST_DATABASE_URL && postgresBin ? await startCluster() : undefined;
  if (cluster) process.env.TEST_DATABASE_URL = cluster.url;
  const runDir = (process.env.TEST_RUN_DIR = mkdtempSync(join(tmpdir(), 'keelson-run-')));
  if (!process.env.TEST_DATABASE_URL) process.env.TEST_EMPTY_DATA_DIR = await emptyDataDir(runDir);

  globalThis.tearDown = async () => {
    if (cluster) cluster.remove();
    else if (readdirSync(runDir).includes('template.json'))
      await drop(JSON.parse(readFileSync(join(runDir, 'template.json'))));
    rmSync(runDir, { recursive: true, force: true });
  };
}

/** Making an embedded database takes seconds, and copying one does not. */
async function emptyDataDir(runDir) {
  const { PGlite } = await import('@electric-sql/pglite');
  const dataDir = join(runDir, 'empty');
  mkdirSync(dataDir);
  const database = await PGlite.create(join(dataDir, 'database'));
  // Hundreds of copies are made and opened, so it has as few files and buffers as will do.
  await database.exec(`ALTER SYSTEM SET shared_buffers = '16MB'`);
  for (const name of ['template0', 'template1']) {
    await database.exec(`ALTER DATABASE ${name} IS_TEMPLATE false`);
    await database.exec(`DROP DATABASE ${name}`);
  }
  await database.close();
  return dataDir;
}

async function drop({ url, dataDir }) {
  if (dataDir) return rmSync(dataDir, { recursive: true, force: true });
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await client
    .query(`DROP DATABASE ${new URL(url).pathname.slice(1)} WITH (FORCE)`)
    .finally(() => client.end());
}
