import { describe, expect, test } from 'vitest';
import { afterItemChange } from '../../app/usecases/after-item-change.js';
import { openCard } from '../../decisions/cards.js';
import { workCard, workerLost } from '../../decisions/kinds/work.js';
import { rankedCards } from '../../decisions/rank.js';
import { whyLeftToAuthor } from '../../decisions/stand-in.js';
import { moveItem } from '../../registry/items.js';
import { openCards } from '../../store/cards.js';
import { getCommission, setCommissionState } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { rulingsInForce } from '../../store/rulings.js';
import { phoneBrowser, serve } from '../support/browser.js';
import { work } from '../support/git-work.js';
import { loopbackProvider } from '../support/provider.js';
import { tap } from '../support/publishing.js';
import { openFolderWithSeats, openWithSeats } from '../support/seats.js';
import { brief, commission, runNight } from '../support/session.js';

const REMARK = 'Use the other parser for this';
const FAILS = 'echo 43 > answer; echo no parser >&2; exit 2';
const workCards = ({ store }) => openCards(store).filter(({ payload }) => payload.kind !== 'assist');
const stateOf = ({ store }, id) => getCommission(store, id).state;
const oneSeat = async () => ({ main: (await loopbackProvider()).seat() });

function stopped(session, id) {
  const { store } = session;
  setCommissionState(store, id, 'waiting');
  const lost = getCommission(store, id);
  openCard(store, workCard.ask(store, workerLost(lost, 2), [lost]));
  return id;
}
const failed = async (session) => (await work(session, FAILS)).id;
const unverified = async (session) => (await work(session, 'echo 43 > answer', { checks: [] })).id;
const stoppedBrief = (session) => stopped(session, brief(session));
const stoppedCommand = (session) => stopped(session, commission(session, 'true'));
async function failedDependency(session) {
  const id = commission(session, FAILS);
  commission(session, 'true', { after: [id] });
  await runNight(session);
  return id;
}

describe('on a phone', () => {
  const openPage = phoneBrowser();

  test.each([
    ['by itself', failed],
    ['with work that depends on it', failedDependency],
  ])('a command that fails %s gets one card, with the cause, the diff and a way on', async (_, arrange) => {
    const session = openWithSeats({});
    const id = await arrange(session);
    const [card, ...others] = workCards(session);
    expect(others).toEqual([]);
    const page = await openPage(await serve(session), `/cards/${card.id}`);

    expect(await page.locator(`#${card.id}`).innerText()).toMatch(/exited with status 2.*no parser/s);
    expect(await page.locator('.lines .added').innerText()).toContain('43');
    await page.locator('button[value=retry]').tap();
    await expect.poll(() => stateOf(session, id)).toBe('queued');
  });

  test.each([
    ['a failed command', failed, oneSeat, 'revisions'],
    ['a failed command, with no seat', failed, () => ({}), 'answers'],
    ['an unverified change', unverified, oneSeat, 'revisions'],
    ['a failed dependency', failedDependency, oneSeat, 'revisions'],
    ['a model’s work that has stopped', stoppedBrief, oneSeat, 'answers'],
    ['a command that has stopped', stoppedCommand, () => ({}), 'answers'],
  ])('a remark on the card of %s sends it back, and is no ruling for other work', async (_, arrange, seats, keptIn) => {
    const session = openWithSeats(await seats());
    const id = await arrange(session);
    const [card] = workCards(session);
    const page = await openPage(await serve(session), `/cards/${card.id}`);

    await page.locator(`#${card.id} summary`).tap();
    await page.locator(`#${card.id} textarea`).fill(REMARK);
    await page.locator(`#${card.id} details button`).tap();

    await expect.poll(() => stateOf(session, id)).toBe('queued');
    expect(JSON.stringify(getCommission(session.store, id).carryOver[keptIn])).toContain(REMARK);
    expect(rulingsInForce(session.store)).toEqual([]);
    expect(workCards(session)).toEqual([]);
  });
});

test.each(['Do not run this again', 'leave it'])('“%s” does not run a command, and the card stays', async (words) => {
  const session = openFolderWithSeats({});
  const id = stoppedCommand(session);

  expect(await tap(session, 'card-1', words)).toMatchObject({ exit: 2, said: expect.stringContaining('still open') });
  expect(stateOf(session, id)).toBe('waiting');
});

test('failures rank behind a merge, are left to the author, and go when they are dropped or their item is', async () => {
  const session = openWithSeats({});
  const { store } = session;
  const first = commission(session, 'false');
  const second = commission(session, 'false');
  commission(session, 'echo 42 > answer', { checks: ['test'] });
  await runNight(session);
  const cards = rankedCards(store);
  expect(cards.map(({ payload }) => payload.kind)).toEqual(['merge', 'verdict', 'verdict']);
  expect(whyLeftToAuthor(store, cards[1])).toContain('would end the same way');

  await tap(session, cards.find(({ blocks }) => blocks.includes(first)).id, 'drop');
  expect(stateOf(session, first)).toBe('cancelled');
  expect(getItem(store, getCommission(store, first).item).state).toBe('dropped');

  moveItem(store, getItem(store, getCommission(store, second).item), 'done', 'ruling');
  afterItemChange(session);
  expect(workCards(session)).toEqual([expect.objectContaining({ id: cards[0].id })]);
});
