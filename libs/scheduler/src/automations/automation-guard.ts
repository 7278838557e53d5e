import { Injectable } from '@nestjs/common';
import { type Change, Clock, Problem, Records, Resources, UnitOfWork } from 'keelson/core';
import { stamp } from '../scripts/runnable.js';
import { Script } from '../scripts/script.entity.js';
import { Tasks } from '../tasks/tasks.js';
import type { Automation } from './automation.js';

/** The rules that schedules and triggers share. */
@Injectable()
export class AutomationGuard {
  constructor(
    private readonly tasks: Tasks,
    private readonly records: Records,
    private readonly resources: Resources,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  /** Refuses an actor without the permissions of the script's tasks, and records who made the change. */
  async check(change: Pick<Change<Automation>, 'before' | 'after' | 'values'>): Promise<void> {
    const { actor } = this.unit;
    const { entity: script } = await this.records.load(this.resources.of(Script), change.after.scriptId);
    this.tasks.requireAll(script, actor, 'script');
    stamp(change, actor, this.clock.now());
    if (!change.before) Object.assign(change.values, { runAsId: actor.id, runAs: actor.name });
    if (!change.values.enabled) return;
    const { offReason, runAsId, runAs } = change.after;
    if (offReason === 'changed_by_other' && runAsId !== actor.id)
      throw new Problem(403, 'creator_must_agree', { name: runAs });
    change.values.offReason = null;
  }
}
