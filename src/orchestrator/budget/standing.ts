import { DateTime } from 'luxon';
import { type Budget, budgetsFor, priceOf, type SeatConfig, type SeatSettings } from '../../core/config/seats.js';
import { type BudgetWindow, type Period, type Standing, sayPercent } from '../../core/records/seat.js';
import { type Spend, spendOf, worstUsage } from '../../core/records/spend.js';
import { sha256 } from '../../core/text.js';
import { LEAST_OUTPUT } from '../../models/meter.js';
import { isUnreported, reservedOn, SPELL, settledSince, spellOf } from '../../store/charges.js';
import { restOf } from '../../store/rests.js';
import type { Store } from '../../store/store.js';

/** The contract, the tools and a short brief: the least that an attempt's first call sends. */
export const SMALLEST_INPUT = 4000;

const ADJECTIVES: Record<Period, string> = { '5h': 'five-hour', day: 'daily', week: 'weekly', month: 'monthly' };

export function settingsOf(seat: SeatConfig): string {
  return sha256(JSON.stringify(seat));
}

export function standings(store: Store, settings: SeatSettings): Standing[] {
  return Object.entries(settings.seats).map(([name, seat]) => standingOf(store, settings, name, seat));
}

/** Bands read settled spend only. Reservations are admission's business. */
export function standingOf(
  store: Store,
  settings: SeatSettings,
  name: string,
  seat: SeatConfig,
  model = seat.model,
): Standing {
  const { bands } = settings.orchestrator;
  const price = priceOf(settings, model);
  const actsAt = Math.min(bands.act, seat.stopAt ?? 100);
  const windows = budgetsFor(seat, model)
    .map((budget) => windowOf(store, name, budget, settings.timezone))
    .sort((a, b) => b.percent - a.percent);
  const percent = windows[0]?.percent ?? 100;
  const smallest = spendOf([worstUsage(SMALLEST_INPUT, LEAST_OUTPUT, price)], price);
  const full = windows.filter(
    (window) => window.percent >= actsAt || roomIn(window, seat) < (smallest[window.unit] ?? 0),
  );

  const rest = restOf(store, name, settingsOf(seat));
  const unmeasured = isUnreported(store, name);
  const spent = full[0] ? saySpent(full[0], actsAt) : rest?.kind === 'spent' ? rest.cause : null;
  const resets = [...full.flatMap(({ resetsAt }) => resetsAt ?? []), ...(rest?.kind === 'spent' ? [rest.until] : [])];
  const band = spent ? 'act' : percent >= bands.schedule ? 'schedule' : unmeasured ? 'unmeasured' : 'ok';
  const resetsAt = resets.length > 0 ? Math.max(...resets) : (windows[0]?.resetsAt ?? null);
  return { name, model, price, windows, percent, actsAt, band, resetsAt, unmeasured, rest, spent };
}

function windowOf(store: Store, seat: string, { per, usd, tokens, model: only }: Budget, zone: string): BudgetWindow {
  const [unit, limit, model] = [usd === undefined ? 'tokens' : 'usd', usd ?? tokens ?? 0, only ?? null] as const;
  const { from, resetsAt } = boundsOf(store, seat, per, zone);
  const settled = from === null ? 0 : settledSince(store, seat, model, from)[unit];
  const percent = limit === 0 ? 100 : Math.round((1e8 * settled) / limit) / 1e6;
  return { per, unit, model, limit, settled, reserved: reservedOn(store, seat, model)[unit], percent, resetsAt };
}

/** Days, weeks from Monday and months follow the workspace's calendar. Five hours run from their first call. */
function boundsOf(store: Store, seat: string, per: Period, zone: string): Record<'from' | 'resetsAt', number | null> {
  if (per === '5h') {
    const from = spellOf(store, seat);
    return { from, resetsAt: from === null ? null : from + SPELL };
  }
  const now = DateTime.fromMillis(store.clock.now(), { zone });
  return { from: now.startOf(per).toMillis(), resetsAt: now.endOf(per).toMillis() + 1 };
}

/** What a window has left, before reservations. */
function roomIn({ limit, settled }: BudgetWindow, { stopAt = 100 }: SeatConfig): number {
  return (limit * stopAt) / 100 - settled;
}

/** As much of `wanted` as every window has room for: with the open reservations counted, or as if there were none. */
export function narrow(wanted: Spend, { windows }: Standing, seat: SeatConfig, reservations: boolean): Spend {
  const left = (unit: BudgetWindow['unit']): number[] =>
    windows.flatMap((window) =>
      window.unit === unit ? Math.max(0, roomIn(window, seat) - (reservations ? window.reserved : 0)) : [],
    );
  return {
    tokens: Math.floor(Math.min(wanted.tokens, ...left('tokens'))),
    usd: wanted.usd === null ? null : Math.min(wanted.usd, ...left('usd')),
  };
}

export function sayBudget({ per, model }: BudgetWindow): string {
  return `its ${ADJECTIVES[per]} budget${model ? ` for ${model}` : ''}`;
}

function saySpent(window: BudgetWindow, actsAt: number): string {
  if (window.limit === 0) return `${sayBudget(window)} is 0`;
  if (window.percent >= actsAt) return `it has used ${sayPercent(window.percent)} of ${sayBudget(window)}`;
  return `too little of ${sayBudget(window)} is left for one call`;
}
