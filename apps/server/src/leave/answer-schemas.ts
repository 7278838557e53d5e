import type { ListJson } from 'keelson/core';
import { z } from 'zod';
import type {
  BalanceJson,
  BalanceRow,
  CalendarJson,
  FeedJson,
  ImpactJson,
  PayrollRow,
  QuoteJson,
  StatementLine,
} from './api.js';

// The shapes of api.ts, for the OpenAPI document.

const date = z.iso.date();
const days = z.number();
const named = z.object({ id: z.string(), label: z.string() });
const person = { employee: named, staffNumber: z.string(), office: z.string() };
const period = z.object({
  startDate: date,
  endDate: date,
  startsAtNoon: z.boolean(),
  endsAtNoon: z.boolean(),
});
const holiday = z.object({ part: z.enum(['full', 'morning', 'afternoon']), name: z.string() });
const remarks = z.array(z.object({ field: z.string(), code: z.string(), message: z.string() }));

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

export const balanceAnswer = figures.extend({
  on: date,
  balance: days,
  available: days,
  notYetGranted: days,
  expiring: z.array(z.object({ year: z.int(), days, lastDay: date, noticed: z.boolean() })),
}) satisfies z.ZodType<BalanceJson>;

const kinds = ['grant', 'opening', 'use', 'reversal', 'adjustment', 'expiry'] as const;
const causes = [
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
] as const;

export const entriesAnswer = z.object({
  items: z.array(
    z.object({
      figure: figures.keyof(),
      kind: z.enum([...kinds, 'reservation']),
      reverses: z.enum(kinds).optional(),
      from: date,
      to: date,
      days,
      year: z.int().optional(),
      requestId: z.string().optional(),
      policy: z.string().optional(),
      cause: z.enum(causes).optional(),
      reason: z.string().optional(),
      postedOn: date.optional(),
      postedBy: z.string().optional(),
    }),
  ),
}) satisfies z.ZodType<{ items: StatementLine[] }>;

export const balancesAnswer = z.object({
  items: z.array(balanceAnswer.extend({ ...person, endDate: date.nullable() })),
  nextCursor: z.string().nullable(),
  ignored: z.array(z.string()),
}) satisfies z.ZodType<ListJson<BalanceRow>>;

export const absencesAnswer = z.object({
  items: z.array(
    period.extend({
      ...person,
      requestId: z.string(),
      type: z.string(),
      typeLabel: z.string(),
      paid: z.boolean(),
      days,
    }),
  ),
}) satisfies z.ZodType<{ items: PayrollRow[] }>;

export const quoteAnswer = z.object({
  days,
  availableAfter: days.nullable(),
  expiredBefore: days,
  holidays: z.array(holiday.extend({ date })),
  refusals: remarks,
  warnings: remarks,
}) satisfies z.ZodType<QuoteJson>;

export const impactAnswer = z.object({
  requests: z.array(period.extend({ id: z.string(), employee: named, daysBefore: days, daysAfter: days })),
  balances: z.array(z.object({ employee: named, before: days, after: days })),
}) satisfies z.ZodType<ImpactJson>;

const absence = z.object({
  type: z.string().nullable(),
  pending: z.boolean(),
  requestId: z.string().optional(),
});
const cell = z.object({
  date,
  works: z.array(z.enum(['morning', 'afternoon'])),
  holiday: holiday.optional(),
  morning: absence.optional(),
  afternoon: absence.optional(),
});

export const calendarAnswer = z.object({
  today: date,
  people: z.array(z.object({ id: z.string(), name: z.string(), office: z.string(), days: z.array(cell) })),
  total: z.int(),
  offices: z.array(named),
  departments: z.array(z.string()),
}) satisfies z.ZodType<CalendarJson>;

export const feedAnswer = z.object({
  createdAt: z.iso.datetime().nullable(),
  url: z.string().optional(),
}) satisfies z.ZodType<FeedJson>;
