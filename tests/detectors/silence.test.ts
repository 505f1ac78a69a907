import { expect, test } from 'vitest';
import { NO_PROGRESS } from '../../core/progress.js';
import { DAY, HOUR } from '../../core/time/duration.js';
import { detectAndDrain } from '../../orchestrator/night/sweep.js';
import { addItem, noteItem } from '../../registry/items.js';
import { openCards } from '../../store/cards.js';
import { openFindings } from '../../store/findings.js';
import { beads, folder, write } from '../support/files.js';
import { open, runSweep } from '../support/session.js';

const sweepOnce = (session) => runSweep(session);
const backlog = (rows, settings) => open(folder({ 'beads.jsonl': beads(rows) }), settings);

test('an item is found quiet after 72 hours, and a note clears the finding', async () => {
  const session = open();
  const item = addItem(session.store, 'Call the bank');
  session.clock.advance(72 * HOUR - 1);
  expect((await sweepOnce(session)).runs[0]).toMatchObject({ examined: 1, found: 0 });
  session.clock.advance(1);
  await sweepOnce(session);
  expect(openFindings(session.store)).toMatchObject([{ item: item.id, upperBound: true, state: 'carded' }]);

  noteItem(session.store, item, 'Left a message');
  await sweepOnce(session);
  expect(openFindings(session.store)).toEqual([]);
  expect(openCards(session.store)).toEqual([]);
});

test.each([
  [{ notes: 'Implemented in commit 1a2b3c4' }, 'looks-finished'],
  [{ description: '- [x] one\n- [x] two' }, 'looks-finished'],
  [{ description: 'Done when the tests pass' }, 'stalled'],
  [{ labels: ['needs-decision'] }, 'waiting-on-author'],
  [{ notes: 'Waiting for your approval' }, 'waiting-on-author'],
  [{ notes: 'Waiting for the vendor' }, 'stalled'],
])('a quiet item with %j is classed as %s', async (row, expected) => {
  const session = backlog([row]);
  await sweepOnce(session);
  expect(openFindings(session.store)).toMatchObject([{ class: expected }]);
});

test('a future date does not hide an old item, and is not used as an age', async () => {
  const session = backlog([{ updated_at: '2031-01-01T00:00:00Z' }, { created_at: '2031-01-01T00:00:00Z' }]);
  expect((await sweepOnce(session)).runs[0]).toMatchObject({ examined: 1, skipped: 1, found: 1 });
});

test('a detector that throws is unavailable, and its findings stay open', async () => {
  const session = backlog([{}]);
  await sweepOnce(session);
  const { runs } = await detectAndDrain(
    session,
    [{ name: 'silence', detect: () => JSON.parse('{') }],
    NO_PROGRESS,
    new AbortController().signal,
  );
  expect(runs).toMatchObject([{ result: 'unavailable' }]);
  expect(openFindings(session.store)).toHaveLength(1);
});

test('the most urgent findings get the limited cards, and the rest are queued', async () => {
  const rows = [{}, { priority: 0 }, { labels: ['question'] }, { priority: 4 }];
  const session = backlog(rows, { detectors: { silenceAfter: 3 * DAY, maxCards: 2 } });
  expect((await sweepOnce(session)).drained).toMatchObject({ carded: 2, queued: 2 });
  expect(openCards(session.store).map((card) => card.rows[0].ref)).toEqual(['b-3', 'b-2']);
});

test('an open card loses rows whose items have changed, and never gains a row', async () => {
  const session = backlog([{}, {}]);
  await sweepOnce(session);
  write(session.root, { 'beads.jsonl': beads([{}, { status: 'deferred' }, {}]) });
  expect((await sweepOnce(session)).drained).toMatchObject({ carded: 1, queued: 1 });
  expect(openCards(session.store)).toMatchObject([{ id: 'card-1', rows: [{ ref: 'b-1' }] }]);
});
