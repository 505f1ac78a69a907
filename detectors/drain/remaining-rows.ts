import type { Card } from '../../core/records/card.js';
import type { Ruling } from '../../core/records/ruling.js';
import { openCard } from '../../decisions/cards.js';
import { findingsCard, rowsStillToDecide } from '../../decisions/kinds/findings.js';
import { setFindingState } from '../../store/findings.js';
import type { Store } from '../../store/store.js';
import { withConsequences } from '../../store/watch-rows.js';
import { GROUPS } from './groups.js';

/** Puts the rows that an answer left out on a card of their own, in the answered card's place. Returns its id. */
export function askAboutRemainingRows(store: Store, card: Card, ruling: Ruling): string | null {
  const payload = findingsCard.payloadOf(card);
  const group = payload && GROUPS.get(payload.group);
  if (!payload || !group) return null;
  const rows = rowsStillToDecide(store, card, ruling);
  if (rows.length === 0) return null;
  const { terms, briefs } = payload;
  // Undoing the answer takes these rows back to the first card.
  return withConsequences(store, ruling.id, () => {
    const id = openCard(store, findingsCard.ask(group, `findings/left-out/${ruling.id}`, rows, { terms, briefs }));
    for (const { finding } of rows) if (finding) setFindingState(store, finding, 'carded', id);
    return id;
  });
}
