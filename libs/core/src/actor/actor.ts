import type { Sql } from '../sql/sql.js';

/** How the actor reached the app. Some rules differ by channel: an agent never sees a raw value. */
export type Channel = 'browser' | 'bearer' | 'agent' | 'job' | 'command' | 'system' | 'anonymous';

/** Whoever a unit of work runs for. */
export interface Actor {
  readonly id: string;
  /** What the audit trail shows: `hr`, or `job:send-mail`. */
  readonly name: string;
  readonly displayName?: string;
  readonly permissions: ReadonlySet<string>;
  readonly via: Channel;
  /** The app's own facts for row rules, such as `employeeId`. */
  readonly attributes?: Readonly<Record<string, string | undefined>>;
  readonly locale?: string;
  readonly timeZone?: string;
  /** Identifies one sign-in, so that what was granted to it ends with it. Never a credential. */
  readonly signInId?: string;
  readonly authenticatedAt?: Date;
  /** Rows beyond their scope that they may read in this call, by resource name. See `UnitOfWork.lend`. */
  readonly lent?: ReadonlyMap<string, (alias: string) => Sql>;
}

export function can(actor: Actor, permission: string): boolean {
  return actor.permissions.has(permission);
}

/** An actor that is not a person, and has no permissions. */
export function serviceActor(name: string, via: Channel = 'system'): Actor {
  return { id: name, name, via, permissions: new Set() };
}

export const anonymous: Actor = serviceActor('anonymous', 'anonymous');

/** Permissions are dotted, lower-case words: `leave_request.approve`. */
export function isPermissionName(name: string): boolean {
  return /^[a-z][a-z0-9_-]*(\.[a-z][a-z0-9_-]*)+$/.test(name);
}
