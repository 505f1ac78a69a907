/** Work that outlives the request that started it. The server waits for it before the store is closed. */
export class BackgroundTasks {
  private readonly running = new Set<Promise<unknown>>();

  /** The task must record its own failure, because no request is left to report it. */
  add(task: Promise<unknown>): void {
    const forget = (): boolean => this.running.delete(task);
    this.running.add(task);
    task.then(forget, forget);
  }

  async settled(): Promise<void> {
    await Promise.allSettled(this.running);
  }
}
