import { Inject, Injectable } from '@nestjs/common';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { KEELSON_OPTIONS, type KeelsonSettings } from '../keelson.options.js';
import { SetupError } from '../problems/setup-error.js';
import { Sql } from '../sql/sql.js';
import { isScript, Pipeline, type Step, stepOf } from './pipeline.js';

/** SQL built with the `sql` tag, or text with numbered parameters. */
export type Statement = Sql | string | Prepared;

class Prepared {
  constructor(readonly statement: Sql | string) {}
}
export type { Prepared };

/** Marks a hot statement to be parsed once for each connection, where the settings allow that. */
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

// Users shape some statements, and each name costs memory on every connection.
const MAX_NAMED_STATEMENTS = 300;
const SILENCE_MS = 5000;

/** The app's pool, for work that belongs to no unit. Never use it while a unit holds a connection. */
@Injectable()
export class Connections {
  /** Whether the database is embedded in this process, and so has one connection and no other clients. */
  readonly embedded: boolean;
  /** Whether a connection keeps its state between transactions, as named statements and `LISTEN` need. */
  readonly keepsSessions: boolean;
  private readonly names = new Map<string, string>();

  constructor(
    private readonly dataSource: DataSource,
    @Inject(KEELSON_OPTIONS) options: KeelsonSettings,
  ) {
    if (dataSource.options.type !== 'postgres')
      throw new SetupError('Keelson needs a TypeORM data source of type "postgres".');
    this.embedded = (dataSource.options.extra as { embedded?: boolean } | undefined)?.embedded === true;
    this.keepsSessions = !options.transactionPooling && !this.embedded;
  }

  get pool(): pg.Pool {
    return (this.dataSource.driver as unknown as { master: pg.Pool }).master;
  }

  /** Runs one statement, which commits by itself. */
  async query<Row = Record<string, unknown>>(statement: Statement, values?: unknown[]): Promise<Row[]> {
    return (await this.send(this.stepOf(statement, values))).rows as Row[];
  }

  /** For a statement that takes no time: a server that has gone silent then fails it, and loses the connection. */
  async quickQuery<Row = Record<string, unknown>>(statement: Statement): Promise<Row[]> {
    return (await this.send(this.stepOf(statement), this.embedded ? undefined : SILENCE_MS)).rows as Row[];
  }

  /** A client outside the pool and not yet connected, for `LISTEN`. */
  dedicatedClient(): pg.Client {
    return new pg.Client(this.pool.options);
  }

  /** @internal */
  stepOf(statement: Statement, values?: unknown[]): Step {
    const source = statement instanceof Prepared ? statement.statement : statement;
    const query = source instanceof Sql ? source.compile() : { text: source, values };
    const name = statement instanceof Prepared && this.keepsSessions ? this.nameOf(query.text) : undefined;
    return stepOf(query.text, query.values, name);
  }

  private send(step: Step, timeoutMs?: number): Promise<pg.QueryResult> {
    const query = isScript(step)
      ? { text: step.text, types: columnParsers, query_timeout: timeoutMs }
      : new Pipeline([step], columnParsers, timeoutMs);
    // Unlike a client, the pool answers a promise for either.
    return this.pool.query(query as pg.QueryConfig);
  }

  private nameOf(text: string): string | undefined {
    let name = this.names.get(text);
    if (name === undefined && this.names.size < MAX_NAMED_STATEMENTS)
      this.names.set(text, (name = `keelson_${this.names.size}`));
    return name;
  }
}
