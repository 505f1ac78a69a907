import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gate } from '../../orchestrator/gates/gate.js';
import { anOrder, anOutcome, CLEAN, NO_TESTS_CHANGED, ran } from '../support/orders.js';

const TREE = 'a'.repeat(40);
const order = anOrder({ terms: { kind: 'change', checks: [{ name: 'test', run: 'true' }], evidence: ['out.txt'] } });
const changes = { files: [{ path: 'out.txt', how: 'added' }], candidate: { tree: TREE } };
const command = { type: 'command', ...ran() };
const evidence = { type: 'evidence', path: 'out.txt', found: 'written', sha256: 'x' };
const check = { type: 'check', name: 'test', on: 'candidate', tree: TREE, ...ran() };
const judge = (...receipts) => gate(order, anOutcome({ changes, receipts: [...receipts, NO_TESTS_CHANGED, CLEAN] }));

test('passes when every receipt is present, and records the tree', () => {
  expect(judge(command, evidence, check)).toMatchObject({ result: 'passed', reasons: [], tree: TREE });
});

test('does not pass when a receipt is missing', () => {
  fc.assert(
    fc.property(fc.subarray([command, evidence, check], { maxLength: 2 }), (receipts) => {
      expect(judge(...receipts).result).not.toBe('passed');
    }),
  );
});

test('does not pass without a receipt that says which tests changed', () => {
  expect(gate(order, anOutcome({ changes, receipts: [command, evidence, check, CLEAN] })).result).toBe('unverified');
});

test.each([{ tree: 'b'.repeat(40) }, { run: 'another command' }, { on: 'base' }])(
  'a check with %j does not count as evidence',
  (other) => {
    expect(judge(command, evidence, { ...check, ...other }).result).toBe('unverified');
  },
);

test.each([
  [{ kind: 'exited', code: 1 }, 'failed'],
  [{ kind: 'exited', code: 126 }, 'unverified'],
  [{ kind: 'exited', code: 127 }, 'unverified'],
  [{ kind: 'timed-out', afterMs: 1000 }, 'unverified'],
  [{ kind: 'killed', signal: 'SIGKILL' }, 'unverified'],
])('a check that ends with %j leaves the work %s', (ending, result) => {
  expect(judge(command, evidence, { ...check, ending }).result).toBe(result);
});

test('a failure takes priority over a check that could not run', () => {
  const { result, reasons } = judge(command, { ...check, ...ran(127) });
  expect(result).toBe('failed');
  expect(reasons.map(({ code }) => code)).toEqual(['evidence-missing', 'check-unavailable']);
});
