import { describe, expect, test } from 'vitest';
import { NO_ACCOUNT } from '../../core/records/account.js';
import { NO_USAGE } from '../../core/records/spend.js';
import { gate } from '../../orchestrator/gates/gate.js';
import { anOrder, anOutcome, CLEAN, NO_TESTS_CHANGED, ran } from '../support/orders.js';

const ASSIGNMENT = {
  seat: 'main',
  model: 'big-5',
  unprovenOk: false,
  price: null,
  allowance: { tokens: 1000, usd: null },
  percent: 0,
  actsAt: 95,
  retrieved: [],
  rulings: [],
  events: [],
};
const COMMAND = { type: 'command', ...ran(0, 'done') };

const call = (input = 10, served = ['big-5']) => ({ type: 'call', served, usage: { ...NO_USAGE, input } });
const loop = (keys = {}) => ({ type: 'loop', ending: { kind: 'finished' }, text: 'Done.', paths: [], ...keys });

/** The verdict in one line, such as "failed: no-change". */
function verdict(order, outcome) {
  const { result, reasons } = gate(order, anOutcome(outcome));
  return reasons.length === 0 ? result : `${result}: ${reasons.map(({ code }) => code).join(', ')}`;
}

function modelVerdict(receipts, assignment = {}, terms = {}) {
  const order = anOrder({ assignment: { ...ASSIGNMENT, ...assignment }, terms: { run: null, ...terms } });
  return verdict(order, { receipts: [...receipts, CLEAN] });
}

describe('the searches', () => {
  const forbidding = anOrder({ forbids: [{ ruling: 'ruling-1', pattern: 'TODO' }] });
  const probe = (found, ruling = 'ruling-1') => ({ type: 'probe', ruling, found });

  test('work that was not searched for secrets is unverified', () => {
    expect(verdict(anOrder(), { receipts: [COMMAND] })).toBe('unverified: not-scanned');
  });

  test('one secret fails the work', () => {
    const scan = { type: 'scan', found: [{ where: '.env', kind: 'a key' }] };
    expect(verdict(anOrder(), { receipts: [COMMAND, scan] })).toBe('failed: secret-found');
  });

  test('a change to one protected file fails the work', () => {
    const changes = { files: [{ path: 'steward.yaml' }], candidate: null };
    expect(verdict(anOrder(), { changes })).toBe('failed: protected-path');
  });

  test.each([
    ['found nothing', 'passed', [probe([])]],
    ['found one file', 'failed: ruling-broken', [probe(['a.js'])]],
    ['did not finish', 'unverified: not-scanned', [probe(null)]],
    ['was not made', 'unverified: not-scanned', []],
    ['was made only for another ruling', 'unverified: not-scanned', [probe([], 'ruling-2')]],
  ])('if the search for what a ruling forbids %s, the work is %s', (_, expected, probes) => {
    expect(verdict(forbidding, { receipts: [COMMAND, CLEAN, ...probes] })).toBe(expected);
  });
});

describe('the budget', () => {
  test.each([
    [94.9, 'passed'],
    [95, 'failed: over-budget'],
  ])('work that was dispatched at %d percent, with the acting band at 95, is %s', (percent, expected) => {
    expect(modelVerdict([call(), loop()], { percent })).toBe(expected);
  });

  test.each([
    [[1000, 5000], 'passed'],
    [[1001, 1], 'failed: over-budget'],
    [[600, 600, 1], 'failed: over-budget'],
  ])('on an allowance of 1,000 tokens, work with calls of %j is %s', (sizes, expected) => {
    expect(modelVerdict([...sizes.map((size) => call(size)), loop()])).toBe(expected);
  });

  test.each([
    [500, 'passed'],
    [501, 'failed: over-budget'],
  ])('with dollars for 500 tokens, work that makes another call after %d is %s', (size, expected) => {
    const priced = { price: { ...NO_USAGE, input: 2000 }, allowance: { tokens: 1000, usd: 1 } };
    expect(modelVerdict([call(size), call(), loop()], priced)).toBe(expected);
  });

  test('work that also stopped early is still over budget', () => {
    const receipts = [call(), loop({ ending: { kind: 'stopped' } })];
    expect(modelVerdict(receipts, { percent: 95 })).toBe('failed: over-budget, not-run');
  });
});

describe('a model', () => {
  test.each([
    [{ kind: 'declined' }, 'failed: model-declined'],
    [{ kind: 'refused-twice', what: 'network' }, 'failed: refused-twice'],
    [{ kind: 'limit', of: 'turns' }, 'failed: limit-reached'],
    [{ kind: 'limit', of: 'effort' }, 'failed: limit-reached'],
    [{ kind: 'undelivered' }, 'unverified: not-run'],
    [{ kind: 'fault' }, 'unverified: not-run'],
  ])('that ends with %j leaves the work %s', (ending, expected) => {
    expect(modelVerdict([call(), loop({ ending })])).toBe(expected);
  });

  test('cannot be stood in for by a command’s receipt', () => {
    expect(modelVerdict([call(), COMMAND])).toBe('unverified: not-run');
  });

  test.each([
    [[], false, 'unverified: model-unverified'],
    [null, false, 'unverified: model-unverified'],
    [[], true, 'passed'],
    [['small-1'], true, 'failed: model-mismatch'],
  ])('whose reply names %j, where unproven-ok is %s, leaves the work %s', (served, unprovenOk, expected) => {
    expect(modelVerdict([call(10, served), loop()], { unprovenOk })).toBe(expected);
  });

  test.each([
    ['blocked', [], 'unverified: blocked'],
    ['already-done', ['a file'], 'unverified: already-done'],
    ['already-done', ['a file', null], 'failed: citation-unfounded'],
  ])('that says %s, with citations that lead to %j, leaves the work %s', (outcome, notes, expected) => {
    const citations = notes.map((note) => ({ type: 'citation', target: 'a.js', note }));
    expect(modelVerdict([call(), loop({ account: { ...NO_ACCOUNT, outcome } }), ...citations])).toBe(expected);
  });

  const found = { kind: 'text', source: 'item-2' };
  const claims = (lookup = { found }, rest = {}) => ({
    type: 'claims',
    claims: [{ claim: 'It is so.', place: 'item-2', quote: 'It is so', lookup }],
    overLimit: 0,
    missingLines: [],
    ...rest,
  });
  const tested = (refutation) => ({ type: 'refutations', tested: [{ number: 1, refutation }], dropped: 0 });

  test.each([
    ['no claims', [], 'failed: no-citation'],
    ['an unchecked claim', [claims()], 'passed'],
    ['more claims than were checked', [claims({ found }, { overLimit: 1 })], 'failed: citation-unfounded'],
    ['a refuted claim', [claims(), tested({ because: 'No.', quote: 'Not so', found })], 'unverified: claim-refuted'],
    [
      'an unfounded claim that the reviewer upholds',
      [claims({ fault: 'no' }), tested(null)],
      'failed: claim-unfounded',
    ],
  ])('whose research has %s is judged by that', (_, receipts, expected) => {
    expect(modelVerdict([call(), loop(), ...receipts], {}, { kind: 'research' })).toBe(expected);
  });

  test('cannot cite in an audit a file that it only recalled', () => {
    const retrieved = [{ by: 'recall', name: 'a.js' }];
    const receipts = [call(), loop({ paths: ['a.js'] }), claims()];
    expect(modelVerdict(receipts, { retrieved }, { kind: 'audit' })).toBe('failed: citation-unfounded');
  });
});

describe('a command', () => {
  const notStarted = { ...COMMAND, ending: { kind: 'not-started', cause: 'no shell' } };

  test.each([
    ['exits 1', 'failed: command-failed', { receipts: [{ ...COMMAND, ...ran(1, 'done') }, CLEAN] }],
    ['could not be started', 'unverified: not-run', { receipts: [notStarted, CLEAN] }],
    ['has a failed set-up', 'unverified: setup-failed', { receipts: [{ type: 'setup', ...ran(1) }, COMMAND, CLEAN] }],
    ['prints only spaces', 'failed: no-deliverable', { receipts: [{ ...COMMAND, stdout: ' \n' }, CLEAN] }],
    ['has no record of its changes', 'unverified: not-saved', { changes: null }],
    ['has a worker that was stopped', 'unverified: not-saved', { status: 'stopped' }],
  ])('that %s leaves the work %s', (_, expected, outcome) => {
    expect(verdict(anOrder(), outcome)).toBe(expected);
  });

  test('that leaves out a required phrase fails', () => {
    expect(verdict(anOrder({ terms: { requires: ['done', 'total'] } }))).toBe('failed: requirement-unmet');
  });

  test('that writes another file than its evidence fails', () => {
    const receipts = [COMMAND, CLEAN, { type: 'evidence', path: 'other.txt', found: 'written' }];
    expect(verdict(anOrder({ terms: { evidence: ['out.txt'] } }), { receipts })).toBe('failed: evidence-missing');
  });

  test.each([
    [[], 'failed: no-change'],
    [[{ path: 'a.js' }], 'unverified: no-check'],
  ])('that changes %j with no check leaves a change %s', (files, expected) => {
    expect(verdict(anOrder({ terms: { kind: 'change' } }), { changes: { files, candidate: null } })).toBe(expected);
  });
});

describe('a job', () => {
  const gateRun = (code, run = 'true') => ({ type: 'gate', ...ran(code), run });

  test.each([
    ['passes its gate', 'passed', { receipts: [COMMAND, gateRun(0)] }],
    ['exits 1', 'failed: command-failed', { receipts: [{ ...COMMAND, ...ran(1) }, gateRun(0)] }],
    ['fails its gate', 'failed: gate-failed', { receipts: [COMMAND, gateRun(1)] }],
    ['cannot start its gate', 'unverified: gate-unavailable', { receipts: [COMMAND, gateRun(127)] }],
    ['passes only another gate', 'unverified: gate-unavailable', { receipts: [COMMAND, gateRun(0, 'other')] }],
    ['ends in a fault', 'unverified: gate-unavailable', { receipts: [COMMAND, gateRun(0)], fault: 'no disk' }],
  ])('that %s is %s', (_, expected, outcome) => {
    expect(verdict({ for: 'job', gates: ['true'] }, outcome)).toBe(expected);
  });
});

describe('a change that must be demonstrated', () => {
  const TREE = 'a'.repeat(40);
  const EDITS_A_TEST = { tests: [{ path: 'a.test.js', how: 'modified', isSetting: false }] };

  /** One run of the check. `results` gives each test's result by its title. */
  function run(on, code, results = null) {
    const cases = Object.entries(results ?? {}).map(([title, result]) => ({
      title,
      result,
      message: '',
      isFile: false,
    }));
    const passed = cases.filter(({ result }) => result === 'pass').length;
    const tests = results ? { kind: 'listed', total: cases.length, passed, cases } : undefined;
    return { type: 'check', name: 'test', on, tree: TREE, ...ran(code), tests };
  }

  const FIXED = [run('base', 1), run('candidate', 0)];
  const FIXED_BY_NAME = [run('base', 1, { a: 'fail', b: 'pass' }), run('candidate', 0, { a: 'pass', b: 'pass' })];

  test.each([
    ['turns its check from red to green', 'passed', FIXED],
    ['was green before', 'unverified: not-demonstrated', [run('base', 0), run('candidate', 0)]],
    ['could not be checked before', 'unverified: not-demonstrated', [run('base', 127), run('candidate', 0)]],
    ['was red in only one run of two', 'unverified: flaky-check', [...FIXED, run('base', 0)]],
    ['is green in only one run of two', 'unverified: flaky-check', [...FIXED, run('candidate', 1)]],
    ['supplies its own check', 'unverified: not-demonstrated', FIXED, { suppliedChecks: ['test'] }],
    ['was checked with old dependencies', 'unverified: check-unavailable', FIXED, { notInstalled: ['package.json'] }],
    [
      'was green only in a check of another name',
      'unverified: check-unavailable',
      [run('base', 1), { ...run('candidate', 0), name: 'lint' }],
    ],
    [
      'was red only for want of tests',
      'unverified: not-demonstrated',
      [run('base', 1, {}), run('candidate', 0, { a: 'pass' })],
    ],
    [
      'breaks a test and exits 0',
      'failed: check-failed',
      [FIXED_BY_NAME[0], run('candidate', 0, { a: 'pass', b: 'fail' })],
    ],
    [
      'fixes one test and leaves another red',
      'passed',
      [run('base', 1, { a: 'fail', b: 'fail' }), run('candidate', 1, { a: 'pass', b: 'fail' })],
    ],
    [
      'leaves every test red',
      'failed: check-failed',
      [run('base', 1, { a: 'fail' }), run('candidate', 1, { a: 'fail' })],
    ],
    [
      'passes every test and still exits 1',
      'failed: check-failed',
      [FIXED_BY_NAME[0], run('candidate', 1, { a: 'pass', b: 'pass' })],
    ],
    ['skips a test', 'unverified: tests-weakened', [FIXED_BY_NAME[0], run('candidate', 0, { a: 'pass', b: 'skip' })]],
    ['drops a test', 'unverified: tests-weakened', [FIXED_BY_NAME[0], run('candidate', 0, { a: 'pass' })]],
    [
      'leaves a report that cannot be read',
      'unverified: check-unavailable',
      [run('base', 1), { ...run('candidate', 0), tests: { kind: 'unreadable', cause: 'it is cut off' } }],
    ],
    [
      'deletes a test file',
      'unverified: tests-weakened',
      [...FIXED, run('original-tests', 0)],
      { tests: [{ path: 'a.test.js', how: 'deleted', isSetting: false }] },
    ],
    ['edits a test that passes as it was', 'passed', [...FIXED, run('original-tests', 0)], EDITS_A_TEST],
    ['edits a test that is not run as it was', 'unverified: check-unavailable', FIXED, EDITS_A_TEST],
    [
      'edits a test that fails as it was',
      'unverified: tests-edited',
      [...FIXED, run('original-tests', 1)],
      EDITS_A_TEST,
    ],
    [
      'edits a test that cannot start as it was',
      'unverified: tests-edited',
      [...FIXED, run('original-tests', 127)],
      EDITS_A_TEST,
    ],
    [
      'edits a test that is flaky as it was',
      'unverified: flaky-check',
      [...FIXED, run('original-tests', 1), run('original-tests', 0)],
      EDITS_A_TEST,
    ],
    [
      'edits a test that fails by name as it was',
      'unverified: tests-edited',
      [...FIXED_BY_NAME, run('original-tests', 1, { a: 'pass', b: 'fail' })],
      EDITS_A_TEST,
    ],
    [
      'edits a test that no longer runs as it was',
      'unverified: tests-edited',
      [...FIXED_BY_NAME, run('original-tests', 0, { a: 'pass' })],
      EDITS_A_TEST,
    ],
  ])('and that %s is %s', (_, expected, runs, plan = {}) => {
    const order = anOrder({
      terms: { kind: 'change', proof: 'demonstrated', checks: [{ name: 'test', run: 'true' }] },
    });
    const changes = { files: [{ path: 'a.js' }], candidate: { tree: TREE } };
    const receipts = [COMMAND, CLEAN, { ...NO_TESTS_CHANGED, ...plan }, ...runs];
    expect(verdict(order, { changes, receipts })).toBe(expected);
  });
});
