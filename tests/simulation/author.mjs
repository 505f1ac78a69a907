import { answerCard } from '../../dist/app/usecases/answer-card.js';
import { NO_PROGRESS } from '../../dist/core/progress.js';
import { BY_COMMAND } from '../../dist/core/records/commission.js';
import { cancelCommission } from '../../dist/decisions/work.js';
import { addCommission, termsFor } from '../../dist/orchestrator/dispatch/add-commission.js';
import { attemptsOf } from '../../dist/store/attempts.js';
import { openCards } from '../../dist/store/cards.js';
import { commissionsIn } from '../../dist/store/commissions.js';

const DEFAULT_TERMS = {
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

/** The author's actions. Each runs in its own process, as a CLI command would. */
export const AUTHOR = {
  commission({ store }, { random }) {
    const earlier = random.chance(0.2) ? random.pick(commissionsIn(store, ['queued'])) : null;
    const about = { title: 'Some work', urgent: random.chance(0.2), after: earlier ? [earlier.id] : [] };
    addCommission(store, about, { ...DEFAULT_TERMS, ...random.pick(KINDS) });
  },

  cancel({ store }, { random }) {
    const chosen = random.pick(commissionsIn(store, ['queued', 'running', 'waiting']));
    if (chosen) cancelCommission(store, chosen.id, 'the author cancelled it');
  },

  async answer(session, { random, truth }) {
    const answer = chooseAnswer(session.store, random, truth);
    if (!answer) return;
    const given = { choice: answer.choice, note: null, except: [], channel: 'cli' };
    await answerCard({ amend: () => session }, answer.card, given, NO_PROGRESS, new AbortController().signal);
    truth.answers.push(answer);
  },
};

/**
 * Picks an answer to a random open card. For a free-text answer, `awaitedBy` maps each waiting commission to its
 * number of attempts so far.
 */
export function chooseAnswer(store, random, truth) {
  const card = random.pick(openCards(store));
  if (!card) return null;
  const { id, payload, options, blocks } = card;
  const isFreeText = payload.kind === 'question' && random.chance(0.7);
  const choice = isFreeText ? `Take the way of ${id}.` : random.pick(options).name;
  // Record the grant before the answer is sent, because the author's process may die just after the answer is stored.
  if (payload.kind === 'effect' && choice !== 'no') truth.granted(payload.act.job ?? payload.act.commission, choice);
  const waiting = commissionsIn(store, ['waiting']).filter((one) => isFreeText && blocks.includes(one.id));
  return {
    card: id,
    payload,
    choice,
    awaitedBy: Object.fromEntries(waiting.map((one) => [one.id, attemptsOf(store, one.id).length])),
  };
}
