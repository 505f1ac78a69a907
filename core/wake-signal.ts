/**
 * Wakes a waiting loop. A notification that arrives while nothing waits is kept for the next wait, so none is missed.
 */
export class WakeSignal {
  private notified = false;
  private wake: (() => void) | null = null;

  notify(): void {
    this.notified = true;
    this.wake?.();
  }

  async wait(timeoutMs: number): Promise<void> {
    if (!this.notified) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, timeoutMs);
      });
      clearTimeout(timer);
      this.wake = null;
    }
    this.notified = false;
  }
}
