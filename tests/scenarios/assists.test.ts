import { expect, test } from 'vitest';
import { ASSISTS } from '../../core/records/assist.js';
import { DAY } from '../../core/time/duration.js';
import { revokeRuling } from '../../decisions/add-ruling.js';
import { recordAnswer } from '../../decisions/answer.js';
import { retractCard } from '../../decisions/ask.js';
import { isAssistOn, offerAssists } from '../../decisions/assists.js';
import { rankedCards } from '../../decisions/rank.js';
import { rulesForPrompt } from '../../decisions/rules-for-prompt.js';
import { addItem } from '../../registry/items.js';
import { allCards, openCards } from '../../store/cards.js';
import { beads } from '../support/files.js';
import { provider } from '../support/provider.js';
import { answer, askQuestion } from '../support/rulings.js';
import { openFolderWithSeats } from '../support/seats.js';
import { fakeService } from '../support/servers.js';
import { runNight, runSweep } from '../support/session.js';

const assistsOn = ({ store, config }) => ASSISTS.filter((assist) => isAssistOn(store, config, assist));
const offer = ({ store, config }) => offerAssists(store, config);

async function withSeat(keys = {}, files = {}) {
  const server = await provider();
  return { ...openFolderWithSeats({ main: server.seat() }, { orchestrator: {}, ...keys }, files), server };
}

test('by default only review and diagnose are on, and a sweep offers the rest with what each sends', async () => {
  const session = await withSeat();
  await runSweep(session);
  expect(assistsOn(session)).toEqual(['review', 'diagnose']);
  const sends = expect.stringMatching(/^sends /);
  expect(openCards(session.store)).toMatchObject([
    { recommendation: null, rows: ['classify', 'plan', 'prose'].map((key) => ({ key, note: sends })) },
  ]);
});

test.each([
  ['there is no seat', { seats: {} }],
  ['assist is empty', { orchestrator: { assist: [] } }],
  ['assist lists the defaults', { orchestrator: { assist: ['review', 'diagnose'] } }],
])('nothing is offered when %s', async (_, keys) => {
  const session = await withSeat(keys);
  offer(session);
  expect(allCards(session.store)).toEqual([]);
});

test('a yes turns on the ticked rows until it is revoked, and is not asked again', async () => {
  const session = await withSeat({}, { 'beads.jsonl': beads([{ title: 'Mend the roof' }]) });
  const { store, server } = session;
  offer(session);
  const { ruling } = recordAnswer(store, 'card-1', { choice: 'yes', note: null, except: ['plan'], channel: 'cli' });
  expect(assistsOn(session)).toEqual(['review', 'diagnose', 'classify', 'prose']);
  expect(rulesForPrompt(store, { items: [], text: '' }).rulings).toEqual([]);
  await runNight(session);
  expect(server.requests[0].text).toContain('Mend the roof');

  revokeRuling(store, ruling.id, null);
  offer(session);
  expect(assistsOn(session)).toEqual(['review', 'diagnose']);
  expect(allCards(store).filter(({ subject }) => subject === 'assist')).toHaveLength(1);
});

test.each([
  ['refused', (session) => answer(session, 'card-1', 'no')],
  ['retracted', ({ store }) => retractCard(store, 'card-1')],
])('an offer that was %s turns nothing on, and is not made again', async (_, dismiss) => {
  const session = await withSeat();
  offer(session);
  dismiss(session);
  session.clock.advance(400 * DAY);
  offer(session);
  expect(assistsOn(session)).toEqual(['review', 'diagnose']);
  expect(allCards(session.store)).toHaveLength(1);
});

test('words are not taken for a yes', async () => {
  const session = await withSeat();
  offer(session);
  expect(() => answer(session, 'card-1', 'only the report, please')).toThrow('needs one of its options');
});

test('a list in steward.yaml overrides a yes', async () => {
  const session = await withSeat();
  offer(session);
  answer(session, 'card-1', 'yes');
  session.config.orchestrator.assist = ['plan'];
  expect(assistsOn(session)).toEqual(['plan']);
});

test('a list in steward.yaml withdraws an open offer', async () => {
  const session = await withSeat();
  offer(session);
  session.config.orchestrator.assist = [];
  offer(session);
  expect(allCards(session.store)).toMatchObject([{ state: 'withdrawn' }]);
});

test('an unanswered offer is in one report and no notice, and stays below every other card', async () => {
  const hook = await fakeService();
  const session = await withSeat({ notify: [{ type: 'webhook', url: hook.url }] });
  const first = await runNight(session);
  const [{ question }] = openCards(session.store);
  session.clock.advance(60 * DAY);
  const second = await runNight(session);
  expect(first.report.markdown).toContain(question);
  expect(second.report.markdown).not.toContain(question);
  expect(hook.requests).toHaveLength(2);
  expect(JSON.stringify(hook.requests)).not.toContain(question);

  askQuestion(session, 'Which port?', { item: addItem(session.store, 'Serve it').id });
  expect(rankedCards(session.store).at(-1).question).toBe(question);
});
