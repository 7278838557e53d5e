import { Clock } from 'keelson/core';

/** A clock that keeps running from wherever a test puts it. Override the `Clock` provider with it. */
export class MovableClock extends Clock {
  private offset = 0;

  override now(): Date {
    return new Date(Date.now() + this.offset);
  }

  set(instant: Date | string): void {
    this.offset = new Date(instant).getTime() - Date.now();
  }

  advance({
    days = 0,
    hours = 0,
    minutes = 0,
    seconds = 0,
  }: Partial<Record<'days' | 'hours' | 'minutes' | 'seconds', number>>): void {
    this.offset += (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
  }

  reset(): void {
    this.offset = 0;
  }
}
