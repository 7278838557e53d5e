import type { CronOptions } from '@nestjs/schedule';
import { SetupError } from 'keelson/core';
import { DEFAULT_ATTEMPTS, type JobType, jobType } from '../job-type.js';
import { cronFault } from './cron.js';
import { type DurableMethod, durableMethods } from './durable.decorator.js';

// What the decorators of @nestjs/schedule store on a method. The package exports neither these keys nor their reader.
const KIND = 'SCHEDULER_TYPE';
const NAME = 'SCHEDULER_NAME';
const CRON = 'SCHEDULE_CRON_OPTIONS';
const INTERVAL = 'SCHEDULE_INTERVAL_OPTIONS';

type Cron = CronOptions & { cronTime: unknown };

/** Call it before modules are initialized, which is when `ScheduleModule` looks for methods to fire by itself. */
export function hideFromNestScheduler(): void {
  for (const method of durableMethods) Reflect.deleteMetadata(KIND, functionOf(method));
}

/** The durable methods of a provider or controller, its inherited ones included. */
export function durableMethodsOf(instance: unknown): DurableMethod[] {
  return durableMethods.filter(({ prototype }) =>
    Object.prototype.isPrototypeOf.call(prototype, instance as object),
  );
}

export function durableJobType(method: DurableMethod, instance: object): JobType {
  const where = `${instance.constructor.name}.${method.key}`;
  const stored = <Value>(key: string): Value | undefined =>
    Reflect.getMetadata(key, functionOf(method)) as Value;
  const { name = stored<string>(NAME) ?? where, ...given } = method.options;
  const options = { attempts: given.repeatable === false ? 1 : DEFAULT_ATTEMPTS, ...given };
  const owner = `@Durable() on ${where}`;

  const interval = stored<{ timeout: number }>(INTERVAL);
  if (interval) return jobType(name, { ...options, schedule: { everyMs: interval.timeout } }, owner);
  const cron = stored<Cron>(CRON);
  if (!cron) throw new SetupError(`${owner}: add @Cron() or @Interval() from @nestjs/schedule.`);
  const type = jobType(name, { ...options, schedule: 'manual' }, owner);
  return cron.disabled ? type : { ...type, schedule: ruleOf(cron, owner) };
}

/** Unlike `@Job`, Nest takes a field for seconds, and uses the process's time zone unless it is given one. */
function ruleOf({ cronTime, timeZone: named, utcOffset }: Cron, owner: string): JobType['schedule'] {
  if (typeof cronTime !== 'string')
    throw new SetupError(`${owner}: it needs a cron. For one date, enqueue a job with delayMs.`);
  if (utcOffset != null) throw new SetupError(`${owner}: name a timeZone in place of utcOffset.`);
  const timeZone = named ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  const fault = cronFault(cronTime, timeZone, { seconds: true });
  if (fault) throw new SetupError(`${owner}: "${cronTime}" in ${timeZone}: ${fault.replaceAll('_', ' ')}`);
  return { cron: cronTime, timeZone };
}

function functionOf({ prototype, key }: DurableMethod): object {
  return Reflect.get(prototype, key) as object;
}
