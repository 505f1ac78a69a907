import { expect, test } from 'vitest';
import { DAY } from '../../core/time/duration.js';
import { recordAnswer } from '../../decisions/answer.js';
import { noteItem, resolveItem } from '../../registry/items.js';
import { openCards } from '../../store/cards.js';
import { listItems } from '../../store/items.js';
import { beads, folder } from '../support/files.js';
import { commission, open, runSweep } from '../support/session.js';

/** Three quiet items on one card. */
async function asked() {
  const session = open(folder({ 'beads.jsonl': beads([{}, {}, {}]) }));
  const { store, clock } = session;
  const later = (days) => {
    clock.advance(days * DAY);
    return runSweep(session);
  };
  await later(0);
  const answer = (choice, except = []) => recordAnswer(store, 'card-1', { choice, except, note: null, channel: 'cli' });
  const states = () => {
    return listItems(store, 'all').map(({ state }) => state);
  };
  return { session, store, later, answer, states };
}

test('an answer moves every row but those left out', async () => {
  const { answer, states } = await asked();
  answer('Park', ['b-2']);
  expect(states()).toEqual(['parked', 'open', 'parked']);
});

test('an answer does not reach a row that came back to life after the card was written', async () => {
  const { store, answer, states } = await asked();
  noteItem(store, resolveItem(store, 'b-1'), 'Back on this');
  answer('drop');
  expect(states()).toEqual(['open', 'dropped', 'dropped']);
});

test('an answer does not drop a row that has been commissioned since', async () => {
  const { session, answer, states } = await asked();
  commission(session, 'true', { item: 'b-3' });
  answer('drop');
  expect(states()).toEqual(['dropped', 'dropped', 'open']);
});

test.each(['keep', 'ask me after the release'])('after %j, nothing is asked for two weeks', async (choice) => {
  const { store, later, answer } = await asked();
  answer(choice);
  await later(0);
  expect((await later(13)).drained).toMatchObject({ snoozed: 3, carded: 0 });
  await later(1);
  expect(openCards(store)).toMatchObject([{ id: 'card-2' }]);
});

test('the same answer twice is one ruling, and another is refused', async () => {
  const { answer } = await asked();
  const { ruling } = answer('park');
  expect(answer('park')).toEqual({ ruling, repeated: true });
  expect(() => answer('drop')).toThrow('already answered "park"');
});

test.each(['prak', 'yes', '1', '', 'close', 'park all'])('the slip %j does not use up the card', async (choice) => {
  const { store, answer } = await asked();
  expect(() => answer(choice)).toThrow('Answer keep, tonight, park or drop');
  expect(openCards(store)).toHaveLength(1);
});
