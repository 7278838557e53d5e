import { HttpCode, Param, Post } from '@nestjs/common';
import { AuditAction } from 'keelson/audit';
import {
  type Actor,
  CurrentActor,
  Describe,
  Permission,
  Problem,
  type RecordJson,
  Records,
  Resources,
} from 'keelson/core';
import { KeelsonController } from '../../../core/src/internal.js';
import { runSchema } from '../api.js';
import { Usage } from '../limits/usage.js';
import { schedulerPermissions } from '../permissions.js';
import { stepsOf } from '../scripts/steps.js';
import { Tasks } from '../tasks/tasks.js';
import { hasBegun, RunLog } from './run-log.js';
import { RunQueue } from './run-queue.js';
import { ScriptRun } from './script-run.entity.js';
import { fitsScript } from './step-log.js';

/** Both routes act as the run's own user, with what that user may see by then. */
@KeelsonController('script-runs')
@Permission(schedulerPermissions.run)
export class RerunsController {
  constructor(
    private readonly records: Records,
    private readonly resources: Resources,
    private readonly tasks: Tasks,
    private readonly usage: Usage,
    private readonly log: RunLog,
    private readonly queue: RunQueue,
  ) {}

  @Post(':id/retry')
  @HttpCode(202)
  @AuditAction('retry', { model: ScriptRun.name })
  @Describe('Go on with a failed or skipped run, from the step at which it stopped', runSchema)
  async retry(@Param('id') id: string, @CurrentActor() actor: Actor): Promise<RecordJson> {
    const run = await this.lockEnded(id, actor);
    if (run.result === 'succeeded') throw new Problem(409, 'run_succeeded');
    if (!fitsScript(run, stepsOf(run.script))) throw new Problem(409, 'steps_changed');
    if (run.source === 'manual' && !hasBegun(run) && !(await this.usage.countRun()))
      throw new Problem(409, 'run_limit');
    await this.queue.resume(run);
    return this.records.get(this.resources.of(ScriptRun), run.id);
  }

  @Post(':id/send-again')
  @HttpCode(202)
  @AuditAction('send-again', { model: ScriptRun.name })
  @Describe('Queue a new run, from the first step, for the event that fired a trigger', runSchema)
  async sendAgain(@Param('id') id: string, @CurrentActor() actor: Actor): Promise<RecordJson> {
    const run = await this.lockEnded(id, actor);
    if (!run.event) throw new Problem(409, 'run_without_event');
    const { source, scriptId, runAsId, runAs, triggerId, triggerChain, event, cause } = run;
    const runId = await this.queue.start({
      source,
      scriptId,
      runAsId,
      runAs,
      triggerId,
      triggerChain,
      event,
      cause,
    });
    return this.records.get(this.resources.of(ScriptRun), runId);
  }

  /** A schedule or trigger that is on shows that its creator agrees with the script as it is now. */
  private async lockEnded(id: string, actor: Actor): Promise<ScriptRun> {
    const { entity } = await this.records.load(this.resources.of(ScriptRun), id);
    const run = await this.log.lock(entity);
    if (!run) throw Problem.notFound();
    this.tasks.requireAll(run.script, actor, 'task');
    if (run.source === 'manual' && run.runAsId !== actor.id)
      throw new Problem(403, 'run_of_other', { name: run.runAs });
    if (run.source !== 'manual' && !(run.schedule ?? run.trigger)?.enabled)
      throw new Problem(409, 'switched_off');
    if (run.result === 'queued' || run.result === 'running') throw new Problem(409, 'run_unfinished');
    return run;
  }
}
