import type { LoggerService } from '@nestjs/common';
import { describeError, errorCodeOf, isDatabaseAway } from '../../../core/src/internal.js';

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;

/** Logs an outage once when it begins and once when it ends, and backs off between retries. */
export class Outage {
  private failures = 0;

  constructor(
    private readonly activity: string,
    private readonly logger: LoggerService,
  ) {}

  /** Returns how long to wait before the next try. */
  note(error: unknown): number {
    if (this.failures === 0) {
      const cause = isDatabaseAway(error)
        ? (error as Error).message || errorCodeOf(error)
        : describeError(error);
      this.logger.warn(`${this.activity} is held up, and will carry on by itself: ${cause}`);
    }
    return Math.min(FIRST_WAIT_MS * 2 ** this.failures++, LONGEST_WAIT_MS) * (1 - Math.random() / 4);
  }

  end(): void {
    if (this.failures > 0) this.logger.log(`${this.activity} has resumed.`);
    this.failures = 0;
  }
}
