import type { JobOptions } from '../job-type.js';

export interface DurableOptions extends Pick<
  JobOptions,
  'attempts' | 'retryDelayMs' | 'timeoutMs' | 'atomic' | 'repeatable'
> {
  /** The job's name. By default the name in `@Cron()` or `@Interval()`, or else `<Class>.<method>`. */
  name?: string;
}

export interface DurableMethod {
  readonly prototype: object;
  readonly key: string;
  readonly options: DurableOptions;
}

/** Every decorated method in this process. */
export const durableMethods: DurableMethod[] = [];

/**
 * Makes a method that has `@Cron()` or `@Interval()` from `@nestjs/schedule` a job: it runs once across all
 * processes, in a unit of work, and is retried.
 *
 * @example
 * @Durable()
 * @Cron(CronExpression.EVERY_DAY_AT_2AM)
 * async closeDay(): Promise<void> {}
 */
export function Durable(options: DurableOptions = {}): MethodDecorator {
  return (prototype, key) => void durableMethods.push({ prototype, key: String(key), options });
}
