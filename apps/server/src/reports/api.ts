// The responses of the report routes. The browser app imports the types only.
import { z } from 'zod';

const date = z.iso.date();
const named = z.object({ id: z.string(), label: z.string() });

/** Money is an exact decimal as text. A rate is null where there is nothing to divide by. */
export type Value = z.infer<typeof value>;
const value = z.union([z.number(), z.string()]).nullable();

export type Grouping = z.infer<typeof grouping>;
const grouping = z.enum(['month', 'office', 'department', 'stage']);

export type FigureJson = z.infer<typeof figure>;
const figure = z.object({
  name: z.string(),
  label: z.string(),
  definition: z.string(),
  unit: z.enum(['count', 'number', 'percent', 'money']),
});

export type RowJson = z.infer<typeof row>;
const row = z.object({
  key: z.string().describe('Send it as `group` to get the records behind this row.'),
  label: z.string(),
  month: z.string().optional(),
  values: z.record(z.string(), value),
});

export type Layout = z.infer<typeof layout>;
const layout = z.object({
  headline: z.array(z.string()),
  charts: z.array(z.array(z.string())),
  columns: z.array(z.string()),
});

export type ReportJson = z.infer<typeof reportSchema>;
export const reportSchema = z.object({
  title: z.string(),
  total: value.describe('The first figure, over all rows.'),
  from: date.optional().describe('The first day, unless the report is about one day.'),
  on: date.optional().describe('The day, or the last day.'),
  by: grouping,
  currency: z.string().optional(),
  figures: z.array(figure),
  rows: z.array(row),
  totals: z.record(z.string(), value),
  notes: z.array(z.string()).describe('Who or what is counted.'),
  layout: layout.describe('The names of the figures at the top, in each chart and in the table.'),
  choices: z.object({
    offices: z.array(named).optional(),
    departments: z.array(z.string()).optional(),
    currencies: z.array(z.string()).optional(),
  }),
});

/** A record behind a figure. */
export type SourceJson = z.infer<typeof source>;
const source = z.object({
  resource: z.string(),
  id: z.string(),
  label: z.string(),
  detail: z.string(),
  date: date.nullable(),
  amount: value.describe('The days or the money that it adds. Null where records are only counted.'),
});
export const sourcesSchema = z.object({
  items: z.array(source),
  nextCursor: z.string().nullable(),
  ignored: z.array(z.string()),
});

export interface ReportsMeta {
  /** The reports on staff that the user may open. */
  staff: { name: string; title: string; by: readonly Grouping[] }[];
}
