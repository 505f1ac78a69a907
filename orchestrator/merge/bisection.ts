import type { Merge } from '../../core/records/merge.js';

/**
 * Chooses how many of the waiting merges to try next: all of them, until that fails. Then the first half of those that
 * failed is tried, and so on, until one fails alone. Halves that pass land as they go, so no check run is wasted.
 */
export class Bisection {
  private suspects = new Set<string>();
  private step: 'half' | 'one' = 'half';
  /** If the first merge was the one to fail, the branch itself may be red. Then every search would end the same way. */
  private hasLandedSinceFailure = true;

  /** At least the first of `waiting`, which is in the order in which the merges were ordered. */
  next(waiting: readonly Merge[]): Merge[] {
    const suspects = this.suspectsAmong(waiting);
    if (suspects.length > 0) return suspects.slice(0, this.step === 'one' ? 1 : Math.ceil(suspects.length / 2));
    return waiting.slice(0, this.hasLandedSinceFailure ? undefined : 1);
  }

  /** `step` is `one` where halving would only repeat the failure, which may be a wait for a time limit. */
  failed(merges: readonly Merge[], step: 'half' | 'one'): void {
    if (this.suspectsAmong(merges).length === 0) this.hasLandedSinceFailure = false;
    this.suspects = new Set(merges.map(({ id }) => id));
    this.step = step;
  }

  /** That explains the failure, so the rest are no longer suspects. */
  failedAlone(): void {
    if (this.step === 'half') this.suspects.clear();
  }

  landed(): void {
    this.hasLandedSinceFailure = true;
  }

  private suspectsAmong(merges: readonly Merge[]): Merge[] {
    return merges.filter(({ id }) => this.suspects.has(id));
  }
}
