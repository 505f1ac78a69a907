import type { Standing } from '../../core/records/seat.js';
import { deficitOf } from '../../orchestrator/budget/pace.js';
import { standings } from '../../orchestrator/budget/standing.js';
import { getLease } from '../../store/lease.js';
import type { Session } from '../session.js';

export interface SeatDetails extends Standing {
  holdsLease: boolean;
  /** How far the seat's usage is behind an even pace. */
  deficit: ReturnType<typeof deficitOf>;
}

export function list(session: Session): SeatDetails[] {
  const { store, config } = session.read();
  const holder = getLease(store)?.seat;
  return standings(store, config).map((usage) => ({
    ...usage,
    holdsLease: usage.name === holder,
    deficit: deficitOf(usage, store.clock.now()),
  }));
}
