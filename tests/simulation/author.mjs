import { answerCard } from '../../dist/app/usecases/answer-card.js';
import { mergeCommission } from '../../dist/app/usecases/merge.js';
import { publishCommission } from '../../dist/app/usecases/publish-commission.js';
import { revise, undo as undoRevision } from '../../dist/app/usecases/revise.js';
import { undoCard } from '../../dist/app/usecases/undo-card.js';
import { StewardError } from '../../dist/core/errors.js';
import { NO_PROGRESS } from '../../dist/core/progress.js';
import { BY_COMMAND } from '../../dist/core/records/commission.js';
import { cancelCommission } from '../../dist/decisions/work.js';
import { addCommission, termsFor } from '../../dist/orchestrator/dispatch/add-commission.js';
import { attemptsOf } from '../../dist/store/attempts.js';
import { openCards } from '../../dist/store/cards.js';
import { commissionsIn, getCommission } from '../../dist/store/commissions.js';
import { rulingOn } from '../../dist/store/rulings.js';
import { running } from './machine.mjs';

const NEVER = new AbortController().signal;
const KINDS = [
  {},
  {},
  {},
  { seat: 'c' },
  { cap: 9000 },
  { ...BY_COMMAND, run: 'work' },
  { ...BY_COMMAND, run: 'reach', effects: ['network'] },
];

/** The author's actions on a project. Each runs in its own process, as a CLI command would. */
export const AUTHOR = {
  commission(session, { repository }, { random }) {
    const { store } = session.write();
    const earlier = random.chance(0.2) ? random.pick(commissionsIn(store, ['queued'])) : null;
    const about = { title: 'Some work', urgent: random.chance(0.2), after: earlier ? [earlier.id] : [] };
    const terms = termsFor('Make it better.', { kind: repository ? 'git' : 'folder' });
    addCommission(store, about, {
      ...terms,
      cap: 30_000,
      checks: [{ name: 'check', run: 'check' }],
      ...random.pick(KINDS),
    });
  },

  cancel(session, _, { random }) {
    const { store } = session.write();
    const chosen = random.pick(commissionsIn(store, ['queued', 'running', 'waiting']));
    if (chosen) cancelCommission(store, chosen.id, 'the author cancelled it');
  },

  async answer(session, project, { random }) {
    const answer = chooseAnswer(session.write().store, random, project.truth);
    if (answer) await send(session, project, answer);
  },

  /** Takes back one of the last answers, and most often a merge. */
  async undo(session, { truth }, { random }) {
    const merge = truth.answers.findLast(({ card, choice }) => choice === 'merge' && !truth.triedToUndo.has(card));
    const answer = merge && random.chance(0.8) ? merge : random.pick(truth.answers.slice(-3));
    if (!answer) return;
    truth.triedToUndo.add(answer.card);
    // The card may have been answered again since.
    const request = { ruling: rulingOn(session.write().store, answer.card)?.id, process: running().process };
    truth.undoRequests.add(request);
    await undoCard(session, answer.card, NO_PROGRESS, NEVER).catch((error) => {
      if (error instanceof StewardError && error.code === 'refused') truth.undoRequests.delete(request);
      throw error;
    });
  },

  async revise(session, _, { random, count }) {
    const chosen = random.pick(commissionsIn(session.write().store, ['passed', 'unverified', 'failed']));
    if (!chosen) return;
    const isUndo = chosen.carryOver.revisions?.length > 0 && random.chance(0.6);
    const how = random.chance(0.7) ? { note: 'Do it otherwise.', run: null } : { note: null, run: 'work' };
    await (isUndo ? undoRevision(session, chosen.id) : revise(session, chosen.id, how));
    count(isUndo ? 'revision undone' : 'revision ordered');
  },

  /** Orders the merges of all the work that has passed, without waiting for one before the next. */
  async mergeAll(session, project, { count }) {
    const { store } = session.write();
    const passed = commissionsIn(store, ['passed']).filter(({ terms }) => terms.kind === 'change');
    const merges = passed.map(({ id }) => {
      project.truth.approved(id, 'merge', false);
      const card = openCards(store).find(({ payload }) => payload.kind === 'merge' && payload.commission === id);
      if (card) return send(session, project, { card: card.id, choice: 'merge', awaitedBy: {} });
      return mergeCommission(session, id, false, NO_PROGRESS, NEVER);
    });
    const merged = (await Promise.allSettled(merges)).filter(({ status }) => status === 'fulfilled');
    if (merged.length > 1) count('several merged at once');
    await Promise.all(merges);
  },

  /** Merges one change and undoes at once, so that no other work has started from it. */
  async mergeAndUndo(session, project, world) {
    const cards = openCards(session.write().store).filter(
      ({ payload, options }) => payload.kind === 'merge' && options.some(({ name }) => name === 'merge'),
    );
    const card = world.random.pick(cards);
    if (!card) return;
    const { commission } = card.payload;
    project.truth.approved(
      commission,
      'merge',
      getCommission(session.write().store, commission).state === 'unverified',
    );
    await send(session, project, { card: card.id, choice: 'merge', awaitedBy: {} });
    await AUTHOR.undo(session, project, world);
  },

  async publish(session, { truth }, { random }) {
    const chosen = random.pick(commissionsIn(session.write().store, ['passed']));
    if (!chosen) return;
    truth.approved(chosen.id, 'publish', false);
    await publishCommission(session, chosen.id, { force: false, unsigned: false }, NO_PROGRESS, NEVER);
  },
};

async function send(session, { truth }, answer) {
  const note = answer.choice === 'revise' ? 'Do it otherwise.' : null;
  const undosBefore = truth.undosOf(answer.card);
  await answerCard(
    session,
    answer.card,
    { choice: answer.choice, note, except: [], channel: 'cli' },
    NO_PROGRESS,
    NEVER,
  );
  const given = { ...answer, undosBefore };
  truth.answers.push(given);
  if (answer.payload?.kind === 'effect' && answer.choice === 'no' && !truth.isUndone(given))
    truth.grants.answered(answer.card, answer.payload.act, 'no');
}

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
  // Record a grant before the answer is sent, because the author's process may die just after the answer is stored.
  if (payload.kind === 'effect' && choice !== 'no') truth.grants.answered(id, payload.act, choice);
  if (payload.kind === 'merge' && ['merge', 'publish'].includes(choice))
    truth.approved(payload.commission, choice, getCommission(store, payload.commission).state === 'unverified');
  const waiting = commissionsIn(store, ['waiting']).filter((one) => isFreeText && blocks.includes(one.id));
  return {
    card: id,
    payload,
    choice,
    awaitedBy: Object.fromEntries(waiting.map((one) => [one.id, attemptsOf(store, one.id).length])),
  };
}
