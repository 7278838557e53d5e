import { Inject, Injectable } from '@nestjs/common';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { KEELSON_OPTIONS, type KeelsonSettings } from '../keelson.options.js';
import { databaseFault, withStatement } from '../problems/database-error.js';
import { SetupError } from '../problems/setup-error.js';
import { Sql } from '../sql/sql.js';

/** SQL built with the `sql` tag, or text with numbered parameters. */
export type Statement = Sql | string | Prepared;

class Prepared {
  constructor(readonly statement: Sql | string) {}
}
export type { Prepared };

/**
 * Marks a hot statement to be parsed once for each connection, where the settings allow that. It must name its
 * columns: PostgreSQL refuses a prepared `SELECT *` once a migration has added one.
 */
export function prepared(statement: Sql | string): Prepared {
  return new Prepared(statement);
}

/** Keeps calendar dates as text: `pg` would turn them into a `Date` in the server's time zone. */
export const columnParsers: pg.CustomTypesConfig = {
  getTypeParser: ((type: number, format?: 'text') =>
    type === pg.types.builtins.DATE
      ? String
      : pg.types.getTypeParser(type, format)) as typeof pg.types.getTypeParser,
};

/** Locking a row and then reading what depends on it is only correct at this level, whatever the default is. */
export const BEGIN = 'BEGIN ISOLATION LEVEL READ COMMITTED';

/** A borrowed connection that breaks fails its next query. Without a listener, its event would end the process. */
export const ignore = (): void => undefined;

// Users shape some statements, and each name costs memory on every connection.
const MAX_NAMED_STATEMENTS = 300;
const QUICK_QUERY_TIMEOUT_MS = 5000;
const SERIALIZATION_FAILURE = '40001';

/** The app's pool, for work that belongs to no unit. Never use it while a unit holds a connection. */
@Injectable()
export class Connections {
  /** Whether the database is embedded in this process, and so has one connection and no other clients. */
  readonly embedded: boolean;
  /** Whether a connection keeps its state between transactions, as `LISTEN` needs. */
  readonly keepsSessions: boolean;
  private readonly namesStatements: boolean;
  private readonly names = new Map<string, string>();

  constructor(
    private readonly dataSource: DataSource,
    @Inject(KEELSON_OPTIONS) options: KeelsonSettings,
  ) {
    if (dataSource.options.type !== 'postgres')
      throw new SetupError('Keelson needs a TypeORM data source of type "postgres".');
    this.embedded = (dataSource.options.extra as { embedded?: boolean } | undefined)?.embedded === true;
    this.namesStatements = !options.transactionPooling;
    this.keepsSessions = !options.transactionPooling && !this.embedded;
  }

  get pool(): pg.Pool {
    return (this.dataSource.driver as unknown as { master: pg.Pool }).master;
  }

  /** Runs one statement, which commits by itself. */
  async query<Row = Record<string, unknown>>(statement: Statement, values?: unknown[]): Promise<Row[]> {
    const query = this.configOf(statement, values);
    try {
      return (await this.pool.query(query)).rows as Row[];
    } catch (error) {
      // A lone statement runs at the database's default level. A stricter one refuses it after a concurrent write.
      if (databaseFault(error)?.sqlState !== SERIALIZATION_FAILURE) throw withStatement(error, query.text);
      return (await this.readCommitted(query)).rows as Row[];
    }
  }

  /** For a read that takes no time. If the server does not respond, it fails and its connection is closed. */
  async quickQuery<Row = Record<string, unknown>>(statement: Statement): Promise<Row[]> {
    const timeout = this.embedded ? undefined : QUICK_QUERY_TIMEOUT_MS;
    const query = { ...this.configOf(statement), query_timeout: timeout };
    return (await this.pool.query(query)).rows as Row[];
  }

  /** A client outside the pool and not yet connected, for `LISTEN`. */
  dedicatedClient(): pg.Client {
    return new pg.Client(this.pool.options);
  }

  /** @internal */
  configOf(statement: Statement, values?: unknown[]): pg.QueryConfig {
    const source = statement instanceof Prepared ? statement.statement : statement;
    const query = source instanceof Sql ? source.compile() : { text: source, values };
    const name = statement instanceof Prepared && this.namesStatements ? this.nameOf(query.text) : undefined;
    return { text: query.text, values: query.values, name, types: columnParsers };
  }

  private async readCommitted(query: pg.QueryConfig): Promise<pg.QueryResult> {
    const connection = (await this.pool.connect()).on('error', ignore);
    try {
      await connection.query(BEGIN);
      const result = await connection.query(query);
      await connection.query('COMMIT');
      connection.off('error', ignore).release();
      return result;
    } catch (error) {
      connection.release(true);
      throw error;
    }
  }

  private nameOf(text: string): string | undefined {
    let name = this.names.get(text);
    if (name === undefined && this.names.size < MAX_NAMED_STATEMENTS)
      this.names.set(text, (name = `keelson_${this.names.size}`));
    return name;
  }
}
