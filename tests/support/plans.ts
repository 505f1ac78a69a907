import { afterItemChange } from '../../app/usecases/after-item-change.js';
import { answerCard } from '../../app/usecases/answer-card.js';
import { planItem } from '../../app/usecases/plan-item.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { planProgress } from '../../decisions/plans/progress.js';
import { addItem } from '../../registry/items.js';
import { openCards } from '../../store/cards.js';
import { callTool, provider } from './provider.js';
import { openWithSeats } from './seats.js';
import { runNight } from './session.js';

export const step = (title, after = [], fields = {}) => ({
  title,
  detail: `How to ${title}.`,
  after,
  provedBy: `A test of ${title}.`,
  untestable: false,
  ...fields,
});

export const TWO_STEPS = [step('parse'), step('print', [1])];

export const planReply = (steps = TWO_STEPS, fields = {}) =>
  callTool('finish', { outcome: 'done', report: 'Split by layer.', steps, ...fields });

/** One reply that writes the files and finishes. */
export const workReply = (files, account = {}) => ({
  calls: [
    ...Object.entries(files).map(([path, text]) => ['edit', { path, new: text }]),
    ['finish', { outcome: 'done', report: 'Done.', ...account }],
  ],
});

/** A workspace with a scripted seat. Its check is always green, so its work need only break nothing. */
export async function planWorkspace({ keys = {}, files = {}, open = openWithSeats } = {}) {
  const server = await provider([]);
  const settings = { checks: { test: 'true' }, autopilot: { proof: 'no-regression' }, ...keys };
  const session = open({ main: server.seat() }, settings, files);
  const { store } = session;
  const cards = (kind) => openCards(store).filter(({ payload }) => payload.kind === kind);
  return {
    ...session,
    server,
    cards,
    night(...replies) {
      server.script.push(...replies);
      return runNight(session);
    },
    async answer(card, choice, note = null) {
      const answer = { choice, note, except: [], channel: 'cli' };
      return (await answerCard(session, card.id, answer, NO_PROGRESS, new AbortController().signal)).said;
    },
    statuses(item = 'item-1') {
      afterItemChange(session);
      return planProgress(store, item).steps.map(({ status }) => status);
    },
  };
}

/** item-1, with a plan that waits on its card. */
export async function proposed(reply = planReply(), { options = {}, ...workspace } = {}) {
  const session = await planWorkspace(workspace);
  addItem(session.store, 'Add export');
  await planItem(session, 'item-1', options);
  const { report } = await session.night(reply);
  return { session, report, card: session.cards('plan')[0] };
}

/** item-1, with its steps in line. The first is item-2 and commission-2. */
export async function accepted(...args) {
  const { session, card } = await proposed(...args);
  await session.answer(card, 'accept');
  return session;
}
