import { answerCard } from '../../app/usecases/answer-card.js';
import { getStatus } from '../../app/usecases/status.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { followPullRequests } from '../../orchestrator/forge/follow/follow.js';
import { openCards } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { pullRequestOf } from '../../store/pull-requests.js';
import { editReply, finishReply } from './proof.js';
import { provider } from './provider.js';
import { openWithSeats } from './seats.js';
import { brief, commission, runNight } from './session.js';

/** A night's fix, published on a forge. A model makes it unless there is a command to `run`. */
export async function publishedFix(rig, { run = null } = {}) {
  const model = run ? null : await provider([editReply({ answer: '42\n' }), finishReply()]);
  const session = openWithSeats(model ? { main: model.seat() } : {});
  const { store } = session;
  const hosted = await rig.host(session.root);
  session.config.forge = hosted.settings;
  const terms = { kind: 'change', title: 'Fix the answer', checks: ['test'] };
  const id = run ? commission(session, run, terms) : brief(session, 'Make the answer 42', terms);
  await runNight(session);

  const cards = () => openCards(store).filter(({ origin }) => origin !== 'drain');
  const tap = (choice, note = null, card = cards()[0]) => {
    const answer = { choice, note, except: [], channel: 'cli' };
    return answerCard(session, card.id, answer, NO_PROGRESS, new AbortController().signal);
  };
  await tap('publish');
  const pull = () => pullRequestOf(store, id);
  return {
    session,
    hosted,
    model,
    id,
    number: pull().number,
    pull,
    cards,
    tap,
    follow: () => followPullRequests(session, NO_PROGRESS),
    night: async () => (await runNight(session)).report.markdown,
    status: () => getStatus(session).pullRequests[0],
    work: () => getCommission(store, id),
    item: () => getItem(store, getCommission(store, id).item),
  };
}

/** The first turn of the last request that the model got. */
export function lastBrief({ requests }) {
  const [{ content }] = requests.at(-1).body.messages;
  return typeof content === 'string' ? content : content.map(({ text }) => text).join('\n');
}

export function withoutUntrusted(text) {
  return text.replace(/<(untrusted-\w+) .*?<\/\1>/gs, '');
}
