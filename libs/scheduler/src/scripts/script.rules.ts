import { type Change, Clock, Problem, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { parseInput } from '../../../core/src/internal.js';
import { readParams, Tasks } from '../tasks/tasks.js';
import { stamp } from './runnable.js';
import { Script } from './script.entity.js';
import { SecretParams } from './secret-params.js';
import { stepsOf, thenSchema } from './steps.js';

@RulesFor(Script)
export class ScriptRules implements RecordRules<Script> {
  constructor(
    private readonly tasks: Tasks,
    private readonly secrets: SecretParams,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  async check(changes: readonly Change<Script>[]): Promise<void> {
    for (const change of changes) {
      stamp(change, this.unit.actor, this.clock.now());
      if (await passes(change, '', () => parseInput(thenSchema, { then: change.after.then ?? [] })))
        await this.checkSteps(change);
    }
  }

  /** The foreign keys would refuse too, but could not name the schedules and triggers that use it. */
  async beforeDelete(script: Script): Promise<void> {
    this.requireKnownTasks(script);
    const users = await this.unit.query<{ name: string }>(sql`
      SELECT name FROM keelson_schedules WHERE script_id = ${script.id}
      UNION ALL SELECT name FROM keelson_triggers WHERE script_id = ${script.id}
      ORDER BY name LIMIT 10`);
    if (users.length > 0)
      throw new Problem(409, 'script_in_use', { names: users.map(({ name }) => name).join(', ') });
  }

  private async checkSteps(change: Change<Script>): Promise<void> {
    if (change.before) this.requireKnownTasks(change.before);
    const steps = this.secrets.unmask(change);
    if (change.errors.length > 0) return;
    // A check may depend on who asks, as that of a saved view does, and must not keep others from renaming a script.
    const isEdited = !change.before || change.touches('params', 'then');
    for (const { task: name, params, path } of steps) {
      const task = this.tasks.require(name, this.unit.actor, `${path}task`);
      if (isEdited) await passes(change, `${path}params`, () => readParams(task, params ?? {}));
    }
    if (change.errors.length === 0) this.secrets.hide(change, steps);
  }

  /** A step whose task is gone can still be removed. */
  private requireKnownTasks(script: Script): void {
    for (const { task } of stepsOf(script))
      if (this.tasks.find(task)) this.tasks.require(task, this.unit.actor, 'task');
  }
}

/** Adds the errors of a check to the change, under a path. */
async function passes(change: Change<Script>, path: string, check: () => unknown): Promise<boolean> {
  try {
    await check();
    return true;
  } catch (error) {
    if (!(error instanceof Problem && error.details.errors)) throw error;
    for (const each of error.details.errors)
      change.errors.push({ ...each, field: [path, each.field].filter(Boolean).join('.') });
    return false;
  }
}
