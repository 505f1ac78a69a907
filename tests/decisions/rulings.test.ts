import { expect, test } from 'vitest';
import { DAY } from '../../core/time/duration.js';
import { revokeRuling } from '../../decisions/add-ruling.js';
import { retractCard } from '../../decisions/ask.js';
import { rankedCards } from '../../decisions/rank.js';
import { relatedRulings } from '../../decisions/related.js';
import { isUnderMandate } from '../../decisions/stand-in.js';
import { admitCommission } from '../../orchestrator/dispatch/admit.js';
import { addItem } from '../../registry/items.js';
import { getCard, openCards } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { getRuling, listRulings, rulingsInForce } from '../../store/rulings.js';
import { addAuthorRuling, answer, askQuestion } from '../support/rulings.js';
import { commission, events, open } from '../support/session.js';

function withItems() {
  const session = open();
  for (const title of ['Cache', 'Search']) addItem(session.store, title);
  return session;
}

test('questions with the same subject or words share one card with a count, and its answer applies to all of them', () => {
  const session = withItems();
  askQuestion(session, 'Which store for the cache?', { item: 'item-1', topic: 'store' });
  askQuestion(session, 'Redis or memcached?', { item: 'item-1', topic: 'store' });
  askQuestion(session, '  which STORE for the cache');
  expect(openCards(session.store)).toMatchObject([{ count: 3, evidence: [['Also asked as', 'Redis or memcached?']] }]);
  answer(session, 'card-1', 'Redis');
  expect(askQuestion(session, 'Redis or memcached?').ruling.choice).toBe('Redis');
});

test.each([
  ['May it read the ledger?', 'May it write the ledger?'],
  ['Keep x > 5?', 'Keep x < 5?'],
  ['Port it to C++?', 'Port it to C#?'],
])('%j does not answer %j', (first, second) => {
  const session = open();
  answer(session, askQuestion(session, first).card, 'yes');
  expect(askQuestion(session, second)).toEqual({ card: 'card-2' });
});

test('a question that cites its ruling is asked, and its answer supersedes that ruling', () => {
  const session = open();
  answer(session, askQuestion(session, 'Which port?').card, '80');
  const { card } = askQuestion(session, 'Which port?', { reopens: { ruling: 'ruling-1', because: 'It is taken' } });
  expect(askQuestion(session, 'Which port?').ruling.choice).toBe('80');
  answer(session, card, '8080');
  expect(listRulings(session.store)).toMatchObject([
    { end: { how: 'superseded', note: 'ruling-2' } },
    { supersedes: 'ruling-1', end: null },
  ]);
  expect(askQuestion(session, 'Which port?').ruling.choice).toBe('8080');
});

test('a ruling answers the questions of the ruling that it supersedes, and a revoked ruling answers none', () => {
  const session = open();
  answer(session, askQuestion(session, 'Which port?').card, '80');
  addAuthorRuling(session, 'Use 8080', { supersedes: 'ruling-1' });
  expect(askQuestion(session, 'Which port?').ruling.text).toBe('Use 8080');
  revokeRuling(session.store, 'ruling-2', null);
  expect(askQuestion(session, 'Which port?')).toEqual({ card: 'card-2' });
});

test('a ruling on an open card’s subject answers that card, and every ruling gets an enactment event', () => {
  const session = withItems();
  askQuestion(session, 'Which store?', { item: 'item-1', topic: 'store' });
  expect(addAuthorRuling(session, 'Always Redis', { item: 'item-1', topic: 'store' }).card).toBe('card-1');
  expect(addAuthorRuling(session, 'No tabs').id).toBe('ruling-2');
  expect(addAuthorRuling(session, 'No tabs').id).toBe('ruling-2');
  expect(openCards(session.store)).toEqual([]);
  expect(events(session, 'ruling.enacted').map(({ ruling }) => ruling)).toEqual(['ruling-1', 'ruling-2']);
});

test('related rulings are found by any form of a word, and a search operator stays text', () => {
  const session = open();
  for (const text of ['We stop supporting Node 18', 'Invoices are rounded half up']) addAuthorRuling(session, text);
  const related = (question) =>
    relatedRulings(session.store, getCard(session.store, askQuestion(session, question).card)).map(({ id }) => id);
  expect(related('Should support for old Node versions be dropped?')).toEqual(['ruling-1']);
  expect(related('Which colour "NEAR( AND * OR text:?')).toEqual([]);
});

test('cards that block work rank first, and a card rises in rank as it waits', () => {
  const session = withItems();
  const { store, clock } = session;
  askQuestion(session, 'An idle question?');
  askQuestion(session, 'A pressing one?', { item: addItem(store, 'Urgent', 0).id });
  const block = () =>
    admitCommission(store, getCommission(store, commission(session, 'true', { effects: ['network'] })));
  block();
  expect(rankedCards(store).map(({ id }) => id)).toEqual(['card-3', 'card-2', 'card-1']);
  clock.advance(20 * DAY);
  block();
  expect(rankedCards(store).at(-1).id).toBe('card-4');
});

test('retracting a card cancels the work that waited on it, and an answered card cannot be retracted', () => {
  const session = open();
  const id = commission(session, 'true', { effects: ['network'] });
  admitCommission(session.store, getCommission(session.store, id));
  expect(retractCard(session.store, 'card-1')).toMatchObject({ card: { state: 'retracted' }, cancelled: [id] });
  expect(() => answer(session, 'card-1', 'once')).toThrow('was retracted');
  answer(session, askQuestion(session, 'Well?').card, 'yes');
  expect(() => retractCard(session.store, 'card-2')).toThrow('steward ruling revoke ruling-1');
});

test('a yes applies to one item, but any other choice answers the same question about any item', () => {
  const session = withItems();
  for (const [question, choice] of [
    ['May I drop the table?', 'yes'],
    ['Which database?', 'Postgres'],
  ])
    answer(session, askQuestion(session, question, { item: 'item-1' }).card, choice);
  const again = (question, item) => Object.keys(askQuestion(session, question, { item }))[0];
  expect(again('May I drop the table?', 'item-1')).toBe('ruling');
  expect(again('May I drop the table?', null)).toBe('ruling');
  expect(again('Which database?', 'item-2')).toBe('ruling');
  answer(session, askQuestion(session, 'May I drop the table?', { item: 'item-2' }).card, 'yes');
  expect(rulingsInForce(session.store)).toHaveLength(3);
});

test('citing a ruling that does not answer the question leaves that ruling in force', () => {
  const session = open();
  addAuthorRuling(session, 'No console', { probe: { forbid: { pattern: 'console', globs: ['**'] }, check: null } });
  answer(
    session,
    askQuestion(session, 'May I, just here?', { reopens: { ruling: 'ruling-1', because: 'It is a script' } }).card,
    'no',
  );
  expect(getRuling(session.store, 'ruling-1').end).toBeNull();
});

test('a card with a custom topic is covered by a mandate for questions, but not by a mandate for a built-in topic of that name', () => {
  const session = open();
  const [cache, backlog] = ['cache', 'backlog'].map((topic) =>
    getCard(session.store, askQuestion(session, topic, { topic }).card),
  );
  const coveredBy = (topic) => [cache, backlog].map((card) => isUnderMandate({ topics: [topic] }, card));
  expect(['question', 'cache', 'backlog'].map(coveredBy)).toEqual([
    [true, true],
    [true, false],
    [false, false],
  ]);
});
