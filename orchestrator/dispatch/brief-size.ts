import type { Commission } from '../../core/records/commission.js';
import { isAside } from '../../core/records/commission.js';
import { BYTES_A_TOKEN, roomIn } from '../../core/records/room.js';
import { figure, listOf } from '../../core/text/words.js';
import { openCard } from '../../decisions/cards.js';
import { briefTooLarge, workCard } from '../../decisions/kinds/work.js';
import { cancelCommission } from '../../decisions/work.js';
import { LEAST_OUTPUT } from '../../models/meter.js';
import { setCommissionState } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import type { Admitted } from '../budget/admission.js';
import { SMALLEST_INPUT } from '../budget/standing.js';
import { burdenOf } from './assignment.js';

/**
 * The bytes that are left for further rulings, once what must be carried is in. That travels whole or not at all, so work
 * whose cap or context window cannot hold it is not begun: it gets a card with the numbers, and this gives null.
 */
export function roomLeft(store: Store, commission: Commission, { seat, standing }: Admitted): number | null {
  const { id, terms } = commission;
  const burden = burdenOf(store, commission);
  const room = roomIn(seat.contextWindow);
  const cap = terms.cap ?? 0;
  const bytes = burden.brief + burden.law + burden.history;
  const inWindow = room.carried - SMALLEST_INPUT * BYTES_A_TOKEN;
  // The meter must take a byte for a token. A cap that is too small for any work at all is the gate's to report.
  const inCap = cap - SMALLEST_INPUT - LEAST_OUTPUT;
  if (bytes <= inWindow && (bytes <= inCap || inCap <= 0))
    return Math.max(0, Math.min(room.rulings, inWindow - bytes, inCap - bytes, cap / 8));

  const parts = [
    `${figure(burden.brief)} for the brief and its item`,
    ...(burden.law > 0 ? [`${figure(burden.law)} for the constitution and the rulings that bind it`] : []),
    ...(burden.history > 0 ? [`${figure(burden.history)} from earlier attempts`] : []),
  ];
  const isWindow = bytes > inWindow;
  const limit = isWindow
    ? `the ${figure(seat.contextWindow)}-token context window of the seat ${standing.name} has room for ${figure(inWindow)}`
    : `its cap of ${figure(cap)} tokens has room for ${figure(inCap)}`;
  const cause = `it must carry ${figure(bytes)} bytes (${listOf(parts)}), and ${limit}`;
  if (isAside(commission)) {
    cancelCommission(store, id, cause);
    return null;
  }
  setCommissionState(store, id, 'waiting');
  openCard(store, workCard.ask(store, briefTooLarge(commission, isWindow ? 'window' : 'cap', cause), [commission]));
  return null;
}
