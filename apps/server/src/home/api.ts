// The responses of the home page's routes. The browser app imports the types only.
import { z } from 'zod';

const date = z.iso.date();

export type Topic = z.infer<typeof topic>;
export const topic = z.enum([
  'starters',
  'leavers',
  'probation-ends',
  'missing-certificates',
  'expiring-days',
]);

/** Something with a date that HR should look at. */
export type WatchedJson = z.infer<typeof watched>;
const watched = z.object({
  id: z.string().describe('A leave request for a missing certificate, and otherwise an employee.'),
  label: z.string(),
  office: z.string(),
  date,
  endDate: date.nullish().describe('The last day of the sickness.'),
  uploaded: z.boolean().optional().describe('Whether a file waits to be checked.'),
  days: z.number().optional().describe('The days that expire.'),
});
export const watchListSchema = z.object({
  items: z.array(watched),
  nextCursor: z.string().nullable(),
  ignored: z.array(z.string()),
});

const span = z.object({ startDate: date, endDate: date, startsAtNoon: z.boolean(), endsAtNoon: z.boolean() });

export type AwayJson = z.infer<typeof awaySchema>;
export const awaySchema = z.object({
  from: date,
  to: date,
  people: z.array(z.object({ id: z.string(), name: z.string(), spans: z.array(span) })),
  complete: z.boolean().describe('False if more people are away than are listed.'),
});
