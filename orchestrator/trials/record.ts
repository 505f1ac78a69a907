import type { SeatSettings } from '../../core/config/seats.js';
import type { Terms } from '../../core/records/commission.js';
import { verdictRecords } from '../../store/model-records.js';
import type { Store } from '../../store/store.js';
import type { Placement } from '../budget/admission.js';
import { bestPlacement, placeWork, seatsFor } from '../budget/admission.js';

/**
 * Where a commission may run. Of the models that it allows and that have room now, it takes the one whose work of that
 * kind has most often passed, and among equals the first named. `records` says why, if there was a choice.
 */
export function placeByRecord(store: Store, settings: SeatSettings, terms: Terms): Placement & { records?: string } {
  const choices = choicesOf(terms);
  const placements = choices.map((choice) => placeWork(store, settings, choice));
  // A model that only awaits the proof of the lease's seat must not lose by default.
  const awaited = placements.find(({ kind }, n) => kind === 'soon' && seatsFor(settings, choices[n] ?? terms) === null);
  if (awaited) return awaited;
  const ready = placements.filter((placement) => placement.kind === 'now');
  if (ready.length < 2) return bestPlacement(placements);

  const known = verdictRecords(store, terms.kind);
  const records = ready.map((placement) => {
    const { model } = placement.standing;
    const { passed = 0, judged = 0 } = known.find((record) => record.model === model) ?? {};
    // One pass and one failure are taken as given, so that one lucky verdict does not outrank a long record.
    return { placement, score: (passed + 1) / (judged + 2), said: `${model} has passed ${passed} of ${judged}` };
  });
  const best = records.reduce((leader, next) => (next.score > leader.score ? next : leader));
  return { ...best.placement, records: records.map(({ said }) => said).join('; ') };
}

/** The terms as they would be on each model that they allow. */
export function choicesOf(terms: Terms): Terms[] {
  return [terms.model, ...(terms.alternatives ?? [])].map((model) => ({ ...terms, model }));
}
