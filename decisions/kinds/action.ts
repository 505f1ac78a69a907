import { z } from 'zod';
import { Offer } from '../../core/records/action.js';
import type { Card, CardRow } from '../../core/records/card.js';
import type { Ruling } from '../../core/records/ruling.js';
import { clip } from '../../core/text/text.js';
import { capitalize, countInWords, numberInWords, pluralize, someOf } from '../../core/text/words.js';
import { insertActionRun } from '../../store/actions.js';
import type { Store } from '../../store/store.js';
import { cardKind } from '../card-kind.js';
import { ONLY_THE_AUTHOR_GRANTS } from '../cards.js';
import type { EnactResult } from '../rulings.js';

/** One of the author's own actions, offered for items that are closed here and still open in their tracker. */
export const actionCard = cardKind({
  name: 'action',
  topic: 'action',
  payload: z.object({ offers: z.array(Offer) }),
  moves: ['run', 'no'],
  ask(action: string, offers: Offer[], rows: CardRow[]) {
    const [first] = offers;
    const targets = offers.map(({ target }) => target);
    const subjectText =
      offers.length === 1 ? `“${clip(rows[0]?.title ?? '', 100)}”` : `these ${numberInWords(offers.length)} items`;
    return {
      subject: `action/${action}/${first?.item}`,
      origin: 'action',
      payload: { offers },
      question: `Run ${action} for ${subjectText}?`,
      why: `${pluralize(offers.length, 'It is', 'They are')} closed in Steward, and the tracker does not know.`,
      evidence: first ? offerEvidence(first, someOf(targets, 10)) : [],
      options: [
        { name: 'run', does: `run it now${offers.length > 1 ? ', once for each row' : ''}, as you` },
        { name: 'no', does: 'leave the tracker as it is' },
      ],
      recommendation: 'run',
      rows,
      blocks: [],
    };
  },
  undo: { run: { never: 'the action runs at once, outside Steward' }, no: 'restores' },
  rules: (_, { offers }) => ({
    rank: 100,
    standIn: { never: ONLY_THE_AUTHOR_GRANTS },
    grantsAuthority: true,
    hasCheckboxes: true,
    enact: ({ store, ruling, move }) => orderActions(store, move === 'run' ? offers : [], ruling),
  }),
});

/** Only records the runs. The process that took the answer starts them, once its transaction has committed. */
export function orderActions(store: Store, offers: readonly Offer[], { id, except }: Ruling): EnactResult {
  const ticked = offers.filter(({ item }) => !except.includes(item));
  for (const offer of ticked) insertActionRun(store, id, offer);
  const [first] = ticked;
  if (!first) return { did: 'Nothing was run.' };
  return {
    did: `${capitalize(countInWords(ticked.length, 'run'))} of ${first.action} ${pluralize(ticked.length, 'was', 'were')} queued.`,
  };
}

export function offerEvidence({ action, run, undo, effects }: Offer, target: string): Card['evidence'] {
  return [
    [`${capitalize(action)} runs`, run],
    ['Its target', `${target}${effects.length > 0 ? ` (${effects.join(', ')})` : ''}`],
    ['To undo it', undo],
  ];
}
