import { expect, test } from 'vitest';
import { outcomes, withChanges } from '../support/batch.js';

/** Ten changes that each add a file. With `bad`, the sixth passes alone and fails once the first is merged. */
async function checkRuns(sixth, merge) {
  const files = ['strict', 'b', 'c', 'd', 'e', sixth, 'g', 'h', 'i', 'j'];
  const session = await withChanges(files.map((file) => `touch ${file}`));
  const results = await merge(session);
  expect(results.filter((result) => result === 'merged')).toHaveLength(sixth === 'bad' ? 9 : 10);
  expect(session.has('bad')).toBe(false);
  return session.runs();
}

async function oneByOne({ ids, merge }) {
  const results = [];
  for (const id of ids) results.push(...outcomes(await merge([id])));
  return results;
}

test.each([
  ['that all hold', 'f', 1],
  ['of which one is bad', 'bad', 6],
])('check runs to merge ten changes %s', async (name, sixth, target) => {
  const baseline = await checkRuns(sixth, oneByOne);
  const together = await checkRuns(sixth, async ({ merge }) => outcomes(await merge()));
  console.log(`Ten changes ${name}: ${together} check runs together, ${baseline} one by one`);
  expect(together).toBeLessThanOrEqual(target);
});
