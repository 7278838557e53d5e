import { z } from 'zod';
import { LONGEST_WAIT_SECONDS, MOST_STEPS, type StepJson } from '../api.js';
import type { Script } from './script.entity.js';

export interface Step extends StepJson {
  /** Where its fields are in a script, for errors: `then.0.`, or nothing for the first. */
  readonly path: string;
}

export const thenSchema = z.object({
  then: z
    .array(
      z.strictObject({
        waitSeconds: z.int().min(0).max(LONGEST_WAIT_SECONDS).optional(),
        task: z.string(),
        params: z.looseObject({}).optional(),
        forEach: z.boolean().optional(),
      }),
    )
    .max(MOST_STEPS - 1),
});

/** All that a script does: its own task, and then the others. */
export function stepsOf({ task, params, then }: Pick<Script, 'task' | 'params' | 'then'>): Step[] {
  return [
    { task, params: params as Step['params'], path: '' },
    ...(then ?? []).map((step, index) => ({ ...step, path: `then.${index}.` })),
  ];
}
