import { Injectable, type OnModuleInit } from '@nestjs/common';
import {
  type Actor,
  actorOf,
  can,
  Directory,
  Extensions,
  type RecordId,
  Resources,
  SetupError,
  sql,
  UnitOfWork,
} from 'keelson/core';
import type { OffReason } from '../api.js';
import { schedulerPermissions } from '../permissions.js';
import { stepsOf } from '../scripts/steps.js';
import type { HandedRecords } from '../tasks/task-handler.js';
import { type RegisteredTask, Tasks } from '../tasks/tasks.js';
import { EventReader } from '../triggers/event-reader.js';
import type { Subject } from './portion.js';
import type { ScriptRun } from './script-run.entity.js';

export interface AuthorizedRun {
  readonly actor: Actor;
  /** Of the current step. */
  readonly task: RegisteredTask;
  readonly subject: Subject;
}

/** Checks, just before each attempt, that the run's user is still allowed to run the script. */
@Injectable()
export class RunAuthorizer implements OnModuleInit {
  private directory: Directory;

  constructor(
    private readonly tasks: Tasks,
    private readonly events: EventReader,
    private readonly resources: Resources,
    private readonly extensions: Extensions,
    private readonly unit: UnitOfWork,
  ) {}

  onModuleInit(): void {
    const directory = this.extensions.optional(Directory);
    if (!directory)
      throw new SetupError(
        'SchedulerModule runs scripts as their users, but cannot look them up. Provide Directory from keelson/core.',
      );
    this.directory = directory;
  }

  async check(run: ScriptRun): Promise<AuthorizedRun | OffReason> {
    const user = await this.directory.byId(run.runAsId);
    if (!user) return 'user_gone';
    // All that are left, so that a run does not begin what it could not finish.
    const tasks = stepsOf(run.script)
      .slice(run.step)
      .map(({ task }) => this.tasks.find(task));
    if (!tasks.every((task) => task !== undefined)) return 'task_gone';
    const actor = actorOf(user, 'job');
    const starting = run.source === 'manual' ? schedulerPermissions.run : schedulerPermissions.schedule;
    if (![starting, ...tasks.map((task) => task.permission)].every((each) => can(actor, each)))
      return 'permission_gone';

    const fired = run.event ? await this.events.read(run.event, run.cause, actor) : { changes: [] };
    const records = run.records ? await this.inScope(run.records, actor) : undefined;
    if (!fired || (run.records && !records)) return 'permission_gone';
    return { actor, task: tasks[0] as RegisteredTask, subject: { ...fired, records } };
  }

  private async inScope(
    { resource: name, ids, fields }: HandedRecords,
    actor: Actor,
  ): Promise<HandedRecords | undefined> {
    const resource = this.resources.all.find((each) => each.name === name);
    if (!resource?.allows(actor, 'read')) return undefined;
    const rows = await this.unit.read<{ id: RecordId }>(sql`
      SELECT ${resource.id()} AS id FROM ${resource.from()}
      WHERE ${sql.and(sql`${resource.id()} = ANY(${ids})`, resource.scope(actor), resource.notErased())}`);
    const found = new Set(rows.map(({ id }) => String(id)));
    return { resource: name, ids: ids.filter((id) => found.has(String(id))), fields };
  }
}
