/** A task that runs beside the passes, one run at a time, so that it delays no job. */
export class BackgroundTask {
  private running: Promise<void> | null = null;
  private failure: { error: unknown } | null = null;
  private readonly closing = new AbortController();

  constructor(private readonly wake: () => void) {}

  get busy(): boolean {
    return this.running !== null;
  }

  /** If the last run failed, this throws that error, so that the pass reports it. */
  start(task: (signal: AbortSignal) => Promise<void>): void {
    const { failure } = this;
    this.failure = null;
    if (failure) throw failure.error;
    this.running ??= task(this.closing.signal)
      .catch((error) => {
        this.failure = { error };
      })
      .then(() => {
        this.running = null;
        // A failure waits for the next pass, so that a task that always fails cannot spin.
        if (!this.failure) this.wake();
      });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.running;
  }
}
