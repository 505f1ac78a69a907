/** How long work tells a watching person where it is. It is never part of the record. */
export interface Progress {
  /** What is going on now. Replaces the last such line. */
  doing(text: string): void;
  /** Something that has ended. The line stays. */
  done(text: string): void;
}

const BAR_WIDTH = 24;

/** For `doing`, where the amount of work is known. */
export function progressBar(done: number, all: number): string {
  const filled = '█'.repeat(Math.floor((BAR_WIDTH * done) / all));
  return `${filled.padEnd(BAR_WIDTH, '░')} ${Math.floor((100 * done) / all)}%`;
}

/** For work that nobody is watching. */
export const NO_PROGRESS: Progress = { doing() {}, done() {} };
