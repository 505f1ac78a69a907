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

test('passes with every receipt, and binds to the tree', () => {
  expect(judge(command, evidence, check)).toMatchObject({ result: 'passed', reasons: [], tree: TREE });
});

test('passes nothing that lacks a receipt', () => {
  fc.assert(
    fc.property(fc.subarray([command, evidence, check], { maxLength: 2 }), (receipts) => {
      expect(judge(...receipts).result).not.toBe('passed');
    }),
  );
});

test('passes nothing that does not say what became of its tests', () => {
  expect(gate(order, anOutcome({ changes, receipts: [command, evidence, check, CLEAN] })).result).toBe('unverified');
});

test.each([{ tree: 'b'.repeat(40) }, { run: 'another command' }, { on: 'base' }])(
  'a check with %j is no evidence',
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

test('evidence against the work outranks a check that could not run', () => {
  const { result, reasons } = judge(command, { ...check, ...ran(127) });
  expect([result, reasons.map(({ code }) => code)]).toEqual(['failed', ['evidence-missing', 'check-unavailable']]);
});
