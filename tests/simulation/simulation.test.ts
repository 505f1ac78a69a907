import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commission, open, runNight } from '../support/session.js';
import { runBatch, seeds, tally } from './batch.mjs';
import { Invariants } from './invariants.mjs';
import { BUGS } from './planted.mjs';

test('nights of faults break no invariant, and a seed gives the same events whether it is first or last in a batch', async () => {
  // Seed 489 runs differently if a module is first loaded in the middle of it.
  const results = await runBatch([{ seed: 489 }, { seed: 3 }, { seed: 489 }], { nights: 2 });
  expect(results.flatMap(({ violations }) => violations)).toEqual([]);
  expect(results[2].history).toBe(results[0].history);
  expect(results[1].history).not.toBe(results[0].history);
  // A change to Steward can change what a seed does. If these seeds then cover too few faults, choose others.
  expect(Object.keys(tally(results, 'faults')).length).toBeGreaterThan(10);
  expect(Object.keys(tally(results, 'seen'))).toEqual(
    expect.arrayContaining(['attempt.judged', 'attempt.lost', 'card.answered', 'handoff.transferred', 'lease.lapsed']),
  );
});

test('work that waits on a card, even indirectly, counts as settled, and other waiting work does not', async () => {
  const session = open();
  const add = (run, ...after) => commission(session, run, { kind: 'document', after });
  const onTheCard = add('echo 2', add('false'));
  await runNight(session);
  add('echo 4', add('echo 3', onTheCard));
  const forgotten = add('echo 5');
  expect(new Invariants(session).unsettled().filter((what) => what.startsWith('commission'))).toEqual([
    `${forgotten} is queued, and on no card`,
  ]);
});

// "npm run simulate" plants the other bugs too.
test('a planted bug is found', async () => {
  const results = await runBatch(seeds(1, 60), { nights: 4, bug: 'any-model' });
  expect(results.at(-1).violations.join('\n')).toContain(BUGS['any-model'].breaks);
});

test.each(Object.entries(BUGS))('the source text that the bug %s replaces still exists', (_, { file, text }) => {
  expect(readFileSync(new URL(`../../dist/${file}`, import.meta.url), 'utf8')).toContain(text);
});
