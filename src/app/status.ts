import { eventsOf } from '../core/records/event.js';
import { leaseState } from '../orchestrator/lease.js';
import { eventsAfter, lastEvent } from '../store/events.js';
import { getLease } from '../store/lease.js';
import { knownSources } from '../store/sources.js';
import type { Store } from '../store/store.js';

/** What is wrong with Steward itself, as far as the record shows. Work that failed its gate is not a problem of Steward's. */
export function problemsIn(store: Store): string[] {
  const problems = knownSources(store).flatMap(({ fault }) => fault ?? []);

  const lease = getLease(store);
  const state = lease && leaseState(lease, store.clock.real());
  if (lease && state === 'lapsed') {
    problems.push(`Generation ${lease.generation} stopped without giving back the lease. The next night takes over.`);
  }

  const began = lastEvent(store, 'night.started');
  if (began) {
    const since = eventsAfter(store, began.id);
    const running = state === 'held' && lease?.generation === began.generation;
    if (!running && eventsOf(since, 'night.finished').length === 0) {
      problems.push('The last night was cut short. Run "steward night" to finish it.');
    }
    for (const { step, cause } of eventsOf(since, 'step.failed')) {
      problems.push(`The last night's ${step} step did not finish: ${cause}`);
    }
    for (const { fallback } of eventsOf(since, 'queue.opened')) {
      if (fallback) problems.push(`The last night did not use Redis: ${fallback}`);
    }
  }

  const swept = lastEvent(store, 'detector.ran');
  if (swept?.result === 'unavailable') problems.push(`The ${swept.name} detector broke: ${swept.cause}`);
  return problems;
}
