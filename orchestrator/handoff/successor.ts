import { canProve, type SeatConfig, type SeatSettings, seatNamed } from '../../core/config/seats.js';
import type { Generation } from '../../core/records/generation.js';
import type { Handoff } from '../../core/records/handoff.js';
import { isModel } from '../../core/records/provenance.js';
import { type Standing, whyUnfit } from '../../core/records/seat.js';
import { count } from '../../core/text/words.js';
import { localStamp } from '../../core/time/calendar.js';
import { SPELL } from '../../store/charges.js';

/** A successor with fewer points than this under the acting band would soon have to hand on in its turn. */
const ROOM_ENOUGH = 25;

/** Why a seat may never hold the lease, as a clause. */
export function whyIneligible({ orchestrator: { models } }: SeatSettings, seat: SeatConfig): string | null {
  if (seat.provenance === 'unproven-ok' || !canProve(seat)) return 'it cannot prove its model';
  return !models || models.some((model) => isModel(model, seat.model))
    ? null
    : `${seat.model} is not among orchestrator.models`;
}

/** Why a seat may not hold the lease now. */
export function whyNotHolder(settings: SeatSettings, standing: Standing): string | null {
  const seat = seatNamed(settings, standing.name);
  return (seat && whyIneligible(settings, seat)) ?? whyUnfit(standing);
}

export function isProved(generation: Generation | null, seat: SeatConfig): boolean {
  return generation?.servedModel != null && isModel(seat.model, generation.servedModel);
}

export interface Choice {
  successor: string | null;
  /** How it was chosen, and why each other seat was not. */
  why: string;
}

/** Of the seats with room enough, the one that resets soonest, since what it has left would soonest go to waste. Else the roomiest. */
export function chooseSuccessor(
  settings: SeatSettings,
  standings: readonly Standing[],
  { from, trigger, override }: Pick<Handoff, 'from' | 'trigger' | 'override'>,
  now: number,
): Choice {
  const { schedule } = settings.orchestrator.bands;
  const others = standings
    .filter(({ name }) => (override === null ? name !== from : name === override))
    .map((standing) => ({
      name: standing.name,
      left: standing.actsAt - standing.percent,
      resetsAt: standing.resetsAt ?? now + SPELL,
      // Two seats that are both filling must not pass the lease back and forth.
      barred:
        whyNotHolder(settings, standing) ??
        (trigger === 'band' && standing.percent >= schedule ? `it too is past ${schedule}%` : null),
    }));
  const fit = others.filter(({ barred }) => barred === null);
  const roomy = fit.filter(({ left }) => left >= ROOM_ENOUGH).sort((a, b) => a.resetsAt - b.resetsAt);
  const chosen = roomy[0] ?? fit.toSorted((a, b) => b.left - a.left)[0];

  const told = ({ left, resetsAt }: (typeof others)[number]): string =>
    `has ${count(Math.floor(left), 'point')} left and resets at ${localStamp(resetsAt, settings.timezone)}`;
  let rule =
    roomy.length > 0
      ? `It resets soonest of those with ${ROOM_ENOUGH} points or more.`
      : `None has ${ROOM_ENOUGH} points left, and it has the most.`;
  if (fit.length === 1) rule = override === null ? 'No other is fit.' : 'The author named it.';
  const sentences = [
    ...(chosen
      ? [`The seat ${chosen.name} ${told(chosen)}.`, rule]
      : others.length === 0
        ? ['There is no other seat.']
        : []),
    ...others
      .filter((seat) => seat !== chosen)
      .map((seat) => `The seat ${seat.name} ${seat.barred ? `is not fit: ${seat.barred}` : told(seat)}.`),
  ];
  return { successor: chosen?.name ?? null, why: sentences.join(' ') };
}
