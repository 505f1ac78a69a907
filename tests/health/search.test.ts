import { expect, test } from 'vitest';
import { ConfigSchema } from '../../core/config/schema.js';
import { sayTestsOf } from '../../core/text/health.js';
import { runAndCompare } from '../../orchestrator/health/compare.js';
import { searchLine } from '../../orchestrator/health/line-search.js';

function search(length, resultAt) {
  const results = Array.from({ length }, (_, index) => (index === 0 ? 'bad' : undefined));
  for (let runs = 0; ; runs++) {
    const state = searchLine(results);
    if (state.next === null) return { ...state, runs };
    expect(results[state.next]).toBeUndefined();
    results[state.next] = resultAt(state.next);
  }
}

test('the first bad commit is found wherever it is, in few runs', () => {
  for (let bad = 0; bad < 256; bad++) {
    const found = search(257, (index) => (index <= bad ? 'bad' : 'good'));
    expect(found).toMatchObject({ bad, good: bad + 1 });
    expect(found.runs).toBeLessThanOrEqual(16);
  }
});

test('commits that cannot be built leave a range that holds the first bad commit, and no wider than they are', () => {
  for (let bad = 0; bad < 29; bad++) {
    for (let from = 1; from < 25; from++) {
      const found = search(30, (index) => {
        if (index >= from && index < from + 4) return 'skip';
        return index <= bad ? 'bad' : 'good';
      });
      const isHidden = bad >= from - 1 && bad < from + 4;
      expect(found).toMatchObject(isHidden ? { bad: from - 1, good: from + 4 } : { bad, good: bad + 1 });
    }
  }
});

test('a history that cannot be built at all is given up on', () => {
  const found = search(257, () => 'skip');
  expect(found.good).toBeNull();
  expect(found.runs).toBeLessThanOrEqual(10);
});

const SUBJECT = { check: { name: 'test', run: 'true' }, definition: 'd', commit: 'c' };
const passedIn = (seconds) => ({ ending: { kind: 'exited', code: 0 }, ms: seconds * 1000, hint: null });
const failedIn = (...titles) => ({
  ending: { kind: 'exited', code: 1 },
  ms: 1,
  hint: null,
  tests: { kind: 'listed', cases: titles.map((title) => ({ title, result: 'fail', message: '', isFile: false })) },
});
const compare = (last, runs) => runAndCompare(SUBJECT, last, async () => runs.shift());

test.each([
  ['much slower twice', [60, 62, 61], [200, 190], { usualMs: 61_000, ms: 190_000 }],
  ['slow once', [60, 62, 61], [200, 65], null],
  ['five times a few seconds', [2, 2, 2], [10], null],
  ['a minute more of ten', [600, 600, 600], [660], null],
  ['slower than too few runs', [60, 60], [200], null],
])('a check that is %s', async (_, earlier, runs, slower) => {
  const last = { timings: earlier.map((seconds) => seconds * 1000) };
  expect((await compare(last, runs.map(passedIn))).slower).toEqual(slower);
});

test('a check that passes on its second run is flaky', async () => {
  expect(await compare(null, [failedIn('a'), passedIn(1)])).toMatchObject({
    result: 'flaky',
    flaky: ['a'],
    breakages: [],
  });
});

test('a flaky test is not blamed along with one that fails each time', async () => {
  const health = await compare(null, [failedIn('a', 'b'), failedIn('b')]);
  expect(health).toMatchObject({ result: 'fail', flaky: ['a'], breakages: [{ tests: ['b'] }] });
});

test.each([
  ['test/sum.test.js > sums > adds up', 'adds up'],
  ['tests.test_lru.LruTest.test_evicts', 'test_evicts'],
  ['lru::tests::evicts', 'evicts'],
  ['test/sum.test.js', 'test/sum.test.js'],
  ['sum.test.js', 'sum.test.js'],
])('the test %s is called by its own name', (title, name) => {
  expect(sayTestsOf(SUBJECT.check, [title])).toBe(`the test “${name}”`);
});

test('health may name only checks that exist', () => {
  const { error } = ConfigSchema.safeParse({ checks: { test: 'true' }, health: { checks: ['tset'] } });
  expect(error.issues).toMatchObject([{ path: ['health', 'checks', 0] }]);
});
