import type { SeatSettings } from '../../core/config/seats.js';
import { type Spend, totalOf } from '../../core/records/spend.js';
import { isAssistOn } from '../../decisions/assists.js';
import type { Store } from '../../store/store.js';
import { DIAGNOSIS_CAP } from '../night/diagnosis.js';
import { reviewCapFor } from './review.js';
import { limitToBudget, seatUsageOf } from './usage.js';

/**
 * The most that a night could spend on briefs with these caps, if each is rerun once and repaired once, and is reviewed
 * before and after a further repair. It is limited to what the seats have left now.
 */
export function maxNightSpend(store: Store, settings: SeatSettings, caps: readonly number[], mayFail: boolean): Spend {
  const isReviewed = isAssistOn(store, settings, 'review');
  const mostFor = (cap: number): number => (isReviewed ? 4 * cap + 2 * reviewCapFor(cap) : 3 * cap);
  const mayDiagnose = (mayFail || caps.length > 0) && isAssistOn(store, settings, 'diagnose');
  const diagnosis = DIAGNOSIS_CAP + (isReviewed ? reviewCapFor(DIAGNOSIS_CAP) : 0);
  const tokens = caps.reduce((sum, cap) => sum + mostFor(cap), mayDiagnose ? diagnosis : 0);
  const perSeat = Object.entries(settings.seats).flatMap(([name, seat]) => {
    const usage = seatUsageOf(store, settings, name, seat);
    const rate = usage.price && Math.max(...Object.values(usage.price)) / 1e6;
    const room = limitToBudget({ tokens, usd: rate === null ? null : tokens * rate }, usage, seat, false);
    if (usage.spent) return [];
    const usd = rate === null ? null : Math.min(room.usd ?? 0, room.tokens * rate);
    return { ...room, usd, rate: rate ?? 0 };
  });
  const total = totalOf(perSeat);
  const highestRate = Math.max(0, ...perSeat.map(({ rate }) => rate));
  return {
    tokens: Math.min(tokens, total.tokens),
    usd: total.usd === null ? null : Math.min(total.usd, tokens * highestRate),
  };
}
