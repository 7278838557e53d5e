import { Injectable, type Type } from '@nestjs/common';
import { checkOptions, Contributes, ExtensionPoint } from 'keelson/core';
import { z } from 'zod';
import { isPermissionName } from '../../../core/src/internal.js';
import type { TaskHandler } from './task-handler.js';

export const LONGEST_TASK_MS = 3_600_000;

export interface TaskOptions<Params> {
  /** Needed to make, change, run or schedule a script of this task. */
  permission: string;
  /** The script form is drawn from it. The task takes none when it is left out. */
  params?: z.ZodObject & z.ZodType<Params>;
  /** The parameters that are stored encrypted, and that the API and the trail show as a mask. */
  secrets?: readonly (keyof Params & string)[];
  /** Ten minutes by default, and an hour at most. */
  timeoutMs?: number;
  /** For a task that is safe to repeat: the attempts that it gets in a trigger's run, if the script has fewer. */
  triggeredAttempts?: number;
}

export const TaskProvider = new ExtensionPoint<TaskHandler<never>>('Task');

const TYPE = Symbol('task');

const taskOptions = z
  .strictObject({
    name: z.string().regex(/^[\w.-]{1,100}$/, 'Use 1 to 100 letters, digits, dots, dashes and underscores'),
    permission: z.string().refine(isPermissionName, 'Use a name such as "claim.remind"'),
    params: z.instanceof(z.ZodObject, { error: 'Pass a z.object()' }).default(z.object({})),
    secrets: z.array(z.string()).default([]),
    timeoutMs: z.int().min(1).max(LONGEST_TASK_MS).default(600_000),
    triggeredAttempts: z.int().min(1).max(12).default(1),
  })
  .refine(({ secrets, params }) => secrets.every((name) => name in params.shape), {
    path: ['secrets'],
    error: 'Name only parameters of the task',
  });
export type TaskType = z.output<typeof taskOptions>;

/**
 * Makes a provider a task, from which users can make scripts. The name is stored with each script, so keep it when
 * the class is renamed. The catalog labels it `task.<name>` and its parameters `task.<name>.<parameter>`.
 *
 * @example
 * @Task('claims.remind', { permission: 'claim.remind', params: z.object({ days: z.int().min(1) }) })
 * export class RemindApprovers {
 *   async run({ days }: { days: number }): Promise<void> {}
 * }
 */
export function Task<Params = Record<string, never>>(
  name: string,
  options: TaskOptions<Params>,
): (provider: Type<TaskHandler<NoInfer<Params>>>) => void {
  const type = checkOptions(`@Task('${name}')`, taskOptions, { ...options, name });
  return (provider) => {
    Injectable()(provider);
    Contributes(TaskProvider)(provider);
    Reflect.defineMetadata(TYPE, { ...type, params: type.params.strict() }, provider);
  };
}

export function taskTypeOf(handler: TaskHandler<never>): TaskType {
  return Reflect.getMetadata(TYPE, handler.constructor) as TaskType;
}
