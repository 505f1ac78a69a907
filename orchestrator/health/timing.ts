import type { CheckHealth } from '../../core/records/health.js';
import { SECOND } from '../../core/time/duration.js';

const KEPT = 7;
const MIN_EARLIER_RUNS = 3;
const FACTOR = 2;
const MIN_INCREASE = 30 * SECOND;

/** Null unless the run took much longer than the median of the earlier runs, both as a ratio and in seconds. */
export function slowdown(timings: readonly number[], ms: number): CheckHealth['slower'] {
  const usualMs = timings.toSorted((a, b) => a - b)[Math.floor(timings.length / 2)];
  if (usualMs === undefined || timings.length < MIN_EARLIER_RUNS) return null;
  return ms >= FACTOR * usualMs && ms - usualMs >= MIN_INCREASE ? { usualMs, ms } : null;
}

export function withTiming(timings: readonly number[], ms: number): number[] {
  return [...timings, ms].slice(-KEPT);
}
