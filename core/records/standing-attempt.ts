import type { CommissionAttempt } from './attempt.js';
import type { Commission } from './commission.js';

/** The attempt whose work counts: the last one, unless the author has gone back to an earlier one. */
export function standingAttempt(
  { carryOver }: Pick<Commission, 'carryOver'>,
  attempts: readonly CommissionAttempt[],
): CommissionAttempt | undefined {
  return attempts.find(({ id }) => id === carryOver.restored) ?? attempts.at(-1);
}
