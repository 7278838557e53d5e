/** An interruptible sleep. A wake-up that arrives between sleeps interrupts the next one. */
export class Alarm {
  private rung = false;
  private wake: (() => void) | undefined;

  ring(): void {
    this.rung = true;
    this.wake?.();
  }

  async sleep(ms: number): Promise<void> {
    if (!this.rung) {
      await new Promise<void>((resolve) => {
        // Newer versions of Node print a warning for a time that has passed.
        const timer = setTimeout(resolve, Math.max(ms, 0));
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    this.wake = undefined;
    this.rung = false;
  }
}

/** Waits for the work to settle, but no longer than `ms`. */
export async function within(ms: number, work: Promise<unknown> | undefined): Promise<void> {
  const alarm = new Alarm();
  void Promise.allSettled([work]).then(() => alarm.ring());
  await alarm.sleep(ms);
}
