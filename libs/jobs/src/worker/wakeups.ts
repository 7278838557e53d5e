/** Tells this process's worker of new runs, which needs no `LISTEN` and is quicker than it. */
export class Wakeups {
  listener: ((type: string) => void) | undefined;

  announce(type: string): void {
    this.listener?.(type);
  }
}
