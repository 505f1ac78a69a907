import type { SeatSettings } from '../../core/config/seats.js';
import type { Terms } from '../../core/records/commission.js';
import { verdictCountsByModel } from '../../store/model-records.js';
import type { Store } from '../../store/store.js';
import type { Placement } from '../budget/admission.js';
import { bestPlacement, placeWork, seatsFor } from '../budget/admission.js';

/**
 * Where a commission may run. Among the allowed models that have room now, it takes the model with the best pass rate
 * for that kind of work. In a tie, the first named wins. If there was a choice, `records` gives the pass counts.
 */
export function placeByPassRate(store: Store, settings: SeatSettings, terms: Terms): Placement & { records?: string } {
  const choices = termsPerModel(terms);
  const placements = choices.map((choice) => placeWork(store, settings, choice));
  // A model must not lose only because it waits for the proof of the lease's seat.
  const awaited = placements.find(({ kind }, n) => kind === 'soon' && seatsFor(settings, choices[n] ?? terms) === null);
  if (awaited) return awaited;
  const ready = placements.filter((placement) => placement.kind === 'now');
  if (ready.length < 2) return bestPlacement(placements);

  const history = verdictCountsByModel(store, terms.kind);
  const records = ready.map((placement) => {
    const { model } = placement.usage;
    const { passed = 0, judged = 0 } = history.find((record) => record.model === model) ?? {};
    // Each model starts with one pass and one failure, so that one lucky verdict does not outrank a long record.
    return { placement, score: (passed + 1) / (judged + 2), summary: `${model} has passed ${passed} of ${judged}` };
  });
  const best = records.reduce((leader, next) => (next.score > leader.score ? next : leader));
  return { ...best.placement, records: records.map(({ summary }) => summary).join('; ') };
}

/** One copy of the terms for each model that they allow. */
export function termsPerModel(terms: Terms): Terms[] {
  return [terms.model, ...(terms.alternatives ?? [])].map((model) => ({ ...terms, model }));
}
