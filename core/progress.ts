/** Shows the progress of slow work to a person who is watching. Progress is never stored. */
export interface Progress {
  /** Shows the current step. Replaces the previous `doing` line. */
  doing(text: string): void;
  /** Shows a finished step. The line stays on screen. */
  done(text: string): void;
}

const BAR_WIDTH = 24;

/** A progress bar to pass to `doing` when the total amount of work is known. */
export function progressBar(done: number, total: number): string {
  const filled = '█'.repeat(Math.floor((BAR_WIDTH * done) / total));
  return `${filled.padEnd(BAR_WIDTH, '░')} ${Math.floor((100 * done) / total)}%`;
}

/** For work that nobody is watching. */
export const NO_PROGRESS: Progress = { doing() {}, done() {} };
