import { PENDING_STATES } from '../../core/records/commission.js';
import type { Handoff } from '../../core/records/handoff.js';
import { oneLine } from '../../core/text.js';
import { figure, sentence } from '../../core/words.js';
import { getCard, openCards } from '../../store/cards.js';
import { commissionsIn } from '../../store/commissions.js';
import { listRulings } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';

const MOST_LISTED = 50;

/** What the next generation is told. It is made from records, so that a seat that has run dry can still hand over. */
export function briefingFor(
  store: Store,
  generation: number,
  { from, successor, reason, why, inFlight }: Handoff,
): string {
  const holder = (seat: string | null): string => (seat === null ? 'a caretaker' : `the seat ${seat}`);
  const list = (heading: string, lines: readonly string[]): string => {
    const withheld = lines.length > MOST_LISTED ? [`and ${figure(lines.length - MOST_LISTED)} more`] : [];
    const shown = [...lines.slice(0, MOST_LISTED), ...withheld].map((line) => `\n- ${oneLine(line)}`);
    return `${heading}:${shown.join('') || ' none.'}`;
  };
  const rulings = listRulings(store)
    .reverse()
    .map(
      ({ id, card, choice, note }) =>
        `${id}, by the author: ${getCard(store, card).question} ${choice}${note ? ` (${note})` : ''}`,
    );
  return [
    `Generation ${generation} hands the lease from ${holder(from)} to ${holder(successor)}. ${sentence(reason)}`,
    why,
    list('In flight', inFlight),
    list(
      'Open work',
      commissionsIn(store, PENDING_STATES).map(({ id, state, title }) => `${id} (${state}): ${title}`),
    ),
    list(
      'Waiting for the author',
      openCards(store).map(({ id, question }) => `${id}: ${question}`),
    ),
    list('Rulings, the newest first', rulings),
  ].join('\n\n');
}
