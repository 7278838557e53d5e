import type { RecordChange } from 'keelson/audit';
import type { RecordEvent, RecordId } from 'keelson/core';
import type { RunSource } from '../api.js';

/** Records that a step hands to the steps after it. */
export interface HandedRecords {
  readonly resource: string;
  /** 1,000 at most. */
  readonly ids: readonly RecordId[];
  /** The fields that a later step may send out, besides each record's id and label. */
  readonly fields?: readonly string[];
}

/** What a task knows of the run that it is making. */
export interface TaskContext {
  /** The run's id. It is the same in every step and attempt. */
  readonly runId: string;
  /** The same in every attempt, and different for each step and record, so it makes a good idempotency key. */
  readonly deliveryId: string;
  /** Counts from 1. */
  readonly step: number;
  readonly script: { readonly id: string; readonly name: string };
  readonly source: RunSource;
  /** What fired the trigger, if one did. It holds ids only: the task reads the records as its user. */
  readonly event?: RecordEvent;
  /** What an earlier step found. A step with `forEach` gets one record at a time, here or else in `event`. */
  readonly records?: HandedRecords;
  /** Fires when the timeout passes, or the worker stops waiting at shutdown. */
  readonly signal: AbortSignal;
  /** The changes behind `event`, as the user may see them. Those of sensitive records are logged as read. */
  changes(): readonly RecordChange[];
  /** Commits the work so far and frees the connection. Call it before waiting on anything slow. */
  checkpoint(): Promise<void>;
}

export interface TaskResult {
  /** For the run log, where a success is otherwise 200. */
  readonly statusCode?: number;
  /** For the later steps. With no ids, they are skipped. */
  readonly records?: HandedRecords;
}

/** Runs in a unit of work as the user who started the script, or who made its schedule or trigger. */
export interface TaskHandler<Params = Record<string, never>> {
  run(params: Params, context: TaskContext): Promise<TaskResult | void> | TaskResult | void;
  /** Checks what a schema cannot, when a script is saved and before each run. It refuses with `Problem.invalid`. */
  check?(params: Params): Promise<void> | void;
  /** Return false if an edit would send the stored secrets elsewhere. The parameters are not checked yet. */
  keepsSecrets?(before: Readonly<Record<string, unknown>>, after: Readonly<Record<string, unknown>>): boolean;
}
