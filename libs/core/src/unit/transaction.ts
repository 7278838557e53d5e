import type pg from 'pg';
import { type Call, CALL_SETTING, handover } from './call.js';
import { type Connections, prepared } from './connections.js';
import { isScript, Pipeline, type Step, stepOf } from './pipeline.js';

// A connection that breaks while it is borrowed fails its next query; unheard, the event would end the process.
const ignore = (): void => undefined;

const ABANDONED = 'This unit of work was abandoned, and has been rolled back.';

const BEGIN = stepOf('BEGIN');
const COMMIT = stepOf('COMMIT');
const HAND_OVER = prepared(`SELECT set_config('${CALL_SETTING}', $1, true)`);

/** A statement that nobody waits for. It travels with the next one, which fails with what `explain` answers. */
interface Rider {
  readonly step: Step;
  explain?(error: unknown): unknown;
}

/** A unit's transaction. It takes a connection at the first statement, and can begin again after a commit. */
export class Transaction {
  /** Set when an inner transaction rolled back: its writes cannot be undone apart from the rest. */
  doomed = false;
  readonly afterCommit: (() => unknown)[] = [];
  private abandoned = false;
  private client?: Promise<pg.PoolClient>;
  private handedOver?: Call['facts'];
  private riders: Rider[] = [];
  private last?: Promise<unknown>;

  constructor(
    private readonly connections: Connections,
    private readonly call: Call,
  ) {}

  get begun(): boolean {
    return this.client !== undefined;
  }

  /** Whether a commit would have nothing to do, and nothing to refuse. */
  get untouched(): boolean {
    return !this.client && !this.doomed && !this.abandoned && this.afterCommit.length === 0;
  }

  /** Runs statements in the order given, one at a time. Without `types`, rows are read as the pool reads them. */
  query(step: Step, types?: pg.CustomTypesConfig): Promise<pg.QueryResult> {
    if (this.abandoned) return Promise.reject(new Error(ABANDONED));
    const client = this.open();
    const riders = this.riders.splice(0);
    return this.inTurn(client, (connection) => this.send(connection, riders, step, types));
  }

  defer(step: Step, explain: Rider['explain']): void {
    if (this.abandoned) throw new Error(ABANDONED);
    void this.open().catch(ignore);
    this.riders.push({ step, explain });
  }

  /** A rollback to a savepoint also undoes the settings made since. */
  async rollbackTo(savepoint: string): Promise<void> {
    // The deferred writes are undone by never being sent. A BEGIN must still go, or all that follows would commit.
    const riders = this.riders.splice(0).filter(({ step }) => step === BEGIN);
    const step = stepOf(`ROLLBACK TO ${savepoint}`);
    if (this.client) await this.inTurn(this.client, (connection) => this.send(connection, riders, step));
    this.handedOver = undefined;
  }

  async commit(): Promise<void> {
    if (this.abandoned) throw new Error(ABANDONED);
    if (this.doomed)
      throw new Error('An inner transaction rolled back, so the whole unit of work was rolled back.');
    const riders = this.riders.splice(0);
    const result = await this.end((connection) => this.send(connection, riders, COMMIT));
    // After a swallowed SQL error, PostgreSQL answers COMMIT with a rollback and no error.
    if (result?.command === 'ROLLBACK')
      throw new Error('A statement failed, so the unit of work was rolled back.');
  }

  async rollback(): Promise<void> {
    this.afterCommit.length = 0;
    this.riders = [];
    await this.end((connection) => connection.query('ROLLBACK')).catch(ignore);
  }

  /** Closes the connection, since a ROLLBACK would wait behind a statement that hangs. */
  abandon(): void {
    this.abandoned = true;
    this.client?.then((connection) => connection.release(true), ignore);
    this.client = undefined;
  }

  private open(): Promise<pg.PoolClient> {
    if (!this.client) {
      this.client = this.connections.pool.connect().then((client) => client.on('error', ignore));
      this.handedOver = undefined;
      this.riders.push({ step: BEGIN });
    }
    if (this.handedOver !== this.call.facts) {
      this.handedOver = this.call.facts;
      this.riders.push({ step: this.connections.stepOf(HAND_OVER, [handover(this.call)]) });
    }
    return this.client;
  }

  private async send(
    connection: pg.PoolClient,
    riders: readonly Rider[],
    step: Step,
    types?: pg.CustomTypesConfig,
  ): Promise<pg.QueryResult> {
    if (this.abandoned) throw new Error(ABANDONED);
    const steps = riders.map((rider) => rider.step);
    const alone = isScript(step);
    const pipeline = new Pipeline(alone ? steps : [...steps, step], types ?? connection);
    try {
      if (!alone) return await pipeline.runOn(connection);
      if (steps.length > 0) await pipeline.runOn(connection);
    } catch (error) {
      const failed = riders[pipeline.done];
      // Whatever came next would commit by itself.
      if (failed?.step === BEGIN) this.abandon();
      // The error's own stack only leads to the socket.
      Error.captureStackTrace(error as Error);
      // When the connection is lost, the rider may well have succeeded.
      throw failed?.explain && 'severity' in (error as Error) ? failed.explain(error) : error;
    }
    return connection.query({ text: step.text, types });
  }

  private end(
    finish: (connection: pg.PoolClient) => Promise<pg.QueryResult>,
  ): Promise<pg.QueryResult> | Promise<undefined> {
    const { client } = this;
    this.client = undefined;
    if (!client) return Promise.resolve(undefined);
    return this.inTurn(client, async (connection) => {
      try {
        const result = await finish(connection);
        connection.off('error', ignore).release();
        return result;
      } catch (error) {
        connection.release(true);
        throw error;
      }
    });
  }

  private inTurn<Result>(
    client: Promise<pg.PoolClient>,
    step: (connection: pg.PoolClient) => Promise<Result>,
  ): Promise<Result> {
    const turn = (): Promise<Result> => client.then(step);
    return (this.last = this.last ? this.last.then(turn, turn) : turn());
  }
}
