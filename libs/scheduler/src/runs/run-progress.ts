import { Injectable } from '@nestjs/common';
import { Clock, UnitOfWork } from 'keelson/core';
import type { StepRunJson } from '../api.js';
import { stepsOf } from '../scripts/steps.js';
import type { TaskResult } from '../tasks/task-handler.js';
import { TriggerChains } from '../triggers/trigger-chains.js';
import { HandledRecords } from './handled-records.js';
import type { Portion } from './portion.js';
import { RunLog } from './run-log.js';
import type { ScriptRun } from './script-run.entity.js';
import { planned, withStep } from './step-log.js';

/** Queues the job that goes on with a run, and returns its id. */
export type Requeue = (delayMs: number) => Promise<string>;

/** Moves a run through its steps. Each attempt is a job of its own, so a wait holds nothing but a row in the queue. */
@Injectable()
export class RunProgress {
  constructor(
    private readonly log: RunLog,
    private readonly chains: TriggerChains,
    private readonly handled: HandledRecords,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  /** Returns the run as it is now. */
  async begin(run: ScriptRun, { item }: Portion): Promise<ScriptRun> {
    const { requestId } = this.unit.call;
    const attempts = run.attempts + 1;
    const plan = planned(run, stepsOf(run.script));
    const at = plan[run.step]?.at ?? this.clock.now().toISOString();
    const total = item === undefined ? undefined : (run.records ?? run.event)?.ids.length;
    const steps = withStep(plan, run.step, { result: 'running', at, attempts, requestId, done: item, total });
    const values = { result: 'running', attempts, requestId, steps } as const;
    await this.log.update(run, values);
    if (run.triggerChain) await this.chains.note(run.triggerChain);
    return { ...run, ...values };
  }

  /** Call it in the task's own transaction: a step then counts as done exactly when its writes commit. */
  async succeed(
    run: ScriptRun,
    portion: Portion,
    result: TaskResult,
    tookMs: number,
    requeue: Requeue,
  ): Promise<void> {
    const { statusCode = 200, records: found } = result;
    const { item = 0, isLast } = portion;
    const next = stepsOf(run.script)[run.step + 1];
    const { total, durationMs = 0 } = run.steps[run.step] as StepRunJson;
    const steps = withStep(run.steps, run.step, {
      result: isLast ? 'succeeded' : 'running',
      statusCode,
      durationMs: durationMs + tookMs,
      done: total && (isLast ? total : item + 1),
      found: found?.ids.length,
    });
    const records = found && isLast ? { ...found, step: run.step } : run.records;
    const facts = { statusCode, durationMs: (run.durationMs ?? 0) + tookMs };

    if (isLast && (!next || records?.ids.length === 0))
      await this.log.finish({ ...run, steps }, { result: 'succeeded', ...facts });
    else {
      const place = isLast ? { step: run.step + 1, item: 0, records } : { step: run.step, item: item + 1 };
      const delayMs = isLast ? (next?.waitSeconds ?? 0) * 1000 : 0;
      await this.queue({ ...run, ...place, steps }, { ...place, ...facts, attempts: 0 }, delayMs, requeue);
    }
    if (run.records && (!next || found)) {
      const { step, resource } = run.records;
      await this.handled.add(
        { scriptId: run.scriptId, userId: run.runAsId, step, resource },
        portion.ids ?? [],
      );
    }
  }

  /** Queues an attempt at the run's current step. */
  async queue(run: ScriptRun, values: Partial<ScriptRun>, delayMs: number, requeue: Requeue): Promise<void> {
    const continuesAt = new Date(this.clock.now().getTime() + delayMs);
    const steps = withStep(planned(run, stepsOf(run.script)), run.step, { result: 'waiting' });
    const jobId = await requeue(delayMs);
    await this.log.update(run, {
      reason: null,
      error: null,
      ...values,
      result: 'queued',
      steps,
      continuesAt,
      jobId,
    });
  }
}
