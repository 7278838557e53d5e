import type { RecordEvent } from 'keelson/core';
import type { RunSource } from '../api.js';

/** What a task knows of the run that it is making. */
export interface TaskContext {
  /** The run's id. It is the same in every attempt, so it makes a good idempotency key. */
  readonly runId: string;
  readonly script: { readonly id: string; readonly name: string };
  readonly source: RunSource;
  /** What fired the trigger, if one did. It holds ids only: the task reads the records as its user. */
  readonly event?: RecordEvent;
  /** Fires when the timeout passes, or the worker stops waiting at shutdown. */
  readonly signal: AbortSignal;
  /** Commits the work so far and frees the connection. Call it before waiting on anything slow. */
  checkpoint(): Promise<void>;
}

export interface TaskResult {
  /** For the run log, where a success is otherwise 200. */
  readonly statusCode?: number;
}

/** Runs in a unit of work as the user who started the script, or who made its schedule or trigger. */
export interface TaskHandler<Params = Record<string, never>> {
  run(params: Params, context: TaskContext): Promise<TaskResult | void> | TaskResult | void;
  /** Checks what a schema cannot, when a script is saved and before each run. It refuses with `Problem.invalid`. */
  check?(params: Params): Promise<void> | void;
}
