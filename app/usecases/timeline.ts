import { type CommissionAttempt, isForCommission } from '../../core/records/attempt.js';
import type { Generation } from '../../core/records/generation.js';
import { DAY } from '../../core/time/duration.js';
import { attemptsSince, getAttempt } from '../../store/attempts.js';
import { eventsMatching, eventsSince, lastEvent } from '../../store/events.js';
import { listGenerations } from '../../store/lease.js';
import type { Store } from '../../store/store.js';
import type { Session } from '../session.js';
import type { ReportPeriod } from './report-period.js';

/** Attempts, the oldest first, and the generations that they ran under. */
export interface Timeline {
  now: number;
  attempts: CommissionAttempt[];
  /** `endedAt` is null for a generation that has not ended. */
  generations: (Generation & { endedAt: number | null })[];
}

const ATTEMPT_EVENTS = ['attempt.queued', 'attempt.stopped', 'attempt.paused', 'attempt.lost', 'attempt.judged'];
const NO_LIMIT = -1;

/** Covers the last 24 hours, or more if the latest night started earlier. */
export function recentWork(session: Session): Timeline {
  const { store } = session.read();
  const now = store.clock.now();
  const since = Math.min(lastEvent(store, 'night.started')?.at ?? now, now - DAY);
  return timelineOf(store, attemptsSince(store, since));
}

/** The attempts that began or ended in a report's period. */
export function reportedWork(session: Session, { from, to }: ReportPeriod): Timeline {
  const { store } = session.read();
  const events = eventsMatching(store, { from, to, ids: [], types: ATTEMPT_EVENTS }, NO_LIMIT).reverse();
  const ids = new Set(events.flatMap((event) => ('attempt' in event && event.attempt) || []));
  return timelineOf(store, [...ids].map((id) => getAttempt(store, id)).filter(isForCommission));
}

function timelineOf(store: Store, attempts: CommissionAttempt[]): Timeline {
  const now = store.clock.now();
  const from = attempts.reduce((first, { order }) => Math.min(first, order.at), now);
  const releases = new Map(eventsSince(store, 'lease.released', from).map(({ generation, at }) => [generation, at]));
  const used = attempts.flatMap(({ generation }) => generation ?? []);
  const generations = listGenerations(store)
    .map((generation, index, all) => ({
      ...generation,
      endedAt: releases.get(generation.generation) ?? all[index + 1]?.startedAt ?? null,
    }))
    .filter(({ generation }) => used.includes(generation));
  return { now, attempts, generations };
}
