import { haltedAt } from '../../store/halt.js';
import type { Store } from '../../store/store.js';
import type { CutShort } from './seen-base.js';

const POLL_MS = 250;

/** Ends a running check at `steward stop`, which another process writes to the store, and at the end of the night. */
export class Deadline {
  readonly signal: AbortSignal;
  cutShort: CutShort = null;
  private readonly controller = new AbortController();
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly store: Store,
    private readonly until: number | null,
    interruption: AbortSignal,
  ) {
    this.signal = AbortSignal.any([interruption, this.controller.signal]);
    this.timer = setInterval(() => this.poll(), POLL_MS);
  }

  throwIfPassed(): void {
    this.poll();
    this.signal.throwIfAborted();
  }

  close(): void {
    clearInterval(this.timer);
  }

  private poll(): void {
    try {
      if (haltedAt(this.store) !== null) this.cutShort ??= 'stopped';
      else if (this.until !== null && this.store.clock.now() >= this.until) this.cutShort ??= 'night-ended';
      if (this.cutShort) this.controller.abort();
    } catch (error) {
      // An error that is thrown in a timer would end the process.
      this.controller.abort(error);
    }
  }
}
