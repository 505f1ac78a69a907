import type { SeatUsage } from '../../core/records/seat.js';
import { paceDeficitOf } from '../../orchestrator/budget/pace.js';
import { allSeatUsage } from '../../orchestrator/budget/usage.js';
import { getLease } from '../../store/lease.js';
import type { Session } from '../session.js';

export interface SeatDetails extends SeatUsage {
  holdsLease: boolean;
  /** How far the seat's usage is behind an even pace. */
  deficit: ReturnType<typeof paceDeficitOf>;
}

export function list(session: Session): SeatDetails[] {
  const { store, config } = session.read();
  const holder = getLease(store)?.seat;
  return allSeatUsage(store, config).map((usage) => ({
    ...usage,
    holdsLease: usage.name === holder,
    deficit: paceDeficitOf(usage, store.clock.now()),
  }));
}
