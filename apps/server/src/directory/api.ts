// The responses of the directory. The browser app imports the types only.
import { z } from 'zod';

/** All that colleagues may know of a person. */
export type ColleagueJson = z.infer<typeof colleague>;
const colleague = z.object({
  id: z.string(),
  name: z.string(),
  jobTitle: z.string().nullable(),
  department: z.string().nullable(),
  office: z.object({ id: z.string(), label: z.string() }),
  email: z.string().nullable().describe('The work address.'),
  away: z.boolean().describe('Whether they are away for any of their working time today, at their office.'),
});

export type ChartNodeJson = z.infer<typeof chartNode>;
const chartNode = colleague.extend({ reports: z.int().describe('How many people report to them directly.') });

const page = { nextCursor: z.string().nullable(), ignored: z.array(z.string()), total: z.int().optional() };

export const directorySchema = z.object({ items: z.array(colleague), ...page });
export const chartLevelSchema = z.object({ items: z.array(chartNode), ...page });

export type ReportingLineJson = z.infer<typeof reportingLineSchema>;
export const reportingLineSchema = z.object({
  items: z.array(chartNode).describe('From the top of the chart down to the person.'),
});
