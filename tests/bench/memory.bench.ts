import { expect, test } from 'vitest';
import { recall } from '../../registry/recall.js';
import { fullTextQueryOf } from '../../store/entries.js';
import { tokensIn } from '../support/conversations.js';
import { beads } from '../support/files.js';
import { medians, sum } from '../support/measure.js';
import { callTool, loopbackProvider } from '../support/provider.js';
import { openWithSeats } from '../support/seats.js';
import { brief, outcomeOf, runNight } from '../support/session.js';
import { liveWorkspace } from '../support/unattended.js';

async function inputTokens(turns) {
  const server = await loopbackProvider(Array.from({ length: turns - 1 }, () => callTool('read', { path: 'page' })));
  const seat = server.seat({ contextWindow: 32_000, tokens: 100_000_000 });
  const session = openWithSeats({ seat }, {}, { page: 'A line of a page, with nothing much on it.\n'.repeat(60) });
  const id = brief(session, 'Read on.', { cap: 50_000_000 });
  await runNight(session);
  expect(outcomeOf(session, id).state).toBe('passed');
  expect(server.requests.length).toEqual(turns);
  return sum(server.requests.map(tokensIn));
}

test('input tokens, from 30 turns to 300', async () => {
  const perTurn = [];
  for (const turns of [30, 100, 300]) perTurn.push((await inputTokens(turns)) / turns);
  console.log(`Input tokens a turn, over 30, 100 and 300 turns: ${perTurn.map(Math.round).join(', ')}`);
  // Without chapters, this ratio would be about 10.
  expect(perTurn[2] / perTurn[0]).toBeLessThanOrEqual(1.5);
});

/** Word 1 is in most records, and word 5,000 in few. */
const word = (n) => `w${Math.floor(20_000 ** ((Math.imul(n, 2_654_435_761) >>> 0) / 2 ** 32))}x`;
const words = (from, count) => Array.from({ length: count }, (_, n) => word((from + n) ** 2 % 2_147_483_647)).join(' ');

test('recall over 100,000 records, against a bare FTS5 query', async () => {
  const items = Array.from({ length: 100_000 }, (_, n) => ({
    title: words(40 * n, 8),
    description: words(40 * n + 8, 32),
  }));
  const { store, json } = liveWorkspace({}, { 'export.jsonl': beads(items) });
  await json('import', 'export.jsonl');
  const bare = store.db.prepare(
    "SELECT rowid, snippet(entry_words, 1, '', '', '…', 32) FROM entry_words WHERE entry_words MATCH ? ORDER BY rank LIMIT 10",
  );
  for (const query of ['w1x', 'w50x', 'w5000x', 'w3x w20x', 'w2x w10x w100x']) {
    const { hits, more } = recall(store, query);
    const [recallMs, bareMs] = await medians(
      21,
      () => recall(store, query),
      () => bare.all(fullTextQueryOf(query.split(' '), 'AND')),
    );
    console.log(`${hits.length + more} matches: ${recallMs.toFixed(2)} ms, against ${bareMs.toFixed(2)} ms`);
    expect(hits).toHaveLength(10);
    expect.soft(recallMs / bareMs).toBeLessThanOrEqual(3);
  }
});
