import type { Request } from 'express';
import pg from 'pg';
import type { Actor } from '../actor/actor.js';
import type { Route } from '../http/route.js';
import { ExtensionPoint } from '../wiring/extension-point.js';

/** What a database trigger cannot know about a change. */
export interface CallFacts {
  /** The kind of the audit entries that changes leave from here on, such as `import` or `transition`. */
  readonly kind?: string;
  readonly screen?: string;
  readonly action?: string;
  /** @internal The field whose table the writer is changing, as `Deal.lines`. It has raised the version already. */
  readonly writing?: string;
  readonly reason?: string;
  readonly transition?: {
    readonly name: string;
    readonly from: string;
    readonly to: string;
    readonly comment?: string;
    readonly onBehalfOf?: string;
    /** Set on an approval that leaves the transition waiting for more. */
    readonly pending?: true;
  };
}

/** One HTTP call, job run or command. */
export interface Call {
  readonly requestId: string;
  readonly actor: Actor;
  /** A tag such as `tr` or `en-US`. */
  readonly locale: string;
  readonly timeZone: string;
  readonly request?: Request;
  readonly route?: Route;
  /** Change them with `UnitOfWork.annotate`. */
  facts: CallFacts;
  /** What the call tries to act on. If the call fails or is refused, that is logged against this. */
  target?: { readonly model: string; readonly record?: string };
}

export interface CallStart extends Partial<Call> {
  readonly actor: Actor;
  /** Exempts the unit from `lockTimeoutMs`. By default, only commands and the system's own work are exempt. */
  readonly waitsForLocks?: boolean;
}

/** Follows every unit of work. */
export interface UnitObserver {
  /** Runs first in the unit. If it throws, the unit fails. */
  beforeWork?(call: Call): Promise<void> | void;
  /** Runs last in the unit, and before each checkpoint. If it throws, the unit fails. */
  beforeCommit?(call: Call): Promise<void> | void;
  /** Runs after the rollback, outside the unit. */
  afterFailure?(call: Call, error: unknown): Promise<void> | void;
}
export const UnitObserver = new ExtensionPoint<UnitObserver>('UnitObserver');

/** The transaction-local setting that hands the call to triggers, as JSON. */
export const CALL_SETTING = 'keelson.call';

/** The statement that sets it. It has no parameters, so that it can share a round trip with BEGIN. */
export function handover({ requestId, actor, facts }: Call): string {
  const json = JSON.stringify({
    requestId,
    user: actor.name,
    userId: actor.id,
    viaAgent: actor.via === 'agent' || undefined,
    ...facts,
  });
  return `SELECT set_config('${CALL_SETTING}', ${pg.escapeLiteral(json)}, true)`;
}
