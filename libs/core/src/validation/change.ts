import type { HeldJson } from '../api.js';
import type { FieldError, MessageParams } from '../problems/problem.js';

/** Where a change waits in place of being applied, and the message that tells the user so. */
export interface Hold extends HeldJson {
  /** Creates the record in which it waits. It runs once, in the save's transaction, if the save succeeds. */
  store(): Promise<void>;
}

/** A record about to be created or updated, by a form, the API, an import or an agent. */
export class Change<Entity = Record<string, unknown>> {
  readonly errors: FieldError[] = [];
  /** The row as the database wrote it. Set before `saved` rules run. */
  saved?: Entity;
  /** Set by `hold`, with the values that it took out. */
  held?: Hold & { readonly values: Partial<Entity> };
  /** The first day of the `dated` fields in `values`, if the caller gave one. They then need not differ from `before`. */
  effectiveOn?: string;
  /** Its row number, if it comes from a file. An import may check a row again, as a new change. */
  row?: number;
  /** Set when the change takes back an import or a bulk change. */
  isUndo?: boolean;
  /** Set when the change is only being checked as a proposal, or has been approved. Neither waits. */
  approval?: 'proposed' | 'approved';
  /** JSON by property, in which a rule notes what it stored elsewhere. The change that undoes this one gets it back. */
  undoNotes?: Partial<Record<keyof Entity, unknown>>;

  constructor(
    /** The locked row. A new record has none. */
    readonly before?: Entity,
    /** What will be written, by property. It holds only what differs from `before`. Rules may add to it. */
    readonly values: Partial<Entity> = {},
  ) {}

  /** The record as it will be. A new record lacks what the database fills in. */
  get after(): Entity {
    return this.saved ?? ({ ...this.before, ...this.values } as Entity);
  }

  /** Whether the change writes any of these properties. */
  touches(...properties: (keyof Entity)[]): boolean {
    return properties.some((property) => property in this.values);
  }

  /** For a `hold` rule: takes these properties out of the save. If none are left, no row is written. */
  hold(properties: readonly (keyof Entity)[], hold: Hold): void {
    if (this.held) throw new Error('A change can be held only once.');
    this.held = { ...hold, values: {} };
    for (const property of properties) {
      this.held.values[property] = this.values[property];
      delete this.values[property];
    }
  }

  /** Whether a `hold` rule has left nothing to write. */
  get whollyHeld(): boolean {
    return this.held !== undefined && Object.keys(this.values).length === 0;
  }

  /** Fails the record, with the catalog's message `invalid.<code>` at the field. */
  reject(field: string, code: string, params?: MessageParams): void {
    this.errors.push({ field, code, params });
  }
}
