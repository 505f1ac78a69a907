import type { Generation, Lease } from '../../core/records/generation.js';
import type { Handoff } from '../../core/records/handoff.js';
import type { LeaseState } from '../../orchestrator/runtime/lease.js';
import { leaseState } from '../../orchestrator/runtime/lease.js';
import { pendingHandoff } from '../../store/handoffs.js';
import { getLease, listGenerations } from '../../store/lease.js';
import type { Session } from '../session.js';

export const NEVER_TAKEN = 'The lease has never been taken. A night, a sweep or "steward up" takes it.';

export interface LeaseDetails extends Lease {
  state: LeaseState;
  /** The handoff that is scheduled or under way. */
  handoff: Handoff | null;
}

/** The current or last generation. Null if the lease has never been taken. */
export function show(session: Session): LeaseDetails | null {
  const { store } = session.read();
  const last = getLease(store);
  return last && { ...last, state: leaseState(last, store.clock.real()), handoff: pendingHandoff(store) };
}

/** The oldest first. */
export function history(session: Session): Generation[] {
  return listGenerations(session.read().store);
}
