import { PENDING_STATES } from '../../core/records/commission.js';
import type { Handoff } from '../../core/records/handoff.js';
import { sayRuling } from '../../core/records/ruling.js';
import { oneLine } from '../../core/text/text.js';
import { asSentence, formatNumber } from '../../core/text/words.js';
import { rankedCards } from '../../decisions/rank.js';
import { commissionsIn } from '../../store/commissions.js';
import { rulingsInForce } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';

const MOST_LISTED = 50;

/**
 * The briefing for the next generation. It is built from records, so that a seat with no budget left can still hand
 * over.
 */
export function briefingFor(
  store: Store,
  generation: number,
  { from, successor, reason, why, inFlight }: Handoff,
): string {
  const holder = (seat: string | null): string => (seat === null ? 'a caretaker' : `the seat ${seat}`);
  const list = (heading: string, lines: readonly string[]): string => {
    const withheld = lines.length > MOST_LISTED ? [`and ${formatNumber(lines.length - MOST_LISTED)} more`] : [];
    const shown = [...lines.slice(0, MOST_LISTED), ...withheld].map((line) => `\n- ${oneLine(line)}`);
    return `${heading}:${shown.join('') || ' none.'}`;
  };
  // Unlike the other lists, the rulings are never cut.
  const rulings = rulingsInForce(store).map((ruling) => `\n- ${sayRuling(ruling)}`);
  return [
    `Generation ${generation} hands the lease from ${holder(from)} to ${holder(successor)}. ${asSentence(reason)}`,
    why,
    list('In flight', inFlight),
    list(
      'Open work',
      commissionsIn(store, PENDING_STATES).map(({ id, state, title }) => `${id} (${state}): ${title}`),
    ),
    list(
      'Waiting for the author',
      rankedCards(store).map(({ id, question }) => `${id}: ${question}`),
    ),
    `Rulings in force:${rulings.join('') || ' none.'}`,
  ].join('\n\n');
}
