import type { Progress } from '../../core/progress.js';
import { MINUTE } from '../../core/time/duration.js';
import { cancelCommission } from '../../decisions/work.js';
import { getCommission } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import type { Orchestrator } from '../runtime/orchestrator.js';
import { runCommissions, runSlots } from '../runtime/run-work.js';
import { commissionDiagnosis } from './diagnosis.js';
import type { NightPlan } from './due.js';

/** Runs commissions and jobs until none is left, or the night ends. */
export async function doWork(
  orchestrator: Orchestrator,
  { until, catchUp }: NightPlan,
  progress: Progress,
): Promise<void> {
  const { store } = orchestrator;
  const began = store.clock.now();
  let ending: 'on time' | 'late' | null = null;
  const isOver = (): boolean => {
    const now = store.clock.now();
    if (until === null || now < until) return false;
    // Passes come every second, so an end that is first seen well after its time was slept through.
    ending ??= catchUp && (began >= until || now - until > MINUTE) ? 'late' : 'on time';
    return ending === 'on time' || catchUp === 'report';
  };
  try {
    await runCommissions(orchestrator, { schedules: 'fire', commissions: 'all' }, progress, isOver);
    // Under `up`, jobs go on by themselves, and a long one must not hold back the report.
    if (!catchUp) await runSlots(orchestrator, progress, undefined, isOver);
  } finally {
    if (until !== null && ending === 'late')
      record(store, { type: 'night.late', dueAt: until, worked: catchUp === 'work' });
  }
}

export async function diagnoseWorstFailure(
  orchestrator: Orchestrator,
  { until }: NightPlan,
  progress: Progress,
): Promise<void> {
  const { store, config } = orchestrator;
  const isOver = (): boolean => until !== null && store.clock.now() >= until;
  const diagnosis = isOver() ? null : commissionDiagnosis(store, config);
  if (!diagnosis) return;
  await runCommissions(orchestrator, { schedules: 'none', commissions: 'all' }, progress, isOver);
  // It was for this night's report.
  if (getCommission(store, diagnosis.id).state === 'queued')
    cancelCommission(store, diagnosis.id, 'the night ended first');
}
