import { Job, type JobContext, type JobHandler, Jobs } from 'keelson/jobs';
import { isLockTimeout } from '../../../core/src/internal.js';
import { Usage } from '../limits/usage.js';
import { stepsOf } from '../scripts/steps.js';
import { LONGEST_TASK_MS } from '../tasks/task.decorator.js';
import { Tasks } from '../tasks/tasks.js';
import { type Portion, portionOf } from './portion.js';
import { type AuthorizedRun, RunAuthorizer } from './run-authorizer.js';
import { hasBegun, type Outcome, RunLog } from './run-log.js';
import { type Requeue, RunProgress } from './run-progress.js';
import type { ScriptRun } from './script-run.entity.js';
import { fitsScript } from './step-log.js';
import { StepPerformer } from './step-performer.js';

/** A lock timeout is not the script's fault, so it is retried even by a script that has one attempt. */
const EXTRA_ATTEMPTS_WHEN_BUSY = 5;
const FIRST_RETRY_MS = 30_000;

/**
 * Makes one attempt at a run's current step. A script's failure goes to the run log, and does not fail this job. The
 * job's own retries only serve to record that a worker died during the attempt.
 */
@Job('scheduler.run-script', { timeoutMs: LONGEST_TASK_MS + 60_000 })
export class RunScript implements JobHandler<{ runId: string }> {
  constructor(
    private readonly log: RunLog,
    private readonly authorizer: RunAuthorizer,
    private readonly performer: StepPerformer,
    private readonly progress: RunProgress,
    private readonly tasks: Tasks,
    private readonly usage: Usage,
    private readonly jobs: Jobs,
  ) {}

  async run({ runId }: { runId: string }, job: JobContext): Promise<void> {
    const run = await this.log.findUnfinished(runId, job.id);
    if (!run) return;
    if (run.result === 'running') return this.fail(run, { result: 'failed', reason: 'interrupted' });
    if (run.outdated) return this.log.skip(run, 'changed_by_other');
    if (run.source !== 'manual' && !(run.schedule ?? run.trigger)?.enabled)
      return this.log.skip(run, 'switched_off');
    const steps = stepsOf(run.script);
    if (!fitsScript(run, steps)) return this.log.skip(run, 'steps_changed');

    const authorized = await this.authorizer.check(run);
    if (typeof authorized === 'string') return this.log.stop(run, authorized);
    const portion = portionOf(run, authorized.subject, steps[run.step]?.forEach);
    if (portion.ids?.length === 0) return this.passOver(run, portion);
    // A manual run was counted when it was asked for, so that the request could be refused.
    if (run.source !== 'manual' && !hasBegun(run) && !(await this.usage.countRun()))
      return this.log.stop(run, 'run_limit');
    await this.attempt(run, authorized, portion, job);
  }

  private async attempt(
    run: ScriptRun,
    { actor, task }: AuthorizedRun,
    portion: Portion,
    job: JobContext,
  ): Promise<void> {
    const startedAt = performance.now();
    const tookMs = (): number => Math.round(performance.now() - startedAt);
    try {
      await job.runAs(actor, async () => {
        const running = await this.progress.begin(run, portion);
        await job.checkpoint();
        const result = await this.performer.perform(running, task, portion, job);
        await this.progress.succeed(running, portion, result, tookMs(), this.requeue(run));
      });
    } catch (error) {
      if (job.signal.aborted) throw error;
      // A commit whose answer was lost may have finished the step, which must then not run again.
      const current = await this.log.findUnfinished(run.id, job.id);
      if (!current) return;
      const failure = {
        ...this.performer.explain(run, task, error),
        durationMs: (run.durationMs ?? 0) + tookMs(),
      };
      const extra = isLockTimeout(error) ? EXTRA_ATTEMPTS_WHEN_BUSY : 0;
      await this.fail({ ...current, attempts: run.attempts + 1 }, failure, extra);
    }
  }

  /** The user may know of none of the records that are left for this step. */
  private passOver(run: ScriptRun, portion: Portion): Promise<void> {
    // An entry in the log would tell of an event outside their scope.
    if (!hasBegun(run)) return this.log.remove(run);
    if (run.item === 0) return this.log.skip(run, 'records_gone');
    return this.progress.succeed(
      run,
      portion,
      { statusCode: run.statusCode ?? undefined },
      0,
      this.requeue(run),
    );
  }

  private fail(run: ScriptRun, failure: Outcome, extra = 0): Promise<void> {
    const task = this.tasks.find(run.steps[run.step]?.task ?? run.script.task);
    const least = (run.source === 'trigger' && task?.triggeredAttempts) || 1;
    if (run.attempts >= Math.max(run.script.attempts, least) + extra) return this.log.finish(run, failure);
    const delayMs = FIRST_RETRY_MS * 2 ** (run.attempts - 1);
    const facts = { ...this.log.explained(failure), attempts: run.attempts };
    return this.progress.queue(run, facts, delayMs, this.requeue(run));
  }

  private requeue({ id }: ScriptRun): Requeue {
    return (delayMs) => this.jobs.enqueue(RunScript, { runId: id }, { delayMs });
  }
}
