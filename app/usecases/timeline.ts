import type { CommissionAttempt } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import { COMMISSION_STATES } from '../../core/records/commission.js';
import type { Generation } from '../../core/records/generation.js';
import { DAY } from '../../core/time/duration.js';
import { attemptsSince } from '../../store/attempts.js';
import { commissionsIn } from '../../store/commissions.js';
import { eventsSince, lastEvent } from '../../store/events.js';
import { listGenerations } from '../../store/lease.js';
import type { Session } from '../session.js';

/** Recent attempts, and the generations that they ran under. */
export interface Timeline {
  now: number;
  attempts: CommissionAttempt[];
  /** `endedAt` is null for a generation that has not ended. */
  generations: (Generation & { endedAt: number | null })[];
  /** Every commission, the newest first. */
  commissions: Commission[];
}

/** Covers the last 24 hours, or more if the latest night started earlier. */
export function recentWork(session: Session, maxAttempts: number): Timeline {
  const { store } = session.read();
  const now = store.clock.now();
  const since = Math.min(lastEvent(store, 'night.started')?.at ?? now, now - DAY);
  const attempts = attemptsSince(store, since).slice(-maxAttempts);
  const from = Math.min(now, ...attempts.map(({ startedAt, order }) => startedAt ?? order.at));
  const releases = new Map(eventsSince(store, 'lease.released', from).map(({ generation, at }) => [generation, at]));
  const generations = listGenerations(store).map((generation, index, all) => ({
    ...generation,
    endedAt: releases.get(generation.generation) ?? all[index + 1]?.startedAt ?? null,
  }));
  return { now, attempts, generations, commissions: commissionsIn(store, COMMISSION_STATES).reverse() };
}
