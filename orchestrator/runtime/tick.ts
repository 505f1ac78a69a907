import type { Progress } from '../../core/progress.js';
import { eventsOf } from '../../core/records/event.js';
import { getAttempt } from '../../store/attempts.js';
import { eventsAfter, lastEventId } from '../../store/events.js';
import { publishIfDue } from '../night/publish-if-due.js';
import type { Narrator } from './context.js';
import { flushNotices } from './notices.js';
import type { Orchestrator } from './orchestrator.js';
import { runCommissions, runSlots } from './run-work.js';

export interface TickResult {
  generation: number;
  /** The ids of the slots and commissions that ended during the tick. */
  slots: string[];
  commissions: string[];
  /** The reports that were published or corrected. */
  reports: string[];
  problems: string[];
  undelivered: string[];
}

/**
 * Runs the jobs and the urgent work that are due now, and publishes what is new. Slots that come due meanwhile wait for
 * the next tick.
 */
export async function tick(orchestrator: Orchestrator, narrator: Narrator, progress: Progress): Promise<TickResult> {
  const { store } = orchestrator;
  const from = lastEventId(store);
  await orchestrator.until(
    () => true,
    () => ({ schedules: 'fire', commissions: 'urgent' }),
  );
  await Promise.all([
    runSlots(orchestrator, progress),
    runCommissions(orchestrator, { schedules: 'none', commissions: 'urgent' }, progress),
  ]);

  const published = orchestrator.fault
    ? []
    : await publishIfDue(orchestrator.holder, narrator, progress, orchestrator.signal);
  const events = eventsAfter(store, from);
  const orders = eventsOf(events, 'attempt.judged').map(({ attempt }) => getAttempt(store, attempt).order);
  return {
    generation: orchestrator.lease.generation,
    slots: eventsOf(events, 'slot.ended').map(({ slot }) => slot),
    commissions: [...new Set(orders.flatMap((order) => (order.for === 'commission' ? order.commission : [])))],
    reports: [
      ...new Set(
        [...eventsOf(events, 'report.staged'), ...eventsOf(events, 'report.corrected')].map(({ report }) => report),
      ),
    ],
    problems: orchestrator.fault ? [orchestrator.fault] : published,
    undelivered: orchestrator.fault ? [] : await flushNotices(orchestrator, progress),
  };
}
