/** What the leave routes answer. This file imports nothing, so that the browser app can share its types. */

export type Half = 'morning' | 'afternoon';
export type DayPart = 'full' | Half;

export interface Period {
  startDate: string;
  endDate: string;
  startsAtNoon: boolean;
  endsAtNoon: boolean;
}

export type EntryKind = 'grant' | 'opening' | 'use' | 'reversal' | 'adjustment' | 'expiry';

/** The event that led to a ledger entry. */
export type Cause =
  | 'hire'
  | 'new_year'
  | 'request'
  | 'approval'
  | 'cancellation'
  | 'shortening'
  | 'sickness'
  | 'holiday'
  | 'arrangement'
  | 'employment'
  | 'policy'
  | 'override'
  | 'opening'
  | 'import'
  | 'adjustment'
  | 'deadline';

/** The numbers of a balance's breakdown. Each is the sum of the entries that name it. */
export type Figure =
  'broughtForward' | 'granted' | 'adjusted' | 'taken' | 'expired' | 'upcoming' | 'booked' | 'pending';

/**
 * `balance` is `broughtForward + granted + adjusted - taken - expired`, at the end of the day `on`.
 * `available` is `balance + upcoming - booked - pending`, which look ahead to the end of that year.
 */
export interface BalanceJson extends Record<Figure, number> {
  on: string;
  balance: number;
  available: number;
  /** The days of coming years, up to that of `on`, that are not in the ledger yet and so in no other number. */
  notYetGranted: number;
  /** The days that lapse within that year, or within half a year of `on`, unless they are booked. */
  expiring: { year: number; days: number; lastDay: string; noticed: boolean }[];
}

/** Entries that were posted together, or a pending request's reservation. `days` is negative for a deduction. */
export interface StatementLine {
  figure: Figure;
  kind: EntryKind | 'reservation';
  /** What a reversal takes back. */
  reverses?: EntryKind;
  from: string;
  to: string;
  days: number;
  /** The year whose grant it adds to or takes from. */
  year?: number;
  requestId?: string;
  policy?: string;
  cause?: Cause;
  reason?: string;
  postedOn?: string;
  postedBy?: string;
}

export interface Named {
  id: string;
  label: string;
}

export interface BalanceRow extends BalanceJson {
  employee: Named;
  staffNumber: string;
  office: string;
  endDate: string | null;
}

export interface PayrollRow extends Period {
  requestId: string;
  employee: Named;
  staffNumber: string;
  office: string;
  type: string;
  typeLabel: string;
  paid: boolean;
  days: number;
}

export interface Remark {
  field: string;
  code: string;
  message: string;
}

export interface QuoteJson {
  days: number;
  /** What can still be booked afterwards. Null for a type that uses no balance. */
  availableAfter: number | null;
  /** Older days that will have expired by then, and so are not among those. */
  expiredBefore: number;
  /** The holidays in the period, which are not charged. */
  holidays: { date: string; part: DayPart; name: string }[];
  /** Why the request would be refused. */
  refusals: Remark[];
  warnings: Remark[];
}

/** What saving a change would do to people's leave. */
export interface ImpactJson {
  requests: (Period & { id: string; employee: Named; daysBefore: number; daysAfter: number })[];
  /** `before` and `after` count everything posted, whatever its date. */
  balances: { employee: Named; before: number; after: number }[];
}

/** `type` is null where the viewer may only know that the person is away. */
export interface CalendarAbsence {
  type: string | null;
  pending: boolean;
  requestId?: string;
}

export interface CalendarCell {
  date: string;
  /** The halves that the person would work. */
  works: Half[];
  holiday?: { part: DayPart; name: string };
  morning?: CalendarAbsence;
  afternoon?: CalendarAbsence;
}

export interface CalendarJson {
  today: string;
  people: { id: string; name: string; office: string; days: CalendarCell[] }[];
  /** How many people match, which is more than are listed when the choice is too wide. */
  total: number;
  offices: Named[];
  departments: string[];
}

export interface FeedJson {
  createdAt: string | null;
  /** Given once, when the feed is made. */
  url?: string;
}

/** `modules.leave` in `/_keelson/meta`. */
export interface LeaveMeta {
  employeeId: string | null;
}
