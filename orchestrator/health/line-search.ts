import type { Mark } from '../../core/records/health.js';

/** Once this many commits could not be tested, the commits between them are taken to be the same. */
const MAX_SKIPS = 8;

export interface LineState {
  /** The index of the oldest bad commit that is newer than every good one. */
  bad: number;
  /** The index of the newest good commit. Null if none has been found. */
  good: number | null;
  /** The index to test next. Null if there is nothing more to learn. */
  next: number | null;
}

/**
 * Bisects a line of commits, newest first, whose first is known to be bad. An untested commit has no result. Until a
 * good commit is found, each step goes twice as far back.
 */
export function searchLine(results: readonly (Mark['result'] | undefined)[]): LineState {
  const newestGood = results.indexOf('good');
  const good = newestGood < 0 ? null : newestGood;
  const end = good ?? results.length;
  const bad = Math.max(0, results.slice(0, end).lastIndexOf('bad'));
  const oldestTested = Math.max(0, results.findLastIndex(Boolean));
  if (good === null && oldestTested < end - 1)
    return { bad, good, next: Math.min(Math.max(1, 2 * oldestTested), end - 1) };

  const skipped = results.flatMap((result, index) => (result === 'skip' && index > bad && index < end ? index : []));
  const tested = [bad, ...skipped, end];
  const gaps = tested.slice(1).map((to, index) => ({ from: tested[index] ?? bad, to }));
  const [widest] = gaps
    .filter(({ from, to }) => to - from > 1 && (from === bad || to === good || skipped.length < MAX_SKIPS))
    .sort((a, b) => b.to - b.from - (a.to - a.from));
  return { bad, good, next: widest ? Math.floor((widest.from + widest.to) / 2) : null };
}
