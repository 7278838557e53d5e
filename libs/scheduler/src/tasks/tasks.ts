import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Actor, can, Extensions, Problem, SetupError } from 'keelson/core';
import { parseInput } from '../../../core/src/internal.js';
import type { Script } from '../scripts/script.entity.js';
import { stepsOf } from '../scripts/steps.js';
import type { TaskHandler } from './task-handler.js';
import { TaskProvider, type TaskType, taskTypeOf } from './task.decorator.js';

export interface RegisteredTask extends TaskType {
  readonly handler: TaskHandler<unknown>;
}

/** The tasks that this app's modules provide. */
@Injectable()
export class Tasks implements OnModuleInit {
  constructor(private readonly extensions: Extensions) {}

  onModuleInit(): void {
    SetupError.throwIfAny(
      this.all.flatMap((task) => {
        const first = this.find(task.name)?.handler.constructor;
        const second = task.handler.constructor;
        return first === second
          ? []
          : [`${first?.name} and ${second.name} are both @Task('${task.name}'). Rename one.`];
      }),
    );
  }

  get all(): RegisteredTask[] {
    return this.extensions
      .all(TaskProvider)
      .map((handler) => ({ ...taskTypeOf(handler), handler: handler as TaskHandler<unknown> }));
  }

  find(name: string): RegisteredTask | undefined {
    return this.all.find((task) => task.name === name);
  }

  /** The task, if it exists and the actor may use it. Otherwise a 422 at `field`, or a 403. */
  require(name: string, actor: Actor, field: string): RegisteredTask {
    const task = this.find(name);
    if (!task) throw Problem.invalid({ field, code: 'unknown_task', params: { name } });
    if (!can(actor, task.permission))
      throw new Problem(403, 'task_forbidden', { permission: task.permission });
    return task;
  }

  /** The same for each step of a script. */
  requireAll(script: Script, actor: Actor, field: string): void {
    for (const { task } of stepsOf(script)) this.require(task, actor, field);
  }
}

/** A script's parameters as its task takes them, or a 422. */
export async function readParams({ params, handler }: RegisteredTask, stored: unknown): Promise<unknown> {
  const parsed = parseInput(params, stored);
  await handler.check?.(parsed);
  return parsed;
}
