import { expect, test } from 'vitest';
import { getItem } from '../../store/items.js';
import { pendingMerges } from '../../store/merges.js';
import { withChanges } from '../support/batch.js';
import { serve } from '../support/browser.js';
import { commit, git, write } from '../support/files.js';
import { accepted, workReply } from '../support/plans.js';
import { needs } from '../support/programs.js';
import { answer } from '../support/rulings.js';
import { commission, events } from '../support/session.js';
import { undo } from '../support/undo.js';

needs('bwrap');

const batches = (session) => events(session, 'merge.checked').map(({ merges }) => merges.length);

test('a plan’s steps and a command’s work land together, and undoing the last step opens the plan’s item', async () => {
  const session = await accepted();
  const { root, store } = session;
  const byCommand = commission(session, 'touch notes', { checks: ['test'] });
  await session.night(workReply({ parser: '1' }), workReply({ printer: '1' }));
  const cards = [byCommand, 'commission-2', 'commission-3'].map((id) =>
    session.cards('merge').find(({ payload }) => payload.commission === id),
  );
  for (const { id } of cards.slice(0, 2)) answer(session, id, 'merge');
  await session.answer(cards[2], 'merge');
  expect(batches(session)).toEqual([3]);
  expect(git(root, 'ls-tree', '--name-only', 'main', 'notes', 'parser', 'printer')).toBe('notes\nparser\nprinter');
  const states = () => [1, 2, 3].map((n) => getItem(store, `item-${n}`).state);
  expect(states()).toEqual(['done', 'done', 'done']);

  await undo(session, cards[2].id);
  expect(states()).toEqual(['open', 'done', 'open']);
});

test('taps that come while a merge is being checked each get their own answer', async () => {
  const session = await withChanges(['touch a', 'touch strict', 'touch bad', 'touch d']);
  const { store, outside, ids } = session;
  commit(session.root, 'Move on', { other: '' });
  const site = await serve(session);
  const tap = async (id) => (await site.post(`/api/commissions/${id}/merge`, '{}')).status;
  const taps = [];
  session.inNextRun(`until [ -e ${outside}/go ]; do sleep 0.05; done`);
  for (const id of [ids[1], ids[0], ids[2], ids[3]]) {
    taps.push(tap(id));
    await expect.poll(() => pendingMerges(store).length).toBe(taps.length);
  }
  taps.push(tap(ids[0]));
  write(outside, { go: '' });
  expect(await Promise.all(taps)).toEqual([200, 200, 409, 200, 200]);
  expect(['a', 'strict', 'bad', 'd'].filter(session.has)).toEqual(['a', 'strict', 'd']);
  expect(events(session, 'merge.done')).toHaveLength(3);
});
