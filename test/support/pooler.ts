import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, unprivileged } from './cluster.js';
import { pgbouncer } from './parts.js';

/** Starts PgBouncer in transaction mode, in front of one database. */
export async function startPooler(databaseUrl: string) {
  const { hostname, port: serverPort, pathname, username, password } = new URL(databaseUrl);
  const folder = mkdtempSync(join(tmpdir(), 'keelson-pgbouncer-'));
  chmodSync(folder, 0o755);
  const port = await freePort();
  const settings = `
    [databases]
    app = host=${hostname} port=${serverPort || 5432} dbname=${pathname.slice(1)} user=${username} ${password && `password=${password}`}
    [pgbouncer]
    listen_addr = 127.0.0.1
    listen_port = ${port}
    unix_socket_dir =
    auth_type = any
    pool_mode = transaction
    default_pool_size = 20
    server_login_retry = 1`;
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.replace(/^ +/gm, ''));
  const pooler = spawn(pgbouncer, ['pgbouncer.ini'], { ...unprivileged(), cwd: folder });
  const exited = once(pooler, 'exit');
  await new Promise((resolve, reject) => {
    pooler.stderr.on('data', (line) => String(line).includes('process up') && resolve(undefined));
    exited.then(() => reject(new Error('PgBouncer did not start.')));
  });
  return {
    url: `postgres://${username}@127.0.0.1:${port}/app`,
    async stop() {
      pooler.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
