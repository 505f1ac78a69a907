import type { Config } from '../../core/config/schema.js';
import type { Commission } from '../../core/records/commission.js';
import { isDiagnosisOrTrial } from '../../core/records/commission.js';
import { BYTES_PER_TOKEN, contextLimitsOf, MIN_OUTPUT_TOKENS } from '../../core/records/context-limits.js';
import { formatNumber, listOf } from '../../core/text/words.js';
import { openCard } from '../../decisions/cards.js';
import { briefTooLarge, workCard } from '../../decisions/kinds/work.js';
import { cancelCommission } from '../../decisions/work.js';
import { setCommissionState, setTerms } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import type { Admitted } from '../budget/admission.js';
import { SMALLEST_INPUT } from '../budget/usage.js';
import { requiredBytesOf } from './assignment.js';

/**
 * The bytes left for optional rulings, after the required parts of the prompt. Those parts are never cut. If they do
 * not fit in the cap or the context window, the work is not started: a card shows the numbers, and this returns null.
 */
export function spareBytesOrHold(
  store: Store,
  config: Config,
  commission: Commission,
  { seat, usage, cap }: Admitted,
): number | null {
  const { id } = commission;
  // The card that offers to double the cap, and its answer, need to know which cap applied.
  const terms = commission.terms.cap === null ? { ...commission.terms, seatCap: cap } : commission.terms;
  setTerms(store, id, terms);
  const required = requiredBytesOf(store, config, commission);
  const room = contextLimitsOf(seat.contextWindow, seat.maxOutput);
  const bytes = required.brief + required.rules + required.history;
  const windowRoom = room.carried - SMALLEST_INPUT * BYTES_PER_TOKEN;
  // The meter has to count each byte as a token. If a cap is too small for any work at all, the gate reports that.
  const capRoom = cap - SMALLEST_INPUT - MIN_OUTPUT_TOKENS;
  if (bytes <= windowRoom && (bytes <= capRoom || capRoom <= 0))
    return Math.max(0, Math.min(room.rulings, windowRoom - bytes, capRoom - bytes, cap / 8));

  const parts = [
    `${formatNumber(required.brief)} for the brief and its item`,
    ...(required.rules > 0
      ? [`${formatNumber(required.rules)} for the constitution and the rulings that bind it`]
      : []),
    ...(required.history > 0 ? [`${formatNumber(required.history)} from earlier attempts`] : []),
  ];
  const exceedsWindow = bytes > windowRoom;
  const limit = exceedsWindow
    ? `the ${formatNumber(seat.contextWindow)}-token context window of the seat ${usage.name} has room for ${formatNumber(windowRoom)}`
    : `its cap of ${formatNumber(cap)} tokens has room for ${formatNumber(capRoom)}`;
  const cause = `it must carry ${formatNumber(bytes)} bytes (${listOf(parts)}), and ${limit}`;
  if (isDiagnosisOrTrial(commission)) {
    cancelCommission(store, id, cause);
    return null;
  }
  setCommissionState(store, id, 'waiting');
  openCard(
    store,
    workCard.ask(store, briefTooLarge({ ...commission, terms }, exceedsWindow ? 'window' : 'cap', cause), [commission]),
  );
  return null;
}
