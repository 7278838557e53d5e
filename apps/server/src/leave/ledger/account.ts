import type { Cause, EntryKind } from '../api.js';
import type { Absence } from '../days/absence.js';
import type { Schedule } from '../days/schedule.js';
import type { Employment } from '../policies/entitlement.js';
import type { Terms } from '../policies/terms.js';

export type Source = Exclude<EntryKind, 'reversal'>;

/** Days added to or taken from one year's grant, on one date. */
export interface Line {
  readonly source: Source;
  readonly year: number;
  readonly date: string;
  readonly days: number;
  readonly requestId?: string | null;
  readonly terms?: Terms | null;
}

export interface Posting extends Line {
  /** Whether it takes back some of what its source posted earlier. */
  readonly reversal: boolean;
  readonly reason?: string | null;
}

export interface Entry extends Posting {
  readonly cause: Cause;
  readonly postedOn: string;
  readonly postedBy: string;
}

export interface Opening {
  readonly asOf: string;
  readonly days: number;
  readonly carriedOver: number;
  /** The year's entitlement when the balance was recorded, which `days` already holds. */
  readonly includedGrant: number;
}

export interface Notice {
  readonly year: number;
  /** The policy's date. */
  readonly deadline: string;
  /** The date that the person was told, which is later if they were told late. */
  readonly lastDay: string;
}

/** Everything that one person's balance follows from. */
export interface Account extends Employment {
  readonly employeeId: string;
  /** The date at their office. */
  readonly today: string;
  readonly schedule: Schedule;
  /** The policy that applies to them, as it stands now. */
  readonly terms: Terms;
  readonly opening?: Opening;
  readonly notices: readonly Notice[];
  readonly absences: readonly Absence[];
  /** Oldest first. */
  readonly entries: readonly Entry[];
}

/** When a person works, and when they are away. */
export type PersonalCalendar = Pick<Account, 'schedule' | 'absences'>;

/** The account with one absence added, or put in the place of its stored form. */
export function withAbsence(account: Account, absence: Absence): Account {
  return { ...account, absences: [...withoutAbsence(account, absence.id).absences, absence] };
}

export function withoutAbsence(account: Account, id: string): Account {
  return { ...account, absences: account.absences.filter((absence) => absence.id !== id) };
}
