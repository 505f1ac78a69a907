import { DateTime } from 'luxon';
import {
  type Budget,
  budgetsFor,
  endpointOf,
  hasLogin,
  priceOf,
  type SeatConfig,
  type SeatSettings,
} from '../../core/config/seats.js';
import { MIN_OUTPUT_TOKENS } from '../../core/records/context-limits.js';
import {
  AGENT_PREAMBLE,
  type BudgetWindow,
  type Figure,
  type Period,
  type SeatUsage,
  sayBudget,
  sayPercent,
} from '../../core/records/seat.js';
import { type Spend, spendOf, worstUsage } from '../../core/records/spend.js';
import { sha256 } from '../../core/text/text.js';
import { someOf } from '../../core/text/words.js';
import { DAY, HOUR, MINUTE } from '../../core/time/duration.js';
import { FIVE_HOURS } from '../../store/charges.js';
import type { Store } from '../../store/store.js';
import { withKeptShares } from './kept-shares.js';
import { type SeatRecord, seatRecordOf } from './seat-record.js';

/** The fewest tokens that an attempt's first call sends: the contract, the tools and a short brief. */
export const SMALLEST_INPUT = 4000;

export function seatConfigHash(seat: SeatConfig): string {
  return sha256(JSON.stringify(seat));
}

export function allSeatUsage(store: Store, settings: SeatSettings): SeatUsage[] {
  return Object.entries(settings.seats).map(([name, seat]) => seatUsageOf(store, settings, name, seat));
}

/** A seat's usage and its band. The band counts only settled spend. Admission takes reservations into account. */
export function seatUsageOf(
  store: Store,
  settings: SeatSettings,
  name: string,
  seat: SeatConfig,
  model = seat.model,
): SeatUsage {
  const { bands } = settings.orchestrator;
  const price = priceOf(settings, model);
  const stopAt = Math.min(bands.act, seat.stopAt ?? 100);
  const onRecord = seatRecordOf(store, settings, name);
  const { figures, stale } = onRecord.figures;
  const reported = figures.filter(({ family }) => family === null || model.toLowerCase().includes(family));
  const windows = [
    ...budgetsFor(seat, model).map((budget) =>
      windowOf(onRecord, budget, store.clock.now(), Math.min(bands.act, budgetShare(seat))),
    ),
    ...reported.map((figure) => reportedWindow(figure, stopAt)),
  ]
    .map((window) => withKeptShares(window, onRecord.expected, price, store.clock.now()))
    .sort((a, b) => b.percent - a.percent);
  const percent = windows[0]?.percent ?? 100;
  const tightest = windows.toSorted((a, b) => a.actsAt - a.percent - (b.actsAt - b.percent))[0];
  const actsAt = tightest ? tightest.actsAt + (percent - tightest.percent) : stopAt;
  const smallest = spendOf(
    [worstUsage(SMALLEST_INPUT + (endpointOf(seat).agent ? AGENT_PREAMBLE : 0), MIN_OUTPUT_TOKENS, price)],
    price,
  );
  const isFull = (window: BudgetWindow): boolean =>
    window.unit === 'percent'
      ? window.percent + (window.kept?.amount ?? 0) >= window.actsAt
      : window.percent >= window.actsAt || leftIn(window, seat) < (smallest[window.unit] ?? 0);
  const full = windows.filter(isFull);

  const unknown = windows.filter(({ isUnknown }) => isUnknown);

  const rest = onRecord.cooldown(seatConfigHash(seat));
  const lacksProviderFigures = hasLogin(seat) && (stale || reported.length === 0);
  let unmeasured: SeatUsage['unmeasured'] = null;
  if (onRecord.isUnreported) unmeasured = 'calls';
  else if (lacksProviderFigures) unmeasured = 'account';

  let spent: string | null = null;
  if (onRecord.fault) spent = `its shared ledger cannot be used. ${onRecord.fault.replace(/\.$/, '')}`;
  else if (full[0]) spent = saySpent(full[0]);
  else if (unknown[0]) spent = `how much of ${sayBudget(unknown[0])} it has used was lost with the store`;
  else if (rest?.kind === 'spent') spent = rest.cause;
  if (reported.some(({ overage }) => overage)) spent = 'its provider has begun to bill for use beyond the plan';
  const resets = [
    ...[...full, ...unknown].flatMap(({ resetsAt }) => resetsAt ?? []),
    ...(rest?.kind === 'spent' ? [rest.until] : []),
  ];

  let band: SeatUsage['band'] = 'ok';
  if (unknown.length > 0 || onRecord.fault) band = 'unknown';
  else if (spent) band = 'act';
  else if (percent >= bands.schedule) band = 'schedule';
  else if (unmeasured) band = 'unmeasured';

  const resetsAt = resets.length > 0 ? Math.max(...resets) : (windows[0]?.resetsAt ?? null);
  return { name, model, price, windows, percent, actsAt, band, resetsAt, unmeasured, rest, spent };
}

/**
 * The percentage of its budgets that a seat may use. On a seat with a login, `stopAt` applies to the provider's figure.
 * Other seats have no such figure, so there `stopAt` applies to the budgets.
 */
function budgetShare(seat: SeatConfig): number {
  return hasLogin(seat) ? 100 : (seat.stopAt ?? 100);
}

function windowOf(
  onRecord: SeatRecord,
  { per, usd, tokens, model: only }: Budget,
  now: number,
  actsAt: number,
): BudgetWindow {
  const unit = usd === undefined ? 'tokens' : 'usd';
  const limit = usd ?? tokens ?? 0;
  const model = only ?? null;
  const { from, resetsAt } = boundsOf(onRecord, per, now);
  const { settled: recorded, reserved } = onRecord.spend(model, unit, from);
  const lacksCharges = from !== null && from <= (onRecord.knownSince ?? Number.NEGATIVE_INFINITY);
  const stated = lacksCharges ? onRecord.stated : null;
  const isUnknown = lacksCharges && stated === null;
  const settled = Math.max(
    recorded,
    stated ? (limit * stated.percent) / 100 + onRecord.spend(model, unit, stated.at).settled : 0,
  );
  const percent = limit === 0 ? 100 : Math.round((1e8 * settled) / limit) / 1e6;
  return { per, unit, model, limit, settled, reserved, percent, isUnknown, actsAt, beganAt: from, resetsAt };
}

function periodOf(spanMs: number): Period {
  if (spanMs < 12 * HOUR) return '5h';
  if (spanMs < 3 * DAY) return 'day';
  return spanMs < 14 * DAY ? 'week' : 'month';
}

function reportedWindow({ spanMs, family, percent, resetsAt }: Figure, actsAt: number): BudgetWindow {
  return {
    per: periodOf(spanMs),
    unit: 'percent',
    model: family,
    limit: 100,
    settled: percent,
    reserved: 0,
    percent,
    isUnknown: false,
    actsAt,
    beganAt: resetsAt - spanMs,
    resetsAt,
  };
}

type Bounds = Readonly<Record<'from' | 'resetsAt', number | null>>;

/** By period and zone. A pass asks for each many times, and Luxon is slow to work one out. */
const latestBounds = new Map<string, { minute: number; bounds: Bounds }>();

/**
 * Days, weeks (from Monday) and months follow the calendar. A five-hour window starts at its first call.
 */
function boundsOf({ fiveHoursBeganAt: from, zone }: SeatRecord, per: Period, at: number): Bounds {
  if (per === '5h') return { from, resetsAt: from === null ? null : from + FIVE_HOURS };
  const key = `${per} ${zone}`;
  const minute = Math.floor(at / MINUTE);
  const latest = latestBounds.get(key);
  if (latest?.minute === minute) return latest.bounds;
  const now = DateTime.fromMillis(at, { zone });
  const bounds = { from: now.startOf(per).toMillis(), resetsAt: now.endOf(per).toMillis() + 1 };
  latestBounds.set(key, { minute, bounds });
  return bounds;
}

/** What a window has left for this workspace, before reservations. */
function leftIn({ limit, settled, kept }: BudgetWindow, seat: SeatConfig): number {
  return (limit * budgetShare(seat)) / 100 - settled - (kept?.amount ?? 0);
}

/** Reduces `wanted` to what every window has room for. `reservations` says whether open reservations count as used. */
export function limitToBudget(wanted: Spend, { windows }: SeatUsage, seat: SeatConfig, reservations: boolean): Spend {
  const left = (unit: BudgetWindow['unit']): number[] =>
    windows.flatMap((window) =>
      window.unit === unit ? Math.max(0, leftIn(window, seat) - (reservations ? window.reserved : 0)) : [],
    );
  return {
    tokens: Math.floor(Math.min(wanted.tokens, ...left('tokens'))),
    usd: wanted.usd === null ? null : Math.min(wanted.usd, ...left('usd')),
  };
}

function saySpent(window: BudgetWindow): string {
  if (window.limit === 0) return `${sayBudget(window)} is 0`;
  if (window.percent >= window.actsAt) return `it has used ${sayPercent(window.percent)} of ${sayBudget(window)}`;
  if (window.kept)
    return `the rest of ${sayBudget(window)} is kept for ${someOf(window.kept.workspaces, 3)}, whose work found it spent`;
  return `too little of ${sayBudget(window)} is left for one call`;
}
