import type { Progress } from '../../core/progress.js';
import { eventsOf } from '../../core/records/event.js';
import { getAttempt } from '../../store/attempts.js';
import { eventsAfter, lastEventId } from '../../store/events.js';
import { publishIfDue } from '../night/publishing-due.js';
import { partingWords } from './notices.js';
import type { Orchestrator } from './orchestrator.js';
import { workOnCommissions, workOnSlots } from './wait-for-work.js';

export interface Ticked {
  generation: number;
  /** The ids of what came to an end during the tick. */
  slots: string[];
  commissions: string[];
  /** Those that were published or corrected. */
  reports: string[];
  problems: string[];
  undelivered: string[];
}

/** Runs the jobs and the urgent work that are due now, and publishes what is new. Slots that come due meanwhile are the next tick's. */
export async function tick(shift: Orchestrator, progress: Progress): Promise<Ticked> {
  const { store } = shift.tenure;
  const from = lastEventId(store);
  await shift.until(
    () => true,
    () => ({ schedules: 'fire', commissions: 'urgent' }),
  );
  await Promise.all([
    workOnSlots(shift, progress),
    workOnCommissions(shift, { schedules: 'none', commissions: 'urgent' }, progress),
  ]);

  const published = shift.fault ? [] : await publishIfDue(shift.session, progress, shift.signal);
  const events = eventsAfter(store, from);
  const orders = eventsOf(events, 'attempt.judged').map(({ attempt }) => getAttempt(store, attempt).order);
  return {
    generation: shift.tenure.generation,
    slots: eventsOf(events, 'slot.ended').map(({ slot }) => slot),
    commissions: [...new Set(orders.flatMap((order) => (order.for === 'commission' ? order.commission : [])))],
    reports: [
      ...new Set(
        [...eventsOf(events, 'report.staged'), ...eventsOf(events, 'report.corrected')].map(({ report }) => report),
      ),
    ],
    problems: shift.fault ? [shift.fault] : published,
    undelivered: shift.fault ? [] : await partingWords(shift, progress),
  };
}
