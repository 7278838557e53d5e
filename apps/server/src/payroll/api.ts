// The responses of the payroll routes. The browser app imports the types only.
import { z } from 'zod';

const date = z.iso.date();
const month = z.string().describe('Such as `2027-03`.');
const named = z.object({ id: z.string(), label: z.string() });

export const officesSchema = z.object({
  items: z.array(
    named.extend({ month: month.describe('The month to close next, or else the current one.') }),
  ),
});
export type PayrollOffices = z.infer<typeof officesSchema>;

const line = z.object({
  employee: named,
  staffNumber: z.string(),
  kind: z.enum(['starter', 'leaver', 'terms', 'bank', 'person', 'payout', 'absence']),
  correction: z.boolean().describe('It concerns a month that has been closed.'),
  withdrawn: z.boolean().describe('It was handed over, and no longer holds. Its days are negative.'),
  startDate: date.optional(),
  endDate: date.optional(),
  startsAtNoon: z.boolean().optional(),
  endsAtNoon: z.boolean().optional(),
  days: z.number().optional(),
  type: z.string().optional().describe('The code of an absence’s leave type.'),
  typeLabel: z.string().optional(),
  paid: z.boolean().optional(),
  transfer: z.boolean().optional().describe('The starter or leaver moves between offices.'),
  formerly: z.string().optional().describe('The name and staff number that were handed over before.'),
  jobTitle: z.string().nullish(),
  department: z.string().nullish(),
  workWeek: z.array(z.string()).optional(),
  salary: z.string().nullish().describe('Always masked.'),
  iban: z.string().nullish().describe('Always masked.'),
});
export type HandoverLine = z.infer<typeof line>;

export const handoverSchema = z.object({
  office: named,
  month,
  closed: z.object({ at: z.iso.datetime(), by: z.string(), downloaded: z.boolean() }).nullable(),
  nextToClose: month.nullable().describe('Null until the office’s first hand-over.'),
  mayClose: z.boolean(),
  mayReopen: z.boolean(),
  headcount: z.int().describe('The people employed at the office on any day of the month.'),
  incomplete: z.array(named).describe('Those of them who have no salary or no IBAN.'),
  withheld: z
    .int()
    .describe('People who are left out, because they now work at an office beyond the caller’s.'),
  items: z.array(line),
});
export type HandoverJson = z.infer<typeof handoverSchema>;
