import { answerCard } from '../../dist/app/usecases/answer-card.js';
import { NO_PROGRESS } from '../../dist/core/progress.js';
import { BY_COMMAND } from '../../dist/core/records/commission.js';
import { cancelCommission } from '../../dist/decisions/work.js';
import { addCommission, termsFor } from '../../dist/orchestrator/dispatch/add-commission.js';
import { attemptsOf } from '../../dist/store/attempts.js';
import { openCards } from '../../dist/store/cards.js';
import { commissionsIn } from '../../dist/store/commissions.js';

const USUAL = {
  ...termsFor('Write a note.', { kind: 'folder' }),
  cap: 30_000,
  checks: [{ name: 'check', run: 'check' }],
};
const KINDS = [
  {},
  {},
  {},
  { seat: 'c' },
  { cap: 9000 },
  { ...BY_COMMAND, run: 'work' },
  { ...BY_COMMAND, run: 'reach', effects: ['network'] },
];

/** What the author does, each time from a process of its own, as the CLI would. */
export const AUTHOR = {
  commission({ store }, { dice }) {
    const earlier = dice.chance(0.2) ? dice.pick(commissionsIn(store, ['queued'])) : null;
    const about = { title: 'Some work', urgent: dice.chance(0.2), after: earlier ? [earlier.id] : [] };
    addCommission(store, about, { ...USUAL, ...dice.pick(KINDS) });
  },

  cancel({ store }, { dice }) {
    const chosen = dice.pick(commissionsIn(store, ['queued', 'running', 'waiting']));
    if (chosen) cancelCommission(store, chosen.id, 'the author cancelled it');
  },

  async answer(session, { dice, truth }) {
    const answer = chooseAnswer(session.store, dice, truth);
    if (!answer) return;
    const given = { choice: answer.choice, note: null, except: [], channel: 'cli' };
    await answerCard({ amend: () => session }, answer.card, given, NO_PROGRESS, new AbortController().signal);
    truth.answers.push(answer);
  },
};

/** An answer to some open card, with how many attempts each commission that waits for its words has had. */
export function chooseAnswer(store, dice, truth) {
  const card = dice.pick(openCards(store));
  if (!card) return null;
  const { id, payload, options, blocks } = card;
  const inWords = payload.kind === 'question' && dice.chance(0.7);
  const choice = inWords ? `Take the way of ${id}.` : dice.pick(options).name;
  // Before it is sent, since it may be on record although the author's process dies before it can say so.
  if (payload.kind === 'effect' && choice !== 'no') truth.granted(payload.act.job ?? payload.act.commission, choice);
  const waiting = commissionsIn(store, ['waiting']).filter((one) => inWords && blocks.includes(one.id));
  return {
    card: id,
    payload,
    choice,
    awaitedBy: Object.fromEntries(waiting.map((one) => [one.id, attemptsOf(store, one.id).length])),
  };
}
