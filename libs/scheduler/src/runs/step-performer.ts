import { Injectable, Logger } from '@nestjs/common';
import type { RecordChange } from 'keelson/audit';
import { Extensions, Problem, Problems, ReadLog, Resources, Translator, UnitOfWork } from 'keelson/core';
import type { JobContext } from 'keelson/jobs';
import { describeError, MASK } from '../../../core/src/internal.js';
import { SecretParams } from '../scripts/secret-params.js';
import type { TaskResult } from '../tasks/task-handler.js';
import { readParams, type RegisteredTask } from '../tasks/tasks.js';
import { failureOf } from './failure.js';
import { MOST_HANDED } from './handled-records.js';
import type { Portion } from './portion.js';
import type { Outcome } from './run-log.js';
import type { ScriptRun } from './script-run.entity.js';
import { withinTime } from './time-limit.js';

/** Calls the task of a run's current step, in the unit of the run's user. */
@Injectable()
export class StepPerformer {
  private readonly logger = new Logger('Scheduler');

  constructor(
    private readonly secrets: SecretParams,
    private readonly resources: Resources,
    private readonly problems: Problems,
    private readonly translator: Translator,
    private readonly extensions: Extensions,
    private readonly unit: UnitOfWork,
  ) {}

  perform(run: ScriptRun, task: RegisteredTask, portion: Portion, job: JobContext): Promise<TaskResult> {
    const { id, name } = run.script;
    const { event, records, item } = portion;
    this.unit.annotate({ action: task.name });
    return withinTime(task.timeoutMs, this.unit.abandoner(), async (timeout) => {
      const params = await readParams(task, this.secrets.open(run.script, run.step));
      const result = await task.handler.run(params, {
        runId: run.id,
        deliveryId:
          run.step === 0
            ? run.id
            : [run.id, run.step + 1, ...(item === undefined ? [] : [item + 1])].join('.'),
        step: run.step + 1,
        script: { id, name },
        source: run.source,
        event,
        records,
        signal: AbortSignal.any([job.signal, timeout]),
        changes: () => this.logged(portion),
        checkpoint: job.checkpoint,
      });
      if ((result?.records?.ids.length ?? 0) > MOST_HANDED)
        throw new Problem(422, 'too_many_found', { max: MOST_HANDED });
      return result ?? {};
    });
  }

  /** Logs an attempt's error, and returns what the run log says of it. Neither has a secret that the task quoted. */
  explain(run: ScriptRun, task: RegisteredTask, error: unknown): Outcome {
    const secrets = this.secrets.valuesOf(run.script, run.step);
    const hide = (text: string): string =>
      secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
    this.logger.warn(
      `Run ${run.id} of ${task.name}, attempt ${run.attempts + 1}: ${hide(describeError(error))}`,
    );
    return failureOf(error, this.problems, this.translator, hide);
  }

  private logged({ event, changes }: Portion): readonly RecordChange[] {
    if (event && changes.length > 0) {
      const ids = changes.map(({ record }) => record);
      this.extensions.optional(ReadLog)?.note(this.resources.named(event.resource).model.name, ids);
    }
    return changes;
  }
}
