import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Clock, type Sql, sql, Translator, UnitOfWork } from 'keelson/core';
import { DataSource, type QueryDeepPartialEntity, type Repository } from 'typeorm';
import type { OffReason, RunReason } from '../api.js';
import { ScriptRun } from './script-run.entity.js';
import { ended, withStep } from './step-log.js';

export type NewRun = Pick<ScriptRun, 'source' | 'scriptId' | 'runAsId' | 'runAs'> &
  Partial<Pick<ScriptRun, 'scheduleId' | 'dueAt' | 'triggerId' | 'triggerChain' | 'event' | 'cause'>>;

export type Outcome = Pick<ScriptRun, 'result'> &
  Partial<Pick<ScriptRun, 'statusCode' | 'durationMs' | 'reason' | 'error'>>;

export function hasBegun({ attempts, step, item }: ScriptRun): boolean {
  return attempts + step + item > 0;
}

/** Writes the run log, and each run's result on what started it. */
@Injectable()
export class RunLog {
  private readonly runs: Repository<ScriptRun>;

  constructor(
    dataSource: DataSource,
    private readonly translator: Translator,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {
    this.runs = dataSource.getRepository(ScriptRun);
  }

  async add(given: readonly (NewRun & Partial<Pick<ScriptRun, 'id' | 'jobId'>>)[]): Promise<ScriptRun[]> {
    const at = this.clock.now();
    const runs = given.map((run) =>
      this.runs.create({ id: randomUUID(), at, result: 'queued', steps: [], ...run }),
    );
    await this.runs.insert(runs as QueryDeepPartialEntity<ScriptRun>[]);
    return runs;
  }

  /** The run, if that job is still the one to go on with it. */
  async findUnfinished(id: string, jobId: string): Promise<ScriptRun | undefined> {
    const run = await this.find(id);
    return run?.jobId === jobId && (run.result === 'queued' || run.result === 'running') ? run : undefined;
  }

  /** Also keeps its script as it is, so that whoever edits that next sees what becomes of the run. */
  async lock({ id, scriptId }: ScriptRun): Promise<ScriptRun | null> {
    await this.unit.query(sql`SELECT FROM keelson_scripts WHERE id = ${scriptId} FOR SHARE`);
    await this.unit.query(sql`SELECT FROM keelson_script_runs WHERE id = ${id} FOR NO KEY UPDATE`);
    return this.find(id);
  }

  async update({ id }: ScriptRun, values: Partial<ScriptRun>): Promise<void> {
    await this.runs.update(id, values as QueryDeepPartialEntity<ScriptRun>);
  }

  async remove({ id }: ScriptRun): Promise<void> {
    await this.runs.delete(id);
  }

  /** Rows are locked in the same order as by a delete: the schedule or trigger, then the script, then the run. */
  async finish(run: ScriptRun, outcome: Outcome): Promise<void> {
    const last = sql`last_result = ${outcome.result}, last_run_at = ${run.at}`;
    const unlessOutdated = sql`(last_run_at IS NULL OR last_run_at <= ${run.at})`;
    const owners = [automationOf(run), { table: sql`keelson_scripts`, id: run.scriptId }];
    for (const { table, id } of owners.filter((owner) => owner !== undefined))
      await this.unit.query(sql`UPDATE ${table} SET ${last} WHERE id = ${id} AND ${unlessOutdated}`);
    const hasFailed = outcome.result === 'failed';
    const logged = hasFailed
      ? withStep(run.steps, run.step, { statusCode: outcome.statusCode ?? undefined })
      : run.steps;
    const steps = ended({ ...run, steps: logged }, hasFailed);
    await this.update(run, {
      statusCode: null,
      reason: null,
      error: null,
      ...this.explained(outcome),
      steps,
    });
  }

  skip(run: ScriptRun, reason: RunReason): Promise<void> {
    return this.finish(run, { result: 'skipped', reason });
  }

  /** Skips the run, and switches off the schedule or trigger that started it. */
  async stop(run: ScriptRun, reason: OffReason): Promise<void> {
    await this.switchOff(run, reason);
    await this.skip(run, reason);
  }

  private async switchOff(run: ScriptRun, reason: OffReason): Promise<void> {
    const automation = automationOf(run);
    if (!automation) return;
    const noNextRun = run.scheduleId ? sql`, next_run_at = NULL` : sql``;
    await this.unit.query(sql`
      UPDATE ${automation.table} SET enabled = false, off_reason = ${reason},
        updated_at = ${this.clock.now()}, updated_by = ${this.unit.actor.name}${noNextRun}
      WHERE id = ${automation.id}`);
  }

  /** An API client reads why in `error`, without having to know the reasons. */
  explained(outcome: Outcome): Outcome {
    if (!outcome.reason) return outcome;
    const { defaultLocale } = this.translator;
    return {
      ...outcome,
      error: this.translator.translate(defaultLocale, `choice.ScriptRun.reason.${outcome.reason}`),
    };
  }

  private find(id: string): Promise<ScriptRun | null> {
    return this.runs.findOne({ where: { id }, relations: { script: true, schedule: true, trigger: true } });
  }
}

function automationOf({ scheduleId, triggerId }: ScriptRun): { table: Sql; id: string } | undefined {
  if (scheduleId) return { table: sql`keelson_schedules`, id: scheduleId };
  return triggerId ? { table: sql`keelson_triggers`, id: triggerId } : undefined;
}
