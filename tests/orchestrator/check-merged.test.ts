import { expect, test } from 'vitest';
import { failedChecksIn } from '../../core/records/failure.js';
import { checkMerged } from '../../orchestrator/merge/check.js';
import { anOrder } from '../support/orders.js';

const aRun = (isRed) => ({
  type: 'check',
  name: 'test',
  on: 'candidate',
  ending: { kind: 'exited', code: isRed ? 1 : 0 },
  tests: { kind: 'listed', passed: 1, cases: isRed ? [{ title: 'weather', result: 'fail', message: 'rain' }] : [] },
});

test.each([
  [[true, true], 0],
  [[true, false], 1],
  [[false], 1],
])('with the tip red in the runs %j, the same failure after a merge counts %i times', async (onTip, failures) => {
  const left = [true, ...onTip];
  const order = anOrder({ terms: { checks: [{ name: 'test', run: 'test' }] } });
  const runs = await checkMerged(order, { tip: 'a', merged: 'b' }, [], async () => [aRun(left.shift())]);
  expect(failedChecksIn(runs)).toHaveLength(failures);
  expect(left).toEqual([]);
});
