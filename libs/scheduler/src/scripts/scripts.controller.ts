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
import { RunQueue } from '../runs/run-queue.js';
import { ScriptRun } from '../runs/script-run.entity.js';
import { Tasks } from '../tasks/tasks.js';
import { Script } from './script.entity.js';

@KeelsonController('scripts')
export class ScriptsController {
  constructor(
    private readonly records: Records,
    private readonly resources: Resources,
    private readonly tasks: Tasks,
    private readonly usage: Usage,
    private readonly queue: RunQueue,
  ) {}

  @Post(':id/run')
  @HttpCode(202)
  @Permission(schedulerPermissions.run)
  @AuditAction('run', { model: Script.name })
  @Describe('Queue a run of a script as the caller, and return its entry in the run log', runSchema)
  async run(@Param('id') id: string, @CurrentActor() actor: Actor): Promise<RecordJson> {
    const { entity: script } = await this.records.load(this.resources.of(Script), id);
    this.tasks.requireAll(script, actor, 'task');
    if (!(await this.usage.countRun())) throw new Problem(409, 'run_limit');
    const runId = await this.queue.start({
      source: 'manual',
      scriptId: script.id,
      runAsId: actor.id,
      runAs: actor.name,
    });
    return this.records.get(this.resources.of(ScriptRun), runId);
  }
}
