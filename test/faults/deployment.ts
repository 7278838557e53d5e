import pg from 'pg';
import { Endpoint } from '../scheduler/endpoint.js';
import { loadDemo, TEST_SECRET } from '../support/app.js';
import { freePort, startCluster } from '../support/cluster.js';
import { startPooler } from '../support/pooler.js';
import { type AppProcess, keelson } from '../support/processes.js';
import { MailServer } from './mail-server.js';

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
  readonly endpoint = new Endpoint();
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
    const pooler = await startPooler(this.cluster.url);
    this.stopPooler = pooler.stop;
    await this.endpoint.start();
    this.env = {
      DATABASE_URL: pooler.url,
      SMTP_URL: await this.mail.start(),
      KEELSON_SECRET: TEST_SECRET,
      KEELSON_TRANSACTION_POOLING: 'true',
      KEELSON_JOB_LEASE_SECONDS: '3',
      KEELSON_SCRIPT_HOSTS: this.endpoint.host,
      KEELSON_SCRIPT_SECRET: TEST_SECRET,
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
    this.endpoint.stop();
    this.cluster?.remove();
  }
}
