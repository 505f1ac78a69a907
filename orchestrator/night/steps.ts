import { codeOf, messageOf, StewardError } from '../../core/errors.js';
import type { NightStep } from '../../core/records/event.js';
import { record } from '../../store/events.js';
import type { HeldLease } from '../runtime/lease.js';

export interface StepFailure {
  step: NightStep;
  cause: string;
}

const ORDER: readonly NightStep[] = [
  'sources',
  'autopilot',
  'work',
  'diagnosis',
  'publishing',
  'drills',
  'sweep',
  'report',
  'narration',
  'export',
  'announcement',
  'retention',
];

/**
 * Runs a night's steps in order. One that fails is recorded and does not stop the rest, so the report always comes
 * and tells of it. Only a lost lease or an interruption ends a night early.
 */
export async function runNight(
  tenure: HeldLease,
  steps: Record<NightStep, () => Promise<void>>,
  signal: AbortSignal,
): Promise<StepFailure[]> {
  const { store } = tenure;
  const failures: StepFailure[] = [];
  record(store, { type: 'night.started', generation: tenure.generation });
  for (const step of ORDER) {
    try {
      await steps[step]();
    } catch (error) {
      if (codeOf(error) === 'lease-lost') throw error;
      const failure = { step, cause: messageOf(error) };
      if (!signal.aborted) record(store, { type: 'step.failed', ...failure });
      failures.push(failure);
    }
    if (signal.aborted) {
      throw new StewardError(
        'interrupted',
        'The night was interrupted. The next one takes up what was left, and reports it all.',
      );
    }
  }
  record(store, { type: 'night.finished', generation: tenure.generation });
  return failures;
}
