import { expect, test } from 'vitest';
import { DAY } from '../../core/time/duration.js';
import { recordAnswer } from '../../decisions/answer.js';
import { noteItem, resolveItem } from '../../registry/items.js';
import { openCards } from '../../store/cards.js';
import { listItems } from '../../store/items.js';
import { beads, folder } from '../support/files.js';
import { commission, open, runSweep } from '../support/session.js';

/** Three quiet items on one card. */
async function withCard() {
  const session = open(folder({ 'beads.jsonl': beads([{}, {}, {}]) }));
  const { store, clock } = session;
  const sweepAfter = (days) => {
    clock.advance(days * DAY);
    return runSweep(session);
  };
  await sweepAfter(0);
  const answer = (choice, except = []) => recordAnswer(store, 'card-1', { choice, except, note: null, channel: 'cli' });
  const states = () => {
    return listItems(store, 'all').map(({ state }) => state);
  };
  return { session, store, sweepAfter, answer, states };
}

test('an answer changes every row except the excluded ones', async () => {
  const { answer, states } = await withCard();
  answer('Park', ['b-2']);
  expect(states()).toEqual(['parked', 'open', 'parked']);
});

test('an answer skips a row that became active after the card was written', async () => {
  const { store, answer, states } = await withCard();
  noteItem(store, resolveItem(store, 'b-1'), 'Back on this');
  answer('drop');
  expect(states()).toEqual(['open', 'dropped', 'dropped']);
});

test('an answer does not drop a row that has been commissioned since', async () => {
  const { session, answer, states } = await withCard();
  commission(session, 'true', { item: 'b-3' });
  answer('drop');
  expect(states()).toEqual(['dropped', 'dropped', 'open']);
});

test.each(['keep', 'ask me after the release'])('after %j, nothing is asked for two weeks', async (choice) => {
  const { store, sweepAfter, answer } = await withCard();
  answer(choice);
  await sweepAfter(0);
  expect((await sweepAfter(13)).drained).toMatchObject({ snoozed: 3, carded: 0 });
  await sweepAfter(1);
  expect(openCards(store)).toMatchObject([{ id: 'card-2' }]);
});

test('the same answer twice makes one ruling, and a different answer is refused', async () => {
  const { answer } = await withCard();
  const { ruling } = answer('park');
  expect(answer('park')).toEqual({ ruling, repeated: true });
  expect(() => answer('drop')).toThrow('already answered "park"');
});

test.each(['prak', 'yes', '1', '', 'close', 'park all'])(
  'the invalid answer %j leaves the card open',
  async (choice) => {
    const { store, answer } = await withCard();
    expect(() => answer(choice)).toThrow('Answer keep, tonight, park or drop');
    expect(openCards(store)).toHaveLength(1);
  },
);
