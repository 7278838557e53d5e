import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import pg from 'pg';
import { loadDemo, TEST_SECRET } from '../support/app.js';
import { freePort, startCluster, unprivileged } from '../support/cluster.js';
import { type AppProcess, keelson } from '../support/processes.js';
import { MailServer } from './mail-server.js';

export const pgbouncer = [...process.env.PATH.split(delimiter), '/usr/sbin']
  .map((folder) => join(folder, 'pgbouncer'))
  .find(existsSync);

export interface Slot {
  role: 'web' | 'worker';
  port?: number;
  process?: AppProcess;
  /** Whether the load balancer sends calls to it. */
  inRotation?: boolean;
}

/** Two web processes and two workers on one durable PostgreSQL, behind PgBouncer in transaction mode. */
export class Deployment {
  readonly mail = new MailServer();
  readonly web: Slot[] = [{ role: 'web' }, { role: 'web' }];
  readonly workers: Slot[] = [{ role: 'worker' }, { role: 'worker' }];
  /** The output of each process that ended without being told to. */
  readonly crashes: string[] = [];
  cluster: Awaited<ReturnType<typeof startCluster>>;
  /** Straight to PostgreSQL, for the run's own statements. */
  pool: pg.Pool;
  env: Record<string, string>;
  private stopPooler?: () => Promise<void>;

  async start() {
    this.cluster = await startCluster({ durable: true });
    this.pool = new pg.Pool({ connectionString: this.cluster.url }).on('error', () => {});
    await loadDemo({ DATABASE_URL: this.cluster.url, KEELSON_SECRET: TEST_SECRET });
    // The demo was loaded with no mail server, so its mail was never meant to go out.
    await this.sql('DELETE FROM keelson_mail');
    this.env = {
      DATABASE_URL: await this.startPooler(),
      SMTP_URL: await this.mail.start(),
      KEELSON_SECRET: TEST_SECRET,
      KEELSON_TRANSACTION_POOLING: 'true',
      KEELSON_JOB_LEASE_SECONDS: '3',
      KEELSON_RATE_LIMIT: 'off',
    };
    for (const slot of this.web) slot.port = await freePort();
    await Promise.all([...this.web, ...this.workers].map((slot) => this.launch(slot)));
  }

  async launch(slot: Slot) {
    const process = (slot.process = keelson(['start', `--${slot.role}`], {
      ...this.env,
      PORT: String(slot.port ?? 0),
    }));
    process.exited.then(() => slot.process === process && this.crashes.push(process.output.slice(-2000)));
    await process.printed(/Keelson is (running|working)/);
    slot.inRotation = true;
  }

  /** Answers the exit code. */
  end(slot: Slot, signal: NodeJS.Signals) {
    const { process } = slot;
    Object.assign(slot, { process: undefined, inRotation: false });
    return process?.stop(signal);
  }

  async sql(text: string, values?: unknown[]): Promise<any[]> {
    return (await this.pool.query(text, values)).rows;
  }

  async stop() {
    await Promise.all([...this.web, ...this.workers].map((slot) => this.end(slot, 'SIGKILL')));
    await Promise.all([this.stopPooler?.(), this.mail.stop(), this.pool?.end()]);
    this.cluster?.remove();
  }

  private async startPooler() {
    const folder = mkdtempSync(join(tmpdir(), 'keelson-pgbouncer-'));
    chmodSync(folder, 0o755);
    const port = await freePort();
    const settings = `
      [databases]
      app = host=127.0.0.1 port=${this.cluster.port} dbname=postgres user=postgres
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
    this.stopPooler = () => (pooler.kill('SIGKILL'), exited.then(() => rmSync(folder, { recursive: true })));
    await new Promise((resolve, reject) => {
      pooler.stderr.on('data', (line) => String(line).includes('process up') && resolve(undefined));
      exited.then(() => reject(new Error('PgBouncer did not start.')));
    });
    return `postgres://postgres@127.0.0.1:${port}/app`;
  }
}
