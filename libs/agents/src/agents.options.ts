import { z } from 'zod';

export interface AgentsOptions {
  /** The resources that agents may save and move through their workflow: `true` for all. None unless told. */
  writes?: boolean | string[];
}

export const AGENTS_OPTIONS = Symbol('AgentsOptions');

export const agentsOptions = z.strictObject({
  writes: z.union([z.boolean(), z.array(z.string())]).default(false),
});

export type AgentsSettings = z.output<typeof agentsOptions>;
