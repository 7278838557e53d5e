import type { Progress } from '../api.js';
import type { JobType } from '../job-type.js';
import type { ClaimedRun, Renewal } from '../store/records.js';
import { Interruption } from './failure.js';

/** One attempt at a run. It ends exactly once: when its handler does, or when it is interrupted, whichever is first. */
export class Attempt {
  progress: Progress | null = null;
  /** The progress that was last saved. */
  savedProgress: Progress | null = null;
  /** Set once the handler's own transaction is recording the success, which also ends the lease. */
  committing = false;
  interruption: Interruption | undefined;

  private ended = false;
  private controller: AbortController | undefined;
  private readonly callbacks: (() => void)[] = [];
  private deadline: NodeJS.Timeout | undefined;

  constructor(
    readonly run: ClaimedRun,
    readonly type: JobType,
    /** When the store was last asked for this lease, by `performance.now()`. */
    public leasedAt: number,
    private readonly onEnd: (attempt: Attempt, failure?: { error: unknown }) => void,
  ) {}

  /** Made on first use, since a signal costs more than the rest of a short job. */
  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.interruption) this.controller.abort(this.interruption);
    return this.controller.signal;
  }

  get renewal(): Renewal {
    return { id: this.run.id, token: this.run.token, progress: this.progress };
  }

  /** Starts the timeout. It is called one event loop turn after the handler starts, so a short job needs no timer. */
  startTimer(elapsedMs: number): void {
    if (!this.ended)
      this.deadline = setTimeout(
        () => this.interrupt('timeout'),
        Math.max(this.type.timeoutMs - elapsedMs, 0),
      );
  }

  follow(work: Promise<void>): void {
    work.then(
      () => this.end(),
      (error: unknown) => this.end({ error }),
    );
  }

  onInterrupt(callback: () => void): void {
    if (this.interruption) callback();
    else this.callbacks.push(callback);
  }

  interrupt(cause: Interruption['code']): void {
    if (this.ended) return;
    this.interruption = new Interruption(cause);
    for (const callback of this.callbacks) callback();
    this.end({ error: this.interruption });
    this.controller?.abort(this.interruption);
  }

  private end(failure?: { error: unknown }): void {
    if (this.ended) return;
    this.ended = true;
    clearTimeout(this.deadline);
    this.onEnd(this, failure);
  }
}
