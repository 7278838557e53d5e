// The responses of the leave routes. The browser app imports the types only.
import { z } from 'zod';

const date = z.iso.date();
const days = z.number();

const half = z.enum(['morning', 'afternoon']);
export type Half = z.infer<typeof half>;

const dayPart = z.enum(['full', ...half.options]);
export type DayPart = z.infer<typeof dayPart>;

const period = z.object({
  startDate: date,
  endDate: date,
  startsAtNoon: z.boolean(),
  endsAtNoon: z.boolean(),
});
export type Period = z.infer<typeof period>;

const entryKind = z.enum(['grant', 'opening', 'use', 'reversal', 'adjustment', 'expiry', 'payout']);
export type EntryKind = z.infer<typeof entryKind>;

/** The event that led to a ledger entry. */
export type Cause = z.infer<typeof cause>;
const cause = z.enum([
  'hire',
  'new_year',
  'request',
  'approval',
  'cancellation',
  'shortening',
  'sickness',
  'holiday',
  'arrangement',
  'employment',
  'policy',
  'override',
  'opening',
  'import',
  'adjustment',
  'deadline',
]);

/** The numbers of a balance's breakdown. Each is the sum of the entries that name it. */
export type Figure = keyof z.infer<typeof figures>;
const figures = z.object({
  broughtForward: days,
  granted: days,
  adjusted: days,
  taken: days,
  expired: days,
  upcoming: days,
  booked: days,
  pending: days,
});

export const balanceSchema = figures.extend({
  on: date,
  balance: days.describe('`broughtForward + granted + adjusted - taken - expired`, at the end of `on`.'),
  available: days.describe('Left to book: `balance + upcoming - booked - pending - neededLater`.'),
  neededLater: days.describe('Days that leave in later years needs, because those years cannot cover it.'),
  year: z.object({ from: date, to: date }).describe('The leave year that `on` is in.'),
  byType: z
    .array(z.object({ type: z.string(), label: z.string(), available: days }))
    .describe('What is left of each type that has its own balance or a yearly cap.'),
  notYetGranted: days.describe('Days of coming years, up to that of `on`, that no other number includes.'),
  expiring: z
    .array(z.object({ year: z.int(), days, lastDay: date, noticed: z.boolean() }))
    .describe('The days that lapse within that year, or within half a year of `on`, unless they are booked.'),
});
export type BalanceJson = z.infer<typeof balanceSchema>;

/** Entries that were posted together, or a pending request's reservation. */
export type StatementLine = z.infer<typeof statementLine>;
const statementLine = z.object({
  figure: figures.keyof(),
  kind: z.enum([...entryKind.options, 'reservation']),
  reverses: entryKind.optional().describe('What a reversal takes back.'),
  from: date,
  to: date,
  days: days.describe('Negative for a deduction.'),
  year: z.int().optional().describe('The year whose grant it adds to or takes from.'),
  requestId: z.string().optional(),
  policy: z.string().optional(),
  cause: cause.optional(),
  reason: z.string().optional(),
  postedOn: date.optional(),
  postedBy: z.string().optional().describe('A sign-in name.'),
  postedByName: z.string().optional().describe('That person’s name, if a person posted the line.'),
});
export const entriesSchema = z.object({ items: z.array(statementLine) });

const named = z.object({ id: z.string(), label: z.string() });
export type Named = z.infer<typeof named>;

const person = { employee: named, staffNumber: z.string(), office: z.string() };

const balanceRow = balanceSchema.omit({ byType: true }).extend({ ...person, endDate: date.nullable() });
export type BalanceRow = z.infer<typeof balanceRow>;
export const balancesSchema = z.object({
  items: z.array(balanceRow),
  nextCursor: z.string().nullable(),
  ignored: z.array(z.string()),
});

const keptDaysRow = z.object({
  ...person,
  year: z.int().describe('The leave year that the days are from.'),
  days,
  deadline: date,
  setByHr: z
    .boolean()
    .describe('If false, `deadline` does not apply, and the days keep until HR sets a new one.'),
});
export type KeptDaysRow = z.infer<typeof keptDaysRow>;
export const keptDaysSchema = z.object({ items: z.array(keptDaysRow) });

const payrollRow = period.extend({
  ...person,
  requestId: z.string().nullable().describe('Null for a payout.'),
  type: z.string().describe('The code of a leave type, or `payout` for the days that a leaver has left.'),
  typeLabel: z.string(),
  paid: z.boolean(),
  days,
});
export type PayrollRow = z.infer<typeof payrollRow>;
export const absencesSchema = z.object({ items: z.array(payrollRow) });

const remark = z.object({ field: z.string(), code: z.string(), message: z.string() });
export type Remark = z.infer<typeof remark>;

const holiday = z.object({ part: dayPart, name: z.string() });

export const proposedHoliday = holiday.extend({ date });
export type ProposedHoliday = z.infer<typeof proposedHoliday>;
export const proposalSchema = z.object({ items: z.array(proposedHoliday) });

export const placesSchema = z.object({ items: z.array(named) });

export const savedHolidaysSchema = z.object({
  added: z.int(),
  existing: z.int().describe('Dates on which the office already had a holiday. Those stay as they are.'),
  held: z.int().describe('Holidays that wait for a second person as change requests.'),
});
export type SavedHolidays = z.infer<typeof savedHolidaysSchema>;

const holidayGap = z.object({ office: named, year: z.int() });
export type HolidayGap = z.infer<typeof holidayGap>;
export const holidayGapsSchema = z.object({ items: z.array(holidayGap) });

export const quoteSchema = z.object({
  days,
  availableAfter: days.nullable().describe('What can still be booked. Null for a type that uses no balance.'),
  year: z.object({ from: date, to: date }).describe('The leave year that `availableAfter` is for.'),
  expiredBefore: days.describe('Older days that are left to book, but expire before these dates.'),
  holidays: z.array(holiday.extend({ date })).describe('The holidays in the period, which are not charged.'),
  refusals: z.array(remark).describe('Why the request would be refused.'),
  warnings: z.array(remark),
});
export type QuoteJson = z.infer<typeof quoteSchema>;

/** What saving a change would do to people's leave. */
export type ImpactJson = z.infer<typeof impactSchema>;
export const impactSchema = z.object({
  requests: z.array(period.extend({ id: z.string(), employee: named, daysBefore: days, daysAfter: days })),
  balances: z
    .array(z.object({ employee: named, before: days, after: days }))
    .describe('`before` and `after` count everything posted, whatever its date.'),
});

const absence = z.object({
  type: z.string().nullable().describe('Null where the viewer may only know that the person is away.'),
  pending: z.boolean(),
  requestId: z.string().optional(),
});
export type CalendarAbsence = z.infer<typeof absence>;

const cell = z.object({
  date,
  works: z.array(half).describe('The halves that the person would work.'),
  holiday: holiday.optional(),
  morning: absence.optional(),
  afternoon: absence.optional(),
});
export type CalendarCell = z.infer<typeof cell>;

export const calendarSchema = z.object({
  today: date,
  people: z.array(z.object({ id: z.string(), name: z.string(), office: z.string(), days: z.array(cell) })),
  total: z.int().describe('How many people match. Fewer are listed when there are too many.'),
  offices: z.array(named),
  departments: z.array(z.string()),
});
export type CalendarJson = z.infer<typeof calendarSchema>;

export const feedSchema = z.object({
  createdAt: z.iso.datetime().nullable(),
  url: z.string().optional().describe('Given once, when the feed is made.'),
});
export type FeedJson = z.infer<typeof feedSchema>;

/** `modules.leave` in `/_keelson/meta`. */
export interface LeaveMeta {
  employeeId: string | null;
}

export type WarningsJson = z.infer<typeof warningsSchema>;
export const warningsSchema = z.object({
  items: z.array(z.object({ code: z.string(), message: z.string() })),
});

/** What a shutdown books. */
export type BookingsJson = z.infer<typeof bookingsSchema>;
export const bookingsSchema = z.object({
  people: z.int(),
  days,
  belowZero: z
    .array(z.object({ employee: named, days, left: days }))
    .describe(
      'Those whose balance does not cover the days booked for them. Their waiting requests count too.',
    ),
  waiting: z
    .array(period.extend({ id: z.string(), employee: named }))
    .describe('Undecided requests for some of the days. Nothing is booked in their place.'),
  leavesOutCaller: z
    .boolean()
    .describe('Whether the caller has open days that they may not book for themselves.'),
});
