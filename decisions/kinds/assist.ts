import { z } from 'zod';
import type { Assist } from '../../core/records/assist.js';
import type { Ruling } from '../../core/records/ruling.js';
import { listOf } from '../../core/text/words.js';
import { CONFIG_FILE } from '../../core/workspace.js';
import { cardKind } from '../card-kind.js';

export const ASSIST_SUBJECT = 'assist';

const OFFERED: readonly { assist: Assist; title: string; sends: string }[] = [
  {
    assist: 'classify',
    title: 'Sort quiet and closed items by what they need',
    sends: 'sends their titles, text, labels and latest notes and commits, tagged or not',
  },
  {
    assist: 'plan',
    title: 'Propose stalled items for a night’s work',
    sends: 'sends the titles and text of stalled items, tagged or not, and your rulings about them',
  },
  {
    assist: 'prose',
    title: 'Order and group the report’s summary',
    sends: 'sends that summary and what changed, which name items, jobs and files, and quote rulings',
  },
];

/** What an answer to the card turns on. */
export function assistsGrantedBy({ move, except }: Ruling): Assist[] {
  return move === 'yes' ? OFFERED.map(({ assist }) => assist).filter((assist) => !except.includes(assist)) : [];
}

/** The offer of help that sends a provider more than the work that it was given. */
export const assistCard = cardKind({
  name: 'assist',
  topic: 'assist',
  payload: z.object({}),
  moves: ['yes', 'no'],
  ask: () => ({
    subject: ASSIST_SUBJECT,
    origin: 'offer',
    payload: {},
    question: 'Would you like a model’s help with your backlog and reports too?',
    why: 'This is optional, and asked once. So far a provider gets only the work that you give it. Each of these sends more, from private notes too, to whichever seat holds the lease.',
    options: [
      { name: 'yes', does: 'turn on the ticked rows, until you revoke that' },
      { name: 'no', does: 'leave them off, and do not ask again' },
    ],
    recommendation: null,
    rows: OFFERED.map(({ assist, title, sends }) => ({ item: null, key: assist, ref: null, title, note: sends })),
    blocks: [],
  }),
  undo: { yes: 'restores', no: 'restores' },
  rules: () => ({
    rank: 0,
    standIn: { never: 'only you can say what is sent to a provider' },
    grantsAuthority: true,
    hasCheckboxes: true,
    isOptional: true,
    rulingFor: (move) => ({ stands: move === 'yes' }),
    enact({ ruling }) {
      const granted = assistsGrantedBy(ruling);
      if (granted.length === 0)
        return { did: `They stay off. To turn one on later, list it under orchestrator.assist in ${CONFIG_FILE}.` };
      return {
        did: `Turned on ${listOf(granted)}, unless ${CONFIG_FILE} sets orchestrator.assist. "steward ruling revoke ${ruling.id}" takes that back.`,
      };
    },
  }),
});
