import { Field, type RecordEvent } from 'keelson/core';
import { Column, Entity, Index, JoinColumn, ManyToOne, PrimaryColumn, type Relation } from 'typeorm';
import {
  type RunReason,
  runReasons,
  type RunResult,
  runResults,
  type RunSource,
  runSources,
  type StepRunJson,
} from '../api.js';
import { Schedule } from '../schedules/schedule.entity.js';
import { Script } from '../scripts/script.entity.js';
import type { HandedRecords } from '../tasks/task-handler.js';
import { Trigger } from '../triggers/trigger.entity.js';

/** The changes that fired a trigger. */
export interface Cause {
  /** The ids of their audit entries. */
  readonly entries: string[];
  /** The fields that the trigger waited for. */
  readonly fields: string[] | null;
}

/** An entry of the run log. It is written when the run is queued. */
@Entity('keelson_script_runs')
@Index('keelson_script_runs_script_idx', ['scriptId', 'at'])
@Index('keelson_script_runs_schedule_idx', ['scheduleId', 'at'])
@Index('keelson_script_runs_trigger_idx', ['triggerId', 'at'])
export class ScriptRun {
  @PrimaryColumn('uuid', { name: 'id', primaryKeyConstraintName: 'keelson_script_runs_pkey' })
  id: string;

  @Field()
  @Column('timestamptz', { name: 'at' })
  at: Date;

  @Field({ choices: runResults })
  @Column('text', { name: 'result' })
  result: RunResult;

  @Column('uuid', { name: 'script_id' })
  scriptId: string;

  @Field()
  @ManyToOne(() => Script, { nullable: false, onDelete: 'CASCADE' })
  @JoinColumn({ name: 'script_id', foreignKeyConstraintName: 'keelson_script_runs_script_id_fkey' })
  script: Relation<Script>;

  @Field({ choices: runSources })
  @Column('text', { name: 'source' })
  source: RunSource;

  @Column('uuid', { name: 'schedule_id', nullable: true })
  scheduleId: string | null;

  @Field()
  @ManyToOne(() => Schedule, { onDelete: 'SET NULL' })
  @JoinColumn({ name: 'schedule_id', foreignKeyConstraintName: 'keelson_script_runs_schedule_id_fkey' })
  schedule: Relation<Schedule> | null;

  @Column('uuid', { name: 'trigger_id', nullable: true })
  triggerId: string | null;

  @Field()
  @ManyToOne(() => Trigger, { onDelete: 'SET NULL' })
  @JoinColumn({ name: 'trigger_id', foreignKeyConstraintName: 'keelson_script_runs_trigger_id_fkey' })
  trigger: Relation<Trigger> | null;

  @Field()
  @Column('timestamptz', { name: 'due_at', nullable: true })
  dueAt: Date | null;

  /** Not a field: whoever reads the log need not have these records in their scope. */
  @Column('jsonb', { name: 'event', nullable: true })
  event: RecordEvent | null;

  @Column('jsonb', { name: 'cause', nullable: true })
  cause: Cause | null;

  /** What was found last, and by which step. */
  @Column('jsonb', { name: 'records', nullable: true })
  records: (HandedRecords & { readonly step: number }) | null;

  @Field()
  @Column('jsonb', { name: 'steps', default: [] })
  steps: StepRunJson[];

  /** The step that the run has reached, from 0. */
  @Column('integer', { name: 'step', default: 0 })
  step: number;

  /** How many of the run's records that step is done with. */
  @Column('integer', { name: 'item', default: 0 })
  item: number;

  @Field()
  @Column('timestamptz', { name: 'continues_at', nullable: true })
  continuesAt: Date | null;

  /** Someone other than its user has changed the script since the run was queued. */
  @Column('boolean', { name: 'outdated', default: false })
  outdated: boolean;

  @Column('uuid', { name: 'trigger_chain', array: true, nullable: true })
  triggerChain: string[] | null;

  @Column('text', { name: 'run_as_id' })
  runAsId: string;

  @Field()
  @Column('text', { name: 'run_as' })
  runAs: string;

  @Column('text', { name: 'job_id', nullable: true })
  jobId: string | null;

  @Field()
  @Column('integer', { name: 'attempts', default: 0 })
  attempts: number;

  /** The audit entries of what the last attempt changed carry it too. */
  @Field()
  @Column('text', { name: 'request_id', nullable: true })
  requestId: string | null;

  @Field()
  @Column('integer', { name: 'status_code', nullable: true })
  statusCode: number | null;

  @Field()
  @Column('integer', { name: 'duration_ms', nullable: true })
  durationMs: number | null;

  @Field({ choices: runReasons })
  @Column('text', { name: 'reason', nullable: true })
  reason: RunReason | null;

  @Field({ multiline: true })
  @Column('text', { name: 'error', nullable: true })
  error: string | null;
}
