import { canProveModel, type SeatConfig, type SeatSettings, seatNamed } from '../../core/config/seats.js';
import type { Generation } from '../../core/records/generation.js';
import type { Handoff } from '../../core/records/handoff.js';
import { isModel } from '../../core/records/provenance.js';
import { type SeatUsage, whyUnavailable } from '../../core/records/seat.js';
import { count } from '../../core/text/words.js';
import { localStamp } from '../../core/time/calendar.js';
import { FIVE_HOURS } from '../../store/charges.js';

/** A successor with fewer percentage points than this left below the `act` band would soon have to hand off too. */
const ENOUGH_POINTS = 25;

/** Why a seat may never hold the lease, worded to fit inside a sentence. */
export function whyIneligible({ orchestrator: { models } }: SeatSettings, seat: SeatConfig): string | null {
  if (seat.provenance === 'unproven-ok' || !canProveModel(seat)) return 'it cannot prove its model';
  if (!models || models.some((model) => isModel({ model }, seat.model))) return null;
  return `${seat.model} is not among orchestrator.models`;
}

/** Why a seat may not hold the lease now. */
export function whyNotHolder(settings: SeatSettings, usage: SeatUsage): string | null {
  const seat = seatNamed(settings, usage.name);
  return (seat && whyIneligible(settings, seat)) ?? whyUnavailable(usage);
}

/** A seat that replays has no model to prove. */
export function isProved(generation: Generation | null, seat: SeatConfig): boolean {
  if (seat.replay) return true;
  return generation?.servedModel != null && isModel(seat, generation.servedModel);
}

export interface SuccessorChoice {
  successor: string | null;
  /** How the successor was chosen, and why each other seat was not. */
  why: string;
}

/**
 * Among the seats with enough budget left, chooses the seat that resets soonest, because its unused budget would be
 * wasted first. If no seat has enough, chooses the seat with the most left.
 */
export function chooseSuccessor(
  settings: SeatSettings,
  usages: readonly SeatUsage[],
  { from, trigger, override }: Pick<Handoff, 'from' | 'trigger' | 'override'>,
  now: number,
): SuccessorChoice {
  const { schedule } = settings.orchestrator.bands;
  const others = usages
    .filter(({ name }) => (override === null ? name !== from : name === override))
    .map((usage) => ({
      name: usage.name,
      left: usage.actsAt - usage.percent,
      resetsAt: usage.resetsAt ?? now + FIVE_HOURS,
      // Two seats that are both near their limits must not pass the lease back and forth.
      barred:
        whyNotHolder(settings, usage) ??
        (trigger === 'band' && usage.percent >= schedule ? `it too is past ${schedule}%` : null),
    }));
  const usable = others.filter(({ barred }) => barred === null);
  const withEnoughLeft = usable.filter(({ left }) => left >= ENOUGH_POINTS).sort((a, b) => a.resetsAt - b.resetsAt);
  const chosen = withEnoughLeft[0] ?? usable.toSorted((a, b) => b.left - a.left)[0];

  const sayBudgetLeft = ({ left, resetsAt }: (typeof others)[number]): string =>
    `has ${count(Math.floor(left), 'point')} left and resets at ${localStamp(resetsAt, settings.timezone)}`;
  let rule =
    withEnoughLeft.length > 0
      ? `It resets soonest of those with ${ENOUGH_POINTS} points or more.`
      : `None has ${ENOUGH_POINTS} points left, and it has the most.`;
  if (usable.length === 1) rule = override === null ? 'No other is fit.' : 'The author named it.';
  const sentences: string[] = [];
  if (chosen) sentences.push(`The seat ${chosen.name} ${sayBudgetLeft(chosen)}.`, rule);
  else if (others.length === 0) sentences.push('There is no other seat.');
  for (const seat of others) {
    if (seat === chosen) continue;
    const status = seat.barred ? `is not fit: ${seat.barred}` : sayBudgetLeft(seat);
    sentences.push(`The seat ${seat.name} ${status}.`);
  }
  return { successor: chosen?.name ?? null, why: sentences.join(' ') };
}
