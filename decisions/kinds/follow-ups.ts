import { z } from 'zod';
import { rowId } from '../../core/records/card.js';
import type { Commission } from '../../core/records/commission.js';
import { clip } from '../../core/text/text.js';
import { listOf, numberInWords, pluralize } from '../../core/text/words.js';
import { addItem } from '../../registry/items.js';
import type { Store } from '../../store/store.js';
import { cardKind } from '../card-kind.js';
import { openCard } from '../cards.js';
import { neverStands } from '../words-on-work.js';

export function followUpSubject(commission: string): string {
  return `follow-ups/${commission}`;
}

/** Further items that a worker proposed. */
export const followUpsCard = cardKind({
  name: 'follow-ups',
  topic: 'backlog',
  payload: z.object({}),
  moves: ['accept', 'no'],
  ask({ id, title }: Commission, followUps: readonly string[]) {
    const total = followUps.length;
    return {
      subject: followUpSubject(id),
      origin: 'worker',
      payload: {},
      question: `Add ${total === 1 ? 'this item' : `these ${numberInWords(total)} items`}, to follow “${clip(title, 100)}”?`,
      why: `The model that did ${id} proposed ${pluralize(total, 'it', 'them')}, in its own words.`,
      options: [
        { name: 'accept', does: `add ${pluralize(total, 'it', 'them')} to your items` },
        { name: 'no', does: 'add nothing' },
      ],
      recommendation: 'accept',
      rows: followUps.map((text, index) => ({ item: null, key: `row-${index + 1}`, ref: null, title: text, note: '' })),
      blocks: [],
    };
  },
  undo: { accept: 'restores', no: 'restores' },
  rules: ({ rows }) => ({
    rank: 110,
    standIn: { never: 'only you can add an item' },
    hasCheckboxes: true,
    recommendedBy: 'The model',
    rulingFor: neverStands,
    enact({ store, ruling, move }) {
      const wanted = move === 'accept' ? rows.filter((row) => !ruling.except.includes(rowId(row))) : [];
      // The items are marked as added by an agent, so that a tag in a model's text cannot commission work.
      const added = wanted.map(({ title }) => addItem(store, title, null, 'agent').id);
      return { did: added.length > 0 ? `Added ${listOf(added)}.` : 'No item was added.' };
    },
  }),
});

/** Call it once the worker's own work has been accepted. */
export function offerFollowUps(store: Store, commission: Commission, followUps: readonly string[]): void {
  if (followUps.length > 0) openCard(store, followUpsCard.ask(commission, followUps));
}
