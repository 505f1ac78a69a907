import { describe, expect, test } from 'vitest';
import { webApp } from '../../app/web/app.js';
import { DAY } from '../../core/time/duration.js';
import { revokeRuling } from '../../decisions/add-ruling.js';
import { relatedRulings } from '../../decisions/related.js';
import { pinRuling } from '../../decisions/rulings.js';
import { vetoAnswer } from '../../decisions/veto.js';
import { cancelCommission } from '../../decisions/work.js';
import { allCards, getCard, openCards } from '../../store/cards.js';
import { openFindings } from '../../store/findings.js';
import { countItems, getItem } from '../../store/items.js';
import { getLease } from '../../store/lease.js';
import { grantMandate, revokeMandate } from '../../store/mandates.js';
import { getReport, latestNightReport } from '../../store/reports.js';
import { listRulings } from '../../store/rulings.js';
import { beads, repository, write } from '../support/files.js';
import { callTool, provider } from '../support/provider.js';
import { addAuthorRuling, answer, askQuestion, ratifyClauses } from '../support/rulings.js';
import { openWithSeats } from '../support/seats.js';
import { brief, commission, events, open, outcomeOf, runNight, runTick } from '../support/session.js';

const QUESTION = { question: 'Which database should the cache use?', options: ['Postgres', 'SQLite'] };
const standInAnswer = (choice) => callTool('answer', { choice, reason: 'It is easy to undo' });
const systemOf = ({ body }) => body.system[0].text;
const giveMandate = ({ store, clock }, ...topics) => grantMandate(store, topics, clock.now() + 5 * DAY);
const cardsLeftToAuthor = (session) => events(session, 'stand-in.left').map(({ card, cause }) => `${card}: ${cause}`);

test('a worker’s question reaches a card, the answer starts its next attempt, and the next night it is answered from the ruling', async () => {
  const server = await provider([callTool('ask', QUESTION), {}, callTool('ask', QUESTION)]);
  const session = openWithSeats({ main: server.seat() });
  const first = brief(session);
  await runNight(session);
  expect(openCards(session.store)).toMatchObject([
    { question: QUESTION.question, recommendation: 'Postgres', blocks: [first] },
  ]);
  answer(session, 'card-1', 'sqlite', 'it is one file');
  await runNight(session);
  expect(JSON.stringify(server.requests[1].body.messages)).toContain('The answer: SQLite\\nit is one file');

  session.clock.advance(DAY);
  const second = brief(session, 'Other work');
  const { report } = await runNight(session);
  expect([first, second].map((id) => outcomeOf(session, id).state)).toEqual(['passed', 'passed']);
  expect(allCards(session.store)).toHaveLength(1);
  expect(session.attempts(second)).toHaveLength(1);
  expect(JSON.stringify(server.requests[3].body.messages.at(-1))).toMatch(/ruling-1.*SQLite/);
  expect(report.markdown).toContain('One question was answered from an earlier ruling');
});

test('only rulings in force and ratified clauses go into the system prompt and the briefing, word for word', async () => {
  const server = await provider();
  const session = openWithSeats({ a: server.seat(), b: server.seat() });
  const text = 'Never touch `legacy/`.\n  Not even  "tidying" <it>.';
  addAuthorRuling(session, text);
  revokeRuling(session.store, addAuthorRuling(session, 'Use tabs').id, null);
  ratifyClauses(session, '\n## Be brief\n\nShort reports, please.\n');
  write(session.root, { 'constitution.md': '## Be brief\n\nLong reports.\n' });
  await runTick(session);
  session.spend('a', 960_000);
  brief(session);
  await runNight(session);
  const system = systemOf(server.requests[0]);
  for (const prompt of [system, getLease(session.store).briefing]) {
    expect(prompt).toContain(`ruling-1 (stated by the author): ${text}`);
    expect(prompt).not.toContain('Use tabs');
  }
  expect(system).toContain('Short reports, please.');
  expect(system).not.toContain('Long reports');
});

test('pinned rulings that do not fit in a cap are not cut: the author is asked, with the sizes', async () => {
  const server = await provider();
  const session = openWithSeats({ main: server.seat() });
  pinRuling(session.store, addAuthorRuling(session, 'x'.repeat(8000)).id, true);
  const id = brief(session, 'Write', { cap: 10_000 });
  await runNight(session);
  expect(server.requests).toEqual([]);
  expect(openCards(session.store)).toMatchObject([
    { origin: 'budget', why: expect.stringMatching(/8,\d{3} bytes .* cap of 10,000 tokens/) },
  ]);
  answer(session, 'card-1', 'double');
  await runNight(session);
  expect(outcomeOf(session, id).state).toBe('passed');
});

test('work that adds what a ruling forbids fails its gate, and what was there before does not count', async () => {
  const session = open(repository({ 'a.js': 'var old\n' }));
  addAuthorRuling(session, 'No var', { probe: { forbid: { pattern: '^var ', globs: ['*.js'] }, check: null } });
  const ids = ['echo "var x" >> a.js', 'echo "let x" >> a.js; echo "var x" > a.md'].map((run) =>
    commission(session, run, { checks: ['true'] }),
  );
  await runNight(session);
  expect(ids.map((id) => outcomeOf(session, id).reasons)).toEqual([['ruling-broken'], []]);
});

test('a question ruled on three days ago is not asked again, and a reworded question shows the ruling and is left to the author', async () => {
  const server = await provider([standInAnswer('yes'), standInAnswer('yes')]);
  const session = openWithSeats(
    { main: server.seat() },
    {},
    { 'TODO.md': '- [ ] Decide on Node 18: waiting on the author\n- [ ] Tidy the build\n' },
  );
  const { store, clock } = session;
  await runNight(session);
  answer(
    session,
    askQuestion(session, 'Should we drop support for Node 18?', { item: 'item-1', topic: 'node' }).card,
    'No, keep it until June',
  );
  clock.advance(3 * DAY);
  giveMandate(session, 'node', 'question');

  expect(askQuestion(session, 'Can Node 18 go now?', { item: 'item-1', topic: 'node' }).ruling.id).toBe('ruling-1');
  const { card } = askQuestion(session, 'Is it fine to stop supporting old Node versions?');
  askQuestion(session, 'Anything else?', { item: 'item-1' });
  await runNight(session);
  expect(relatedRulings(store, getCard(store, card))).toMatchObject([{ id: 'ruling-1' }]);
  expect(cardsLeftToAuthor(session)).toEqual([
    'card-2: ruling-1 may bear on it',
    'card-3: you have ruled on its item, in ruling-1',
  ]);
  expect(server.requests).toEqual([]);
  expect(getReport(store, latestNightReport(store).id).markdown).toMatch(/Related, ruling-1.*keep it until June/);
  expect(openFindings(store).find(({ item }) => item === 'item-1').class).toBe('stalled');
});

describe('the stand-in', () => {
  const WORK = [
    callTool('ask', QUESTION),
    standInAnswer('SQLite'),
    callTool('edit', { path: 'answer', new: '42\n' }),
    {},
  ];

  test('answers in the night, is charged and is marked in the report, and a veto undoes the work that followed', async () => {
    const server = await provider([...WORK]);
    const session = openWithSeats({ main: server.seat() });
    const { store } = session;
    giveMandate(session, '*');
    const id = brief(session, 'Fix it', { kind: 'change', checks: ['test'] });
    const next = commission(session, 'echo built', { kind: 'document', after: [id] });
    await runNight(session);
    expect([id, next].map((each) => outcomeOf(session, each).state)).toEqual(['passed', 'passed']);
    expect(cardsLeftToAuthor(session)).toEqual(['card-2: only you can grant an effect, an action or a merge']);
    expect(events(session, 'spend.settled').filter(({ purpose }) => purpose.startsWith('stand-in'))).toMatchObject([
      { tokens: 110 },
    ]);
    expect(systemOf(server.requests[2])).toContain('stated by the stand-in');
    expect(getReport(store, latestNightReport(store).id).markdown).toMatch(
      /Answered by the stand-in: Which database.*steward card veto card-1/s,
    );

    expect(() => answer(session, 'card-1', 'Postgres')).toThrow('steward card veto card-1');
    const app = webApp(session, { token: 'dummy', feedToken: 'other' }, new AbortController().signal);
    const headers = { Authorization: 'Bearer dummy' };
    expect(await (await app.request('/cards', { headers })).text()).toContain('action="/cards/card-1/veto"');
    await app.request('/cards/card-1/veto', { method: 'POST', headers, body: new FormData() });
    await runNight(session);
    expect([id, next].map((each) => outcomeOf(session, each).state)).toEqual(['waiting', 'queued']);
    expect(openCards(store).map((card) => card.id)).toEqual(['card-1']);
    expect(getItem(store, 'item-2').state).toBe('open');

    answer(session, 'card-1', 'Postgres');
    await runNight(session);
    expect(session.attempts(id)[2].order).toMatchObject({
      carried: null,
      assignment: { answers: [{ answer: 'Postgres' }] },
    });
    expect(server.requests[4].text).not.toContain('SQLite');
    expect(() => vetoAnswer(store, 'card-1', null)).toThrow('your own');
  });

  test.each([
    ['with no mandate', () => {}],
    ['outside its scope', (session) => giveMandate(session, 'backlog')],
    ['after its end', (session) => giveMandate(session, '*') && session.clock.advance(5 * DAY)],
    ['once revoked', (session) => giveMandate(session, '*') && revokeMandate(session.store)],
  ])('makes no call %s', async (_, arrange) => {
    const server = await provider([standInAnswer('yes')]);
    const session = openWithSeats({ main: server.seat() });
    askQuestion(session, 'Well?');
    arrange(session);
    await runNight(session);
    expect(server.requests).toEqual([]);
    expect(listRulings(session.store)).toEqual([]);
  });

  test.each([
    ['replies in prose', () => ({ text: 'park' })],
    ['chooses to drop', () => standInAnswer('drop')],
    ['is served by another model', () => ({ ...standInAnswer('park'), model: 'small-1' })],
    ['loses its mandate while it thinks', ({ store }) => revokeMandate(store) && standInAnswer('park')],
  ])('answers nothing when it %s', async (_, reply) => {
    const server = await provider([() => reply(session)]);
    const session = openWithSeats({ main: server.seat() }, {}, { 'beads.jsonl': beads([{}]) });
    giveMandate(session, '*');
    await runNight(session);
    expect(server.requests).toHaveLength(1);
    expect(listRulings(session.store)).toEqual([]);
    expect(getItem(session.store, 'item-1').state).toBe('open');
  });

  test('does not run again what the author cancelled', async () => {
    const server = await provider([standInAnswer('retry')]);
    const session = openWithSeats({ main: server.seat() });
    const first = commission(session, 'true');
    commission(session, 'true', { after: [first] });
    cancelCommission(session.store, first, 'you cancelled it');
    giveMandate(session, '*');
    await runNight(session);
    expect(outcomeOf(session, first).state).toBe('cancelled');
    expect(server.requests).toEqual([]);
  });

  test('may park, and after a veto the items are open and are left to the author', async () => {
    const server = await provider([standInAnswer('park'), standInAnswer('park')]);
    const session = openWithSeats({ main: server.seat() }, {}, { 'beads.jsonl': beads([{}, {}]) });
    giveMandate(session, 'backlog');
    await runNight(session);
    expect(countItems(session.store).parked).toBe(2);
    vetoAnswer(session.store, 'card-1', null);
    await runNight(session);
    expect(countItems(session.store).open).toBe(2);
    expect(openCards(session.store)).toHaveLength(1);
    expect(server.requests).toHaveLength(1);
  });
});
