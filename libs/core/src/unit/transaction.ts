import pg from 'pg';
import { type Call, CALL_SETTING, handover } from './call.js';

// A connection that breaks while it is borrowed fails its next query; unheard, the event would end the process.
const ignore = (): void => undefined;

const ABANDONED = 'This unit of work was abandoned, and has been rolled back.';

/** A unit's transaction. It takes a connection at the first statement, and can begin again after a commit. */
export class Transaction {
  /** Set when an inner transaction rolled back: its writes cannot be undone apart from the rest. */
  doomed = false;
  readonly afterCommit: (() => unknown)[] = [];
  private abandoned = false;
  private client?: Promise<pg.PoolClient>;
  private handedOver?: Call['facts'];
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly pool: pg.Pool,
    private readonly call: Call,
  ) {}

  get begun(): boolean {
    return this.client !== undefined;
  }

  /** Runs statements in the order given, one at a time, as one connection must. */
  query(query: pg.QueryConfig): Promise<pg.QueryResult> {
    if (this.abandoned) return Promise.reject(new Error(ABANDONED));
    const { facts } = this.call;
    const client = (this.client ??= this.begin());
    const stale = this.handedOver !== facts ? this.handoverSql() : undefined;
    return this.inTurn(client, async (connection) => {
      if (stale) await connection.query(stale);
      return connection.query(query);
    });
  }

  /** A rollback to a savepoint also undoes the settings made since. */
  async rollbackTo(savepoint: string): Promise<void> {
    if (this.client)
      await this.inTurn(this.client, (connection) => connection.query(`ROLLBACK TO ${savepoint}`));
    this.handedOver = undefined;
  }

  async commit(): Promise<void> {
    if (this.abandoned) throw new Error(ABANDONED);
    if (this.doomed)
      throw new Error('An inner transaction rolled back, so the whole unit of work was rolled back.');
    // After a swallowed SQL error, PostgreSQL answers COMMIT with a rollback and no error.
    if ((await this.end('COMMIT')) === 'ROLLBACK')
      throw new Error('A statement failed, so the unit of work was rolled back.');
  }

  async rollback(): Promise<void> {
    this.afterCommit.length = 0;
    await this.end('ROLLBACK').catch(ignore);
  }

  /** Closes the connection, since a ROLLBACK would wait behind a statement that hangs. */
  abandon(): void {
    this.abandoned = true;
    this.client?.then((connection) => connection.release(true), ignore);
    this.client = undefined;
  }

  private async begin(): Promise<pg.PoolClient> {
    // Without parameters, both statements go in one round trip.
    const opening = `BEGIN; ${this.handoverSql()}`;
    const client = (await this.pool.connect()).on('error', ignore);
    try {
      await client.query(opening);
      return client;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  private async end(command: 'COMMIT' | 'ROLLBACK'): Promise<string | undefined> {
    const { client } = this;
    this.client = undefined;
    if (!client) return undefined;
    return this.inTurn(client, async (connection) => {
      try {
        const result = await connection.query(command);
        connection.off('error', ignore).release();
        return result.command;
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
    const result = Promise.all([client, this.queue]).then(([connection]) => step(connection));
    this.queue = result.catch(ignore);
    return result;
  }

  private handoverSql(): string {
    this.handedOver = this.call.facts;
    return `SELECT set_config('${CALL_SETTING}', ${pg.escapeLiteral(handover(this.call))}, true)`;
  }
}
