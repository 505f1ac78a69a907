import { type Commission, capOf } from '../../core/records/commission.js';
import { nextCapFor } from '../../orchestrator/budget/admission.js';
import type { Session } from '../session.js';

/** The cap of a brief's last attempt or, while it is in line or has had none, of its next. Null for a command. */
export function commissionCap(session: Session, { terms, state }: Commission): number | null {
  const lastCap = capOf(terms);
  if (terms.brief === null || (state !== 'queued' && lastCap !== null)) return lastCap;
  const { store, config } = session.read();
  return nextCapFor(store, config, terms);
}
