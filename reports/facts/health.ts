import { eventsOf } from '../../core/records/event.js';
import { type BaseHealth, currentChecks, resultOfBase } from '../../core/records/health.js';
import { lastHealth } from '../../store/health.js';
import type { Store } from '../../store/store.js';
import type { Span } from './span.js';

/** The base at the end of the span. */
export interface HealthFacts extends BaseHealth {
  /** When the checks were run. Null unless every one of them has passed on the base's present commit. */
  greenAt: number | null;
  /** True if the base is green, and a check that was red passed in the span. */
  isGreenAgain: boolean;
}

export function gatherHealthFacts(store: Store, { events, isCurrent }: Span): HealthFacts {
  const health = lastHealth(store, isCurrent ? undefined : (events.at(-1)?.id ?? 0));
  const isGreen = resultOfBase(health) === 'pass';
  return {
    ...health,
    greenAt: isGreen ? Math.min(...currentChecks(health).map(({ checkedAt }) => checkedAt)) : null,
    isGreenAgain: isGreen && eventsOf(events, 'base.checked').some(({ isGreenAgain }) => isGreenAgain),
  };
}
