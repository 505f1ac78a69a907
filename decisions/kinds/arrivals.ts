import { z } from 'zod';
import { rowId } from '../../core/records/card.js';
import { digestOf } from '../../core/records/sync-entry.js';
import { numberInWords, pluralize } from '../../core/text/words.js';
import { cardKind } from '../card-kind.js';
import { describeArrival } from '../sync/describe.js';
import type { Arrival } from '../sync/plan.js';

export const FROM_THE_REMOTE = 'Anyone who can push to the remote could have written';

/** Rulings and revocations from other clones. A yes is for the very arrivals that the card shows. */
export const arrivalsCard = cardKind({
  name: 'arrivals',
  topic: 'sync',
  payload: z.object({ keys: z.array(z.string()) }),
  moves: ['accept', 'no'],
  ask(arrivals: readonly Arrival[], grants: boolean) {
    const keys = arrivals.map(({ key }) => key);
    const total = keys.length;
    const these = total === 1 ? 'this change' : `these ${numberInWords(total)} changes`;
    const them = pluralize(total, 'it', 'them');
    return {
      subject: `sync/arrivals/${digestOf(keys)}`,
      origin: 'cli',
      payload: { keys },
      question: `Accept ${these} to ${grants ? 'what Steward may do or run' : 'your rulings'}, from another clone?`,
      why: `${FROM_THE_REMOTE} ${them}, so accept only what you know to be yours. Nothing changes here until you do.`,
      options: [
        { name: 'accept', does: `put ${them} into effect here` },
        { name: 'no', does: `go on without ${them} in this clone, and do not ask again` },
      ],
      recommendation: null,
      rows: arrivals.map((arrival, n) => ({ item: null, key: `row-${n + 1}`, ref: null, ...describeArrival(arrival) })),
      blocks: [],
    };
  },
  undo: {
    accept: { never: 'your other clones count on what you accept. You can revoke each ruling afterwards' },
    no: 'restores',
  },
  rules: ({ rows }, { keys }) => ({
    rank: 160,
    standIn: { never: 'only you can accept what comes from the remote' },
    grantsAuthority: true,
    hasCheckboxes: true,
    enact({ ruling, move, work }) {
      const ticked = rows.map((row) => move === 'accept' && !ruling.except.includes(rowId(row)));
      return work.answerArrivals(new Map(keys.map((key, n) => [key, ticked[n] === true])));
    },
  }),
});
