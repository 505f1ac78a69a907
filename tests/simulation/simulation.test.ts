import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runBatch, seeds, tally } from './batch.mjs';
import { BUGS } from './planted.mjs';

test('nights of faults break no invariant, and a seed replays event for event, first in a batch or last', async () => {
  const results = await runBatch([{ seed: 489 }, { seed: 1 }, { seed: 489 }], { nights: 2 });
  expect(results.flatMap(({ breaches }) => breaches)).toEqual([]);
  expect(results[2].history).toBe(results[0].history);
  expect(results[1].history).not.toBe(results[0].history);
  expect(Object.keys(tally(results, 'faults')).length).toBeGreaterThan(10);
  expect(Object.keys(tally(results, 'seen'))).toEqual(
    expect.arrayContaining(['attempt.judged', 'attempt.lost', 'card.answered', 'handoff.transferred', 'lease.lapsed']),
  );
});

// "npm run simulate" plants the rest too.
test('a planted bug is found', async () => {
  const results = await runBatch(seeds(1, 60), { nights: 4, bug: 'any-model' });
  expect(results.at(-1).breaches.join('\n')).toContain(BUGS['any-model'].breaks);
});

test.each(Object.entries(BUGS))('the bug %s still has a place to be planted', (_, { file, text }) => {
  expect(readFileSync(new URL(`../../dist/${file}`, import.meta.url), 'utf8')).toContain(text);
});
