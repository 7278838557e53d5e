/** A cap that is left out does not apply. */
export interface Limits {
  /** How many schedules may exist, whether on or off. */
  readonly schedules?: number;
  /** How many script runs may start in a calendar month (UTC), however they are started. */
  readonly monthlyRuns?: number;
}

/** Provide it in any module to cap the scheduler, which is otherwise unlimited. It is asked each time. */
export abstract class SchedulerLimits {
  abstract current(): Promise<Limits> | Limits;
}
