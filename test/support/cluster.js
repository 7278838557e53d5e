import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const DEBIAN = '/usr/lib/postgresql';

const named = process.env.TEST_POSTGRES_BIN;
const hasServer = (folder) =>
  ['initdb', 'pg_ctl', 'postgres'].every((program) => existsSync(join(folder, program)));

// Otherwise a run that is meant for one version would pass on another.
if (named && !hasServer(named)) throw new Error(`TEST_POSTGRES_BIN: ${named} has no PostgreSQL server.`);

/** The folders with PostgreSQL's server programs, if the machine has them and the run is not to do without. */
export const postgresBins = process.env.TEST_EMBEDDED
  ? []
  : [
      ...(named ? [named] : []),
      ...(existsSync(DEBIAN)
        ? readdirSync(DEBIAN)
            .sort((a, b) => b - a)
            .map((version) => join(DEBIAN, version, 'bin'))
        : []),
      ...(process.env.PATH ?? '').split(delimiter),
    ].filter(hasServer);

export const [postgresBin] = postgresBins;

/** PostgreSQL and PgBouncer refuse to run as root. Spread this into the options of `spawn`. */
export function unprivileged() {
  if (process.getuid?.() !== 0) return {};
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a PostgreSQL server of one's own on loopback. Unless `durable`, it never waits for the disk. */
export async function startCluster({ bin = postgresBin, durable = false, settings = {}, env = {} } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'keelson-postgres-'));
  const user = unprivileged();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) => {
    const { status, stderr } = spawnSync(join(bin, program), ['-D', 'data', ...args], {
      ...user,
      cwd: folder,
      env: { ...process.env, ...env },
    });
    if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
  };

  const port = await freePort();
  const all = {
    port,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: folder,
    fsync: durable,
    max_connections: 200,
    ...settings,
  };
  const flags = Object.entries(all)
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(' ');
  const start = () => run('pg_ctl', '--wait', '--log', 'log', '-o', flags, 'start');
  /** The mode `immediate` is a crash. */
  const stop = (mode = 'fast') => run('pg_ctl', '--wait', '--mode', mode, 'stop');

  run('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
  start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    port,
    start,
    stop,
    remove() {
      if (existsSync(join(folder, 'data', 'postmaster.pid'))) stop('immediate');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
