import type { Card } from '../../core/records/card.js';
import { rowId } from '../../core/records/card.js';
import type { Commission } from '../../core/records/commission.js';
import type { Ruling } from '../../core/records/ruling.js';
import { clip } from '../../core/text/text.js';
import { agree, listOf, numeral } from '../../core/text/words.js';
import { addItem } from '../../registry/items.js';
import type { Store } from '../../store/store.js';
import { openCard } from '../cards.js';
import type { Done } from '../rulings.js';

export function followUpSubject(commission: string): string {
  return `follow-ups/${commission}`;
}

/** Offers, as items, the further work that a worker proposed. Call it once its own work has been accepted. */
export function offerFollowUps(store: Store, { id, title }: Commission, followUps: readonly string[]): void {
  if (followUps.length === 0) return;
  const many = followUps.length;
  openCard(store, {
    subject: followUpSubject(id),
    origin: 'worker',
    payload: { kind: 'follow-ups' },
    question: `Add ${many === 1 ? 'this item' : `these ${numeral(many)} items`}, to follow “${clip(title, 100)}”?`,
    why: `The model that did ${id} proposed ${agree(many, 'it', 'them')}, in its own words.`,
    options: [
      { name: 'accept', does: `add ${agree(many, 'it', 'them')} to your items` },
      { name: 'no', does: 'add nothing' },
    ],
    recommendation: 'accept',
    rows: followUps.map((text, index) => ({ item: null, key: `row-${index + 1}`, ref: null, title: text, note: '' })),
    blocks: [],
  });
}

export function enactOnFollowUps(store: Store, { rows }: Card, { move, except }: Ruling): Done {
  const wanted = move === 'accept' ? rows.filter((row) => !except.includes(rowId(row))) : [];
  // As an agent's, so that a tag in a model's words commissions nothing.
  const added = wanted.map(({ title }) => addItem(store, title, null, 'agent').id);
  return { did: added.length > 0 ? `Added ${listOf(added)}.` : 'No item was added.' };
}
