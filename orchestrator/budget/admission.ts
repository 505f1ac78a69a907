import { type SeatConfig, type SeatSettings, seatNamed, whyUnbounded } from '../../core/config/seats.js';
import { type Terms, USUAL_CAP } from '../../core/records/commission.js';
import { type Standing, whyUnfit } from '../../core/records/seat.js';
import type { Spend } from '../../core/records/spend.js';
import { isHandingOff } from '../../store/handoffs.js';
import { getLease } from '../../store/lease.js';
import type { Store } from '../../store/store.js';
import { isProved, whyIneligible } from '../handoff/successor.js';
import { narrow, standingOf } from './standing.js';

export interface Admitted {
  kind: 'now';
  seat: SeatConfig;
  standing: Standing;
  allowance: Spend;
  narrowed: boolean;
}

/** `soon`: it waits for a proof, a handoff or other work's reservations. `held`: it waits for a reset, or for the author. */
export type Placement = Admitted | { kind: 'soon' } | { kind: 'held'; cause: string };

type Wanted = Pick<Terms, 'seat' | 'model' | 'cap'>;

/** The seats that work is tied to, by name or by model. Null if it goes wherever the lease is. */
export function seatsFor(settings: SeatSettings, { seat, model }: Wanted): [string, SeatConfig][] | null {
  const all = Object.entries(settings.seats);
  if (seat !== null) return all.filter(([name]) => name === seat);
  const serving = all.filter(([, known]) => known.model === model);
  if (serving.length > 0) return serving;
  return all.some(([, known]) => whyIneligible(settings, known) === null) ? null : all;
}

/** Why no seat could ever take this work, as the configuration stands. */
export function whyNoSeat(settings: SeatSettings, wanted: Wanted): string | null {
  if (Object.keys(settings.seats).length === 0)
    return 'a brief needs a seat, and there is none under "seats" in steward.yaml';
  const seats = seatsFor(settings, wanted) ?? Object.entries(settings.seats);
  const faults = seats.map(([name, seat]) => [name, whyUnbounded(settings, seat, wanted.model ?? seat.model)]);
  if (seats.length === 0) return `there is no seat named "${wanted.seat}"`;
  return faults.every(([, fault]) => fault) ? `the seat ${faults[0]?.join(' ')}` : null;
}

/** Where and on what allowance a brief may run. The caller reserves that in the same transaction. */
export function placeWork(store: Store, settings: SeatSettings, wanted: Wanted): Placement {
  if (isHandingOff(store)) return { kind: 'soon' };
  const lease = getLease(store);
  const tied = seatsFor(settings, wanted);
  if (tied) {
    const leaseFirst = tied.toSorted(([a], [b]) => Number(b === lease?.seat) - Number(a === lease?.seat));
    return bestPlacement(leaseFirst.map(([name, seat]) => placeOn(store, settings, name, seat, wanted)));
  }
  const eligible = Object.entries(settings.seats).filter(([, seat]) => whyIneligible(settings, seat) === null);
  const causes = eligible.map(([name, seat]) => [name, whyUnfit(standingOf(store, settings, name, seat))]);
  if (causes.every(([, cause]) => cause))
    return { kind: 'held', cause: causes.map((cause) => cause.join(': ')).join('; ') };

  const seat = seatNamed(settings, lease?.seat ?? null);
  const isSettled = seat && isProved(lease, seat) && causes.some(([name, cause]) => name === lease?.seat && !cause);
  return isSettled && lease?.seat ? placeOn(store, settings, lease.seat, seat, wanted) : { kind: 'soon' };
}

export function bestPlacement(placements: Placement[]): Placement {
  const causes = placements.flatMap((placement) => (placement.kind === 'held' ? placement.cause : []));
  const [usable] = ['now', 'soon'].flatMap((wanted) => placements.filter(({ kind }) => kind === wanted));
  return usable ?? { kind: 'held', cause: causes.join('; ') };
}

function placeOn(store: Store, settings: SeatSettings, name: string, seat: SeatConfig, wanted: Wanted): Placement {
  const model = wanted.model ?? seat.model;
  const standing = standingOf(store, settings, name, seat, model);
  // A failed proof only bars a seat from the lease. Work that names it has its own provenance judged.
  const rest = standing.rest?.kind === 'proof' ? null : standing.rest;
  const cause = whyUnbounded(settings, seat, model) ?? whyUnfit({ ...standing, rest });
  if (cause) return { kind: 'held', cause: `${name}: ${cause}` };

  const [tokens, { price }] = [wanted.cap ?? USUAL_CAP, standing];
  const cap = { tokens, usd: price && (tokens * Math.max(...Object.values(price))) / 1e6 };
  const [allowance, alone] = [narrow(cap, standing, seat, true), narrow(cap, standing, seat, false)];
  // Others will give back what they do not use, and work that starts on their leavings would run dry for nothing.
  if (allowance.tokens < alone.tokens || (allowance.usd ?? 0) < (alone.usd ?? 0)) return { kind: 'soon' };
  return { kind: 'now', seat, standing, allowance, narrowed: alone.tokens < cap.tokens || alone.usd !== cap.usd };
}
