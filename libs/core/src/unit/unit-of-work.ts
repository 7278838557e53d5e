import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Actor } from '../actor/actor.js';
import { Translator } from '../catalogs/translator.js';
import { describeError } from '../problems/database-error.js';
import { Extensions } from '../wiring/extensions.js';
import { type Call, type CallFacts, type CallStart, UnitObserver } from './call.js';
import { Connections, type Statement } from './connections.js';
import { adaptRunners, borrowing } from './join-typeorm.js';
import { namingWrites } from './naming-writes.js';
import { TransactionSlots } from './transaction-slots.js';
import { Transaction } from './transaction.js';

interface Unit {
  readonly call: Call;
  readonly transaction: Transaction;
  ended: boolean;
}

/** A handler that commits by itself. Its writes name the caller, and share no transaction. */
class Unmanaged {
  /** Background work that the handler started is no longer the caller's once the response has been sent. */
  ended = false;

  constructor(
    readonly call: Call,
    /** The unit of a governed route that has `@OwnTransactions()`. */
    readonly around?: Unit,
  ) {}
}

const REHEARSED = new Error('A rehearsal is always rolled back.');
const NESTED = 'A unit of work cannot start inside one that holds a connection. Call checkpoint() first.';

/** Carries the actor and one transaction through an HTTP call, a job or a command. */
@Injectable()
export class UnitOfWork implements OnApplicationShutdown {
  private readonly storage = new AsyncLocalStorage<Unit | Unmanaged | undefined>();
  private readonly logger = new Logger('Keelson');
  private running = 0;
  private shutDown = false;

  constructor(
    dataSource: DataSource,
    private readonly connections: Connections,
    private readonly slots: TransactionSlots,
    private readonly extensions: Extensions,
    private readonly translator: Translator,
  ) {
    adaptRunners(dataSource, (runner) => {
      const scope = this.storage.getStore();
      if (!(scope instanceof Unmanaged))
        Object.assign(runner, scope && borrowing(() => stillOpen(scope).transaction));
      else if (!scope.ended) runner.query = namingWrites(runner, scope.call);
    });
  }

  get active(): boolean {
    return this.current?.ended === false;
  }

  get call(): Call {
    return this.unit.call;
  }

  get actor(): Actor {
    return this.unit.call.actor;
  }

  /** Whether the unit holds a connection. */
  get inTransaction(): boolean {
    return this.active && this.unit.transaction.begun;
  }

  /** Whether the work in progress is inside `rehearse`. */
  get rehearsing(): boolean {
    return this.unit.transaction.rehearsals > 0;
  }

  /** Runs the work in a new unit, which commits when it resolves and rolls back when it throws. */
  run<Result>(start: CallStart, work: () => Promise<Result> | Result): Promise<Result> {
    if (this.inTransaction) return Promise.reject(new Error(NESTED));
    const call = this.describe(start);
    const waitsForLocks = start.waitsForLocks ?? ['command', 'system'].includes(start.actor.via);
    const transaction = new Transaction(this.connections, this.slots, call, !waitsForLocks);
    const unit: Unit = { call, transaction, ended: false };
    this.running++;
    return this.storage.run(unit, async () => {
      try {
        for (const observer of this.extensions.all(UnitObserver))
          if (observer.beforeWork) await observer.beforeWork(call);
        const result = await work();
        await this.commit(unit);
        unit.ended = true;
        return result;
      } catch (error) {
        unit.ended = true;
        await unit.transaction.rollback();
        for (const observer of this.extensions.all(UnitObserver))
          await this.safely(() => observer.afterFailure?.(call, error));
        throw error;
      } finally {
        this.running--;
        this.retireStorage();
      }
    });
  }

  /** Runs the work in the current unit, or in a new one when there is none. */
  async join<Result>(start: CallStart, work: () => Promise<Result> | Result): Promise<Result> {
    return this.active ? work() : this.run(start, work);
  }

  /** Runs the work with no unit, as timers and background loops that a call starts must. */
  outside<Result>(work: () => Result): Result {
    return this.storage.run(undefined, work);
  }

  /** @internal Like `outside`, but until the response ends, what the handler writes through TypeORM names the caller. */
  unmanaged<Result>(start: CallStart, response: ServerResponse, handler: () => Result): Result {
    const scope = new Unmanaged(this.describe(start), this.current);
    response.once('close', () => (scope.ended ||= response.writableEnded));
    return this.storage.run(scope, handler);
  }

  /** @internal Runs a step in the call's unit, also from a handler with its own transactions. Without one, skips it. */
  ifGoverned(step: () => void): void {
    const scope = this.storage.getStore();
    const unit = scope instanceof Unmanaged ? scope.around : scope;
    if (unit && !unit.ended) this.storage.run(unit, step);
  }

  /** Runs a statement in the unit's transaction, and begins it if need be. */
  async query<Row = Record<string, unknown>>(statement: Statement, values?: unknown[]): Promise<Row[]> {
    return (await this.unit.transaction.query(this.connections.configOf(statement, values))).rows as Row[];
  }

  /**
   * Queues a write without waiting for it. If it fails, the next statement or the commit throws its error, or
   * what `explain` returns for it.
   */
  defer(statement: Statement, explain?: (error: unknown) => unknown): void {
    this.unit.transaction.defer(this.connections.configOf(statement), explain);
  }

  /** Runs a plain `SELECT`: in the transaction if one has begun, else without one. It needs no unit. */
  read<Row = Record<string, unknown>>(statement: Statement, values?: unknown[]): Promise<Row[]> {
    return this.inTransaction ? this.query(statement, values) : this.connections.query(statement, values);
  }

  /** Adds to what the audit entries of later changes will say. */
  annotate(facts: CallFacts): void {
    this.call.facts = { ...this.call.facts, ...facts };
  }

  /** Like `annotate`, for the changes that the work makes only. */
  async annotated<Result>(facts: CallFacts, work: () => Promise<Result>): Promise<Result> {
    const { call } = this;
    const earlier = call.facts;
    this.annotate(facts);
    try {
      return await work();
    } finally {
      call.facts = earlier;
    }
  }

  /** Runs the work in this unit as someone else, whom the audit trail then names. For demo and seed data. */
  async actingAs<Result>(actor: Actor, work: () => Promise<Result>): Promise<Result> {
    const { call } = this;
    const earlier = call.actor;
    // New facts make the transaction hand the call over to the triggers again.
    Object.assign(call, { actor, facts: { ...call.facts } });
    try {
      return await work();
    } finally {
      Object.assign(call, { actor: earlier, facts: { ...call.facts } });
    }
  }

  /** Lets the actor read further rows for the rest of the call, as a delegate must. They cannot change them. */
  lend(lent: Actor['lent']): void {
    Object.assign(this.call, { actor: { ...this.actor, lent } });
  }

  /** Runs the callback outside the unit once it has committed. Its errors are only logged. */
  afterCommit(callback: () => unknown): void {
    this.unit.transaction.afterCommit.push(callback);
  }

  /** Commits what is done so far and frees the connection. Later statements begin a new transaction. */
  async checkpoint(): Promise<void> {
    await this.commit(this.unit);
  }

  /**
   * Returns a function that aborts this unit from outside, as a timeout must: what is uncommitted rolls back, the
   * connection is freed even in the middle of a statement, and whatever the work tries afterwards throws.
   */
  abandoner(): () => void {
    const { transaction } = this.unit;
    return () => transaction.abandon();
  }

  /** Undoes the work's writes if it throws, and lets the unit go on. Savepoints must not overlap in time. */
  async savepoint<Result>(work: () => Promise<Result>): Promise<Result> {
    const { transaction } = this.unit;
    const { doomed, afterCommit, onRollback } = transaction;
    const callbacks = afterCommit.length;
    await this.query('SAVEPOINT keelson');
    const undos: (() => void)[] = [];
    onRollback.push(undos);
    try {
      const result = await work();
      await this.query('RELEASE keelson');
      for (const undo of undos) onRollback.at(-2)?.push(undo);
      return result;
    } catch (error) {
      await transaction.rollbackTo('keelson');
      await this.query('RELEASE keelson');
      transaction.doomed = doomed;
      afterCommit.length = callbacks;
      for (const undo of undos.reverse()) undo();
      throw error;
    } finally {
      onRollback.pop();
    }
  }

  /** Runs the work, undoes its writes and its audit entries, and returns its result. What it read stays logged. */
  async rehearse<Result>(work: () => Promise<Result>): Promise<Result> {
    const { transaction } = this.unit;
    let result!: Result;
    transaction.rehearsals++;
    try {
      await this.savepoint(async () => {
        result = await work();
        throw REHEARSED;
      });
    } catch (error) {
      if (error !== REHEARSED) throw error;
    } finally {
      transaction.rehearsals--;
    }
    return result;
  }

  /** @internal Runs the callback if a savepoint that is open now is rolled back. The latest callback runs first. */
  onRollback(callback: () => void): void {
    this.unit.transaction.onRollback.at(-1)?.push(callback);
  }

  onApplicationShutdown(): void {
    this.shutDown = true;
    this.retireStorage();
  }

  /**
   * Every promise in the process pays for each storage that is enabled, also those of apps that have closed. A unit
   * that is still running keeps it, or its next write would commit by itself.
   */
  private retireStorage(): void {
    if (this.shutDown && this.running === 0) this.storage.disable();
  }

  private get current(): Unit | undefined {
    const scope = this.storage.getStore();
    return scope instanceof Unmanaged ? undefined : scope;
  }

  private get unit(): Unit {
    const unit = this.current;
    if (!unit)
      throw new Error(
        'There is no unit of work here. Use UnitOfWork.run(), or add the module to KeelsonModule\'s "modules".',
      );
    return stillOpen(unit);
  }

  private async commit({ call, transaction }: Unit): Promise<void> {
    for (const observer of this.extensions.all(UnitObserver)) await observer.beforeCommit?.(call);
    await transaction.commit();
    for (const callback of transaction.afterCommit.splice(0)) await this.safely(callback);
  }

  private describe(start: CallStart): Call {
    const { actor, request, route, target } = start;
    return {
      actor,
      request,
      route,
      target,
      requestId: start.requestId ?? randomUUID(),
      locale: start.locale ?? start.actor.locale ?? this.translator.defaultLocale,
      timeZone: start.timeZone ?? start.actor.timeZone ?? 'UTC',
      facts: start.facts ?? {},
    };
  }

  private async safely(step: () => unknown): Promise<void> {
    try {
      await this.outside(step);
    } catch (error) {
      this.logger.error(describeError(error));
    }
  }
}

function stillOpen(unit: Unit): Unit {
  if (unit.ended)
    throw new Error('This unit of work has ended. Await the work, or start it with UnitOfWork.outside().');
  return unit;
}
