import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { postgresBin, startCluster } from './cluster.js';

/** Chooses the run's database server: the one named, else a private one, else none, and then it is embedded. */
export default async function setUp() {
  const wantsServer = !process.env.TEST_DATABASE_URL && !process.env.TEST_EMBEDDED;
  const cluster = wantsServer && postgresBin ? await startCluster() : undefined;
  if (cluster) process.env.TEST_DATABASE_URL = cluster.url;
  const runDir = (process.env.TEST_RUN_DIR = mkdtempSync(join(tmpdir(), 'keelson-run-')));

  globalThis.tearDown = async () => {
    if (cluster) cluster.remove();
    else if (readdirSync(runDir).includes('template.json'))
      await drop(JSON.parse(readFileSync(join(runDir, 'template.json'))));
    rmSync(runDir, { recursive: true, force: true });
  };
}

async function drop({ url, dataDir }) {
  if (dataDir) return rmSync(dataDir, { recursive: true, force: true });
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await client
    .query(`DROP DATABASE ${new URL(url).pathname.slice(1)} WITH (FORCE)`)
    .finally(() => client.end());
}
