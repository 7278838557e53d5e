import type pg from 'pg';
import {
  databaseFault,
  deletes,
  isLockTimeout,
  isReadOnly,
  withStatement,
} from '../problems/database-error.js';
import { type Call, handover } from './call.js';
import { BEGIN, type Connections, ignore } from './connections.js';
import type { Slot, TransactionSlots } from './transaction-slots.js';

const ABANDONED = 'This unit of work was abandoned, and has been rolled back.';
/** Row rules make long conditions, which PostgreSQL would spend longer compiling than running. */
const NO_JIT = 'SET LOCAL jit = off';

interface Borrowed {
  readonly connection: pg.PoolClient;
  readonly slot: Slot;
}

/** A unit's transaction. It takes a connection at the first statement, and can begin again after a commit. */
export class Transaction {
  /** Set when an inner transaction rolled back: its writes cannot be undone apart from the rest. */
  doomed = false;
  readonly afterCommit: (() => unknown)[] = [];
  /** One list for each open savepoint, of what to run if it is rolled back. */
  readonly onRollback: (() => void)[][] = [];
  /** How many rehearsals are open. */
  rehearsals = 0;
  private abandoned = false;
  private client?: Promise<Borrowed>;
  /** The facts that the audit triggers were last given. */
  private handedOver?: Call['facts'];
  /** The error of a deferred write, which the next statement or the commit throws. */
  private deferredError?: unknown;
  private discardConnection = false;
  /** The likely cause, if a deferred foreign key fails the commit. */
  private lastDelete = '';
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly connections: Connections,
    private readonly slots: TransactionSlots,
    private readonly call: Call,
    private readonly boundsLockWaits: boolean,
  ) {}

  get begun(): boolean {
    return this.client !== undefined;
  }

  /** Statements run one at a time, in the order of the calls. */
  query(query: pg.QueryConfig): Promise<pg.QueryResult> {
    if (this.abandoned) return Promise.reject(new Error(ABANDONED));
    return this.enqueue((connection) => this.send(connection, query));
  }

  defer(query: pg.QueryConfig, explain?: (error: unknown) => unknown): void {
    if (this.abandoned) throw new Error(ABANDONED);
    this.enqueue((connection) =>
      this.send(connection, query).catch((error: unknown) => {
        this.deferredError = explain && databaseFault(error) ? explain(error) : error;
      }),
    ).catch(ignore);
  }

  async rollbackTo(savepoint: string): Promise<void> {
    if (!this.client) return;
    await this.afterQueue(this.client, async ({ connection }) => {
      await connection.query(`ROLLBACK TO ${savepoint}`);
      this.deferredError = undefined;
    });
    // The rollback also undid the settings made since the savepoint.
    this.handedOver = undefined;
  }

  async commit(): Promise<void> {
    if (this.abandoned) throw new Error(ABANDONED);
    if (this.doomed)
      throw new Error('An inner transaction rolled back, so the whole unit of work was rolled back.');
    const result = await this.end((connection) => {
      this.assertUsable();
      return connection.query('COMMIT').catch((error: unknown) => {
        throw withStatement(error, this.lastDelete);
      });
    });
    // After a swallowed SQL error, COMMIT rolls back, and only its command tag says so.
    if (result?.command === 'ROLLBACK')
      throw new Error('A statement failed, so the unit of work was rolled back.');
  }

  async rollback(): Promise<void> {
    this.afterCommit.length = 0;
    await this.end((connection) => connection.query('ROLLBACK')).catch(ignore);
  }

  /** Closes the connection, since a ROLLBACK would wait behind a statement that hangs. */
  abandon(): void {
    this.abandoned = true;
    this.client?.then((borrowed) => giveBack(borrowed, true), ignore);
    this.client = undefined;
  }

  /** Runs a step in the transaction, once it has begun and the triggers have the call's current facts. */
  private enqueue<Result>(step: (connection: pg.PoolClient) => Promise<Result>): Promise<Result> {
    const isStale = this.client && this.handedOver !== this.call.facts;
    const handOver = isStale ? this.handOver() : undefined;
    return this.afterQueue((this.client ??= this.begin()), async ({ connection }) => {
      this.assertUsable();
      if (handOver) await connection.query(handOver);
      return step(connection);
    });
  }

  private async send(connection: pg.PoolClient, query: pg.QueryConfig): Promise<pg.QueryResult> {
    if (deletes(query.text)) this.lastDelete = query.text;
    try {
      return await connection.query(query);
    } catch (error) {
      if (isLockTimeout(error)) this.slots.noteLockTimeout();
      // After a value that it cannot send, `pg` closes a prepared statement and still takes it for prepared.
      if (query.name && !databaseFault(error)) this.discardConnection = true;
      // After a failover, a new connection reaches the new primary.
      if (isReadOnly(error)) this.discardConnection = true;
      throw withStatement(error, query.text);
    }
  }

  /** If BEGIN fails, the promise rejects, so no later statement can run outside the transaction. */
  private async begin(): Promise<Borrowed> {
    const handOver = this.handOver();
    const slot = await this.slots.take();
    const bound = this.boundsLockWaits ? `SET LOCAL lock_timeout = ${slot.lockTimeoutMs};` : '';
    let connection: pg.PoolClient | undefined;
    try {
      connection = (await this.connections.pool.connect()).on('error', ignore);
      await connection.query(`${BEGIN}; ${NO_JIT}; ${bound} ${handOver}`);
      return { connection, slot };
    } catch (error) {
      connection?.release(true);
      slot.release();
      throw error;
    }
  }

  private handOver(): string {
    this.handedOver = this.call.facts;
    return handover(this.call);
  }

  private assertUsable(): void {
    if (this.abandoned) throw new Error(ABANDONED);
    if (this.deferredError) throw this.deferredError;
  }

  private async end(
    finish: (connection: pg.PoolClient) => Promise<pg.QueryResult>,
  ): Promise<pg.QueryResult | undefined> {
    const { client } = this;
    this.client = undefined;
    if (!client) return undefined;
    return this.afterQueue(client, async (borrowed) => {
      try {
        const result = await finish(borrowed.connection);
        giveBack(borrowed, this.discardConnection);
        return result;
      } catch (error) {
        giveBack(borrowed, true);
        throw error;
      }
    });
  }

  private afterQueue<Result>(
    client: Promise<Borrowed>,
    step: (borrowed: Borrowed) => Promise<Result>,
  ): Promise<Result> {
    const result = this.queue.then(() => client).then(step);
    this.queue = result.catch(ignore);
    client.catch(ignore);
    return result;
  }
}

function giveBack({ connection, slot }: Borrowed, discard: boolean): void {
  if (!discard) connection.off('error', ignore);
  connection.release(discard);
  slot.release();
}
