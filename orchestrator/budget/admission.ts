import { type SeatConfig, type SeatSettings, seatNamed, whyUnbounded } from '../../core/config/seats.js';
import { DEFAULT_CAP, type Terms } from '../../core/records/commission.js';
import { type SeatUsage, whyUnavailable } from '../../core/records/seat.js';
import type { Spend } from '../../core/records/spend.js';
import { isHandingOff } from '../../store/handoffs.js';
import { getLease } from '../../store/lease.js';
import type { Store } from '../../store/store.js';
import { isProved, whyIneligible } from '../handoff/successor.js';
import { limitToBudget, seatUsageOf } from './usage.js';

export interface Admitted {
  kind: 'now';
  seat: SeatConfig;
  usage: SeatUsage;
  /** The work's own cap, or else the seat's. */
  cap: number;
  allowance: Spend;
  narrowed: boolean;
}

/**
 * `soon`: the work waits for a proof, a handoff or other work's reservations. `held`: the work waits for a budget
 * reset, or for the author.
 */
export type Placement = Admitted | { kind: 'soon' } | { kind: 'held'; cause: string };

type SeatRequest = Pick<Terms, 'seat' | 'model' | 'cap'>;

/** The seats that work is tied to, by name or by model. Null if the work runs on whichever seat holds the lease. */
export function seatsFor(settings: SeatSettings, { seat, model }: SeatRequest): [string, SeatConfig][] | null {
  const all = Object.entries(settings.seats);
  if (seat !== null) return all.filter(([name]) => name === seat);
  const serving = all.filter(([, candidate]) => candidate.model === model);
  if (serving.length > 0) return serving;
  return all.some(([, candidate]) => whyIneligible(settings, candidate) === null) ? null : all;
}

/** The highest cap that work could get, on any seat that it could go to. */
export function highestCapFor(settings: SeatSettings, wanted: SeatRequest): number {
  const seats = seatsFor(settings, wanted) ?? Object.entries(settings.seats);
  return wanted.cap ?? Math.max(0, ...seats.map(([, seat]) => seat.cap ?? DEFAULT_CAP));
}

/** The seat that work would get on its next attempt. Of the seats that it could go to, the lease's is tried first. */
export function nextSeatFor(store: Store, settings: SeatSettings, wanted: SeatRequest): string | null {
  const seats =
    seatsFor(settings, wanted) ??
    Object.entries(settings.seats).filter(([, seat]) => whyIneligible(settings, seat) === null);
  const leaseSeat = getLease(store)?.seat;
  const [name = null] = seats.find(([candidate]) => candidate === leaseSeat) ?? seats[0] ?? [];
  return name;
}

/** The cap that work would get on its next attempt. */
export function nextCapFor(store: Store, settings: SeatSettings, wanted: SeatRequest): number {
  return wanted.cap ?? seatNamed(settings, nextSeatFor(store, settings, wanted))?.cap ?? DEFAULT_CAP;
}

/** Why no seat could ever take this work with the current configuration. */
export function whyNoSeat(settings: SeatSettings, wanted: SeatRequest): string | null {
  if (Object.keys(settings.seats).length === 0)
    return 'a brief needs a seat, and there is none under "seats" in steward.yaml';
  const seats = seatsFor(settings, wanted) ?? Object.entries(settings.seats);
  const faults = seats.map(([name, seat]) => [name, whyUnbounded(settings, seat, wanted.model ?? seat.model)]);
  if (seats.length === 0) return `there is no seat named "${wanted.seat}"`;
  return faults.every(([, fault]) => fault) ? `the seat ${faults[0]?.join(' ')}` : null;
}

/** Where a brief may run, and with what allowance. The caller must reserve the allowance in the same transaction. */
export function placeWork(store: Store, settings: SeatSettings, wanted: SeatRequest): Placement {
  if (isHandingOff(store)) return { kind: 'soon' };
  const lease = getLease(store);
  const tied = seatsFor(settings, wanted);
  if (tied) {
    const leaseFirst = [
      ...tied.filter(([name]) => name === lease?.seat),
      ...tied.filter(([name]) => name !== lease?.seat),
    ];
    return bestPlacement(leaseFirst.map(([name, seat]) => placeOn(store, settings, name, seat, wanted)));
  }
  const eligible = Object.entries(settings.seats).filter(([, seat]) => whyIneligible(settings, seat) === null);
  const causes = eligible.map(([name, seat]) => [name, whyUnavailable(seatUsageOf(store, settings, name, seat))]);
  if (causes.every(([, cause]) => cause))
    return { kind: 'held', cause: causes.map((cause) => cause.join(': ')).join('; ') };

  const seat = seatNamed(settings, lease?.seat ?? null);
  const isLeaseSeatReady =
    seat && isProved(lease, seat) && causes.some(([name, cause]) => name === lease?.seat && !cause);
  return isLeaseSeatReady && lease?.seat ? placeOn(store, settings, lease.seat, seat, wanted) : { kind: 'soon' };
}

export function bestPlacement(placements: Placement[]): Placement {
  const causes = placements.flatMap((placement) => (placement.kind === 'held' ? placement.cause : []));
  const [usable] = ['now', 'soon'].flatMap((wanted) => placements.filter(({ kind }) => kind === wanted));
  return usable ?? { kind: 'held', cause: causes.join('; ') };
}

function placeOn(store: Store, settings: SeatSettings, name: string, seat: SeatConfig, wanted: SeatRequest): Placement {
  const model = wanted.model ?? seat.model;
  const usage = seatUsageOf(store, settings, name, seat, model);
  // A failed proof only stops a seat from holding the lease. Work that names the seat gets its own provenance check.
  const rest = usage.rest?.kind === 'proof' ? null : usage.rest;
  const cause = whyUnbounded(settings, seat, model) ?? whyUnavailable({ ...usage, rest });
  if (cause) return { kind: 'held', cause: `${name}: ${cause}` };

  const tokens = wanted.cap ?? seat.cap ?? DEFAULT_CAP;
  const { price } = usage;
  const cap = { tokens, usd: price && (tokens * Math.max(...Object.values(price))) / 1e6 };
  const allowance = limitToBudget(cap, usage, seat, true);
  const withoutReservations = limitToBudget(cap, usage, seat, false);
  // Other attempts give back what they do not use. Work that started on the remainder now would run out needlessly.
  if (allowance.tokens < withoutReservations.tokens || (allowance.usd ?? 0) < (withoutReservations.usd ?? 0))
    return { kind: 'soon' };
  const narrowed = withoutReservations.tokens < cap.tokens || withoutReservations.usd !== cap.usd;
  return { kind: 'now', seat, usage, cap: tokens, allowance, narrowed };
}
