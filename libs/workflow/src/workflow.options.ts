import { z } from 'zod';

export interface WorkflowOptions {
  /** Set to `false` to let nobody hand their approvals over. It is off anyway in an app with no `Directory`. */
  delegation?: boolean;
}

export const WORKFLOW_OPTIONS = Symbol('WorkflowOptions');

export const workflowOptions = z.strictObject({ delegation: z.boolean().default(true) });

export type WorkflowSettings = z.output<typeof workflowOptions>;
