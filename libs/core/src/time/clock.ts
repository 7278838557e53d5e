/** The source of the current time. Tests replace it with one that they can move. */
export class Clock {
  now(): Date {
    return new Date();
  }

  /** The calendar date in a time zone, as `2027-03-22`. */
  today(timeZone = 'UTC'): string {
    const parts = new Intl.DateTimeFormat('en', {
      timeZone,
      year: 'numeric',
      month: '2-digit',
      day: '2-digit',
    });
    const date = Object.fromEntries(parts.formatToParts(this.now()).map((part) => [part.type, part.value]));
    return `${date.year}-${date.month}-${date.day}`;
  }
}
