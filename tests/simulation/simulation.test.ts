import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commission, open, runNight } from '../support/session.js';
import { runBatch } from './batch.mjs';
import { findPlanted } from './find-planted.mjs';
import { Invariants } from './invariants.mjs';
import { BUGS } from './planted.mjs';
import { neverHappened, tally } from './summary.mjs';

test('a night of faults breaks no invariant, and a seed gives the same events whether it is first or last in a batch', async () => {
  // Seed 20 has a repository, and seed 12 has two workspaces under one `up`.
  const results = await runBatch([{ seed: 20 }, { seed: 12 }, { seed: 20 }], { nights: 1 });
  expect(results.flatMap(({ violations }) => violations)).toEqual([]);
  expect(results[2].history).toBe(results[0].history);
  expect(results[1].history).not.toBe(results[0].history);
  // A change to Steward can change what a seed does. If these seeds then cover too little, choose others.
  expect(Object.keys(tally(results, 'faults')).length).toBeGreaterThan(5);
  expect(Object.keys(tally(results, 'seen'))).toEqual(expect.arrayContaining(['attempt.judged', 'git command']));
});

test('a long run names what never happened in any of its parts', () => {
  const parts = [
    { faults: { 'deleted store': 1 }, seen: {} },
    { faults: {}, seen: { 'run: new-tests': 2 } },
  ];
  expect(neverHappened(parts)).toEqual(expect.arrayContaining(['deleted ledger', 'run: base']));
  expect(neverHappened(parts)).not.toContain('deleted store');
  expect(neverHappened(parts)).not.toContain('run: new-tests');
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
  expect((await findPlanted('no-admission')).violation).toContain('used the network');
});

test.each(Object.entries(BUGS))('the source text that the bug %s replaces still exists', (_, { file, text }) => {
  expect(readFileSync(new URL(`../../dist/${file}`, import.meta.url), 'utf8')).toContain(text);
});
