import { MUST_FAIL, MUST_HAPPEN } from './coverage.mjs';

/** From this many nights on, everything in `coverage.mjs` must have happened. */
const LONG_RUN = 2000;

/** Sums the counts in the field `name` over all the results. */
export function tally(results, name) {
  const sums = {};
  for (const [key, n] of results.flatMap((result) => Object.entries(result[name]))) sums[key] = (sums[key] ?? 0) + n;
  return sums;
}

export function neverHappened(results) {
  const counts = { ...tally(results, 'faults'), ...tally(results, 'seen') };
  return [...MUST_FAIL, ...Object.values(MUST_HAPPEN).flat()].filter((name) => !counts[name]);
}

export function printViolations({ seed, crashAt, violations }, bug) {
  if (violations.length === 0) return;
  const flags = [`--seed ${seed}`, crashAt !== undefined && `--crash-at ${crashAt}`, bug && `--bug ${bug}`];
  console.log(`${violations.join('\n')}\n  To replay it: npm run simulate -- ${flags.filter(Boolean).join(' ')}`);
}

/** Returns whether the run has passed. */
export function printSummary(results) {
  const [seen, faults] = [tally(results, 'seen'), tally(results, 'faults')];
  const list = (names, counts) => names.map((name) => `${name} ${counts[name] ?? 0}`).join(', ');
  console.log(`faults: ${list(Object.keys(faults).sort(), faults)}`);
  for (const [topic, names] of Object.entries(MUST_HAPPEN)) console.log(`${topic}: ${list(names, seen)}`);

  const nights = results.reduce((sum, result) => sum + result.nights, 0);
  const aNight = (n = 0) => (n / nights).toFixed(1);
  const [inMessages, others] = [true, false].map((isMessage) =>
    Object.entries(faults).reduce((sum, [name, n]) => sum + (name.endsWith(' message') === isMessage ? n : 0), 0),
  );
  console.log(
    `A night had ${aNight(seen['attempt.judged'])} verdicts, ${aNight(inMessages)} faults in messages and ${aNight(others)} other faults.`,
  );
  const seconds = results.reduce((sum, result) => sum + result.seconds, 0);
  console.log(`A night took ${(seconds / nights).toFixed(2)} s of processor time, not counting git's.`);
  const broken = results.filter(({ violations }) => violations.length > 0).length;
  console.log(`${nights} nights in ${results.length} runs, of which ${broken} broke an invariant.`);
  const isLong = nights >= LONG_RUN && results.every(({ crashAt }) => crashAt === undefined);
  const missing = isLong ? neverHappened(results) : [];
  if (missing.length > 0)
    console.log(`These never happened, so the run shows nothing about them: ${missing.join(', ')}.`);
  return broken === 0 && missing.length === 0;
}
