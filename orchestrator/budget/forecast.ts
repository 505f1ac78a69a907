import type { SeatSettings } from '../../core/config/seats.js';
import { type Spend, totalOf } from '../../core/records/spend.js';
import type { Store } from '../../store/store.js';
import { DIAGNOSIS_CAP } from '../night/diagnosis.js';
import { narrow, standingOf } from './standing.js';

/** The most that a night could spend on briefs with these caps, each rerun and repaired once, within what the seats have left now. */
export function mostSpend(store: Store, settings: SeatSettings, caps: readonly number[], mayFail: boolean): Spend {
  const diagnosis =
    (mayFail || caps.length > 0) && settings.orchestrator.assist.includes('diagnose') ? DIAGNOSIS_CAP : 0;
  const tokens = caps.reduce((sum, cap) => sum + 3 * cap, diagnosis);
  const each = Object.entries(settings.seats).flatMap(([name, seat]) => {
    const standing = standingOf(store, settings, name, seat);
    const rate = standing.price && Math.max(...Object.values(standing.price)) / 1e6;
    const room = narrow({ tokens, usd: rate === null ? null : tokens * rate }, standing, seat, false);
    return standing.spent
      ? []
      : { ...room, usd: rate === null ? null : Math.min(room.usd ?? 0, room.tokens * rate), rate: rate ?? 0 };
  });
  const all = totalOf(each);
  const dearest = Math.max(0, ...each.map(({ rate }) => rate));
  return { tokens: Math.min(tokens, all.tokens), usd: all.usd === null ? null : Math.min(all.usd, tokens * dearest) };
}
