import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sayFailedRun } from '../../core/records/failure.js';
import { failureKey } from '../../core/records/test-results.js';
import { withoutGoEvents } from '../../jobs/worker/checks/results/go.js';
import { readResults } from '../../jobs/worker/checks/results/read.js';
import { read } from '../support/files.js';
import { ran } from '../support/orders.js';

const GO = read(import.meta.dirname, 'printed/go-1.26.txt');
const CARGO = read(import.meta.dirname, 'printed/cargo-1.95.txt');
const JUNIT = `<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="Sums">
    <testcase classname="a.Sums" name="adds 1 &lt; 2"/>
    <testcase classname="a.Sums" name="007"><error message="got 1">at line 3</error></testcase>
    <testcase classname="a.Sums" name="later"><skipped/><failure/></testcase>
    <testsuite name="inner"><testcase name="twice"/><testcase name="twice"/></testsuite>
  </testsuite>
</testsuites>`;
const TAP =
  'TAP version 14\n# Subtest: sums\n    ok 1 - adds\n    not ok 2 - later # TODO\n    1..2\nok 1 - sums\nnot ok 2 - alone\n1..2\n';

const fromOutput = (output) => readResults([], output, '/check');
const fromFile = (format, text) => readResults([{ name: 'report', format, text }], '', '/check');
const resultsIn = ({ cases }) => Object.fromEntries(cases.map(({ title, result }) => [title, result]));

test('go: reads tests, subtests, a package that does not compile, and a test that exits', () => {
  const results = fromOutput(GO);
  expect(resultsIn(results)).toEqual({
    'example.com/sums > TestAdds': 'pass',
    'example.com/sums > TestLater': 'skip',
    'example.com/sums > TestTable/zero': 'pass',
    'example.com/sums > TestTable/negative': 'fail',
    'example.com/sums/broken': 'fail',
    'example.com/sums/crash > TestExits': 'fail',
  });
  expect(results.cases.find(({ isFile }) => isFile).message).toContain('undefined: Missing');
  expect(withoutGoEvents(GO)).toContain('\n--- PASS: TestAdds');
});

test('cargo: names each test with its binary, and a doc test without its line number', () => {
  const results = fromOutput(CARGO);
  expect(resultsIn(results)).toEqual({
    'sums > src/lib.rs > tests::adds': 'pass',
    'sums > src/lib.rs > tests::later': 'skip',
    'sums > src/lib.rs > tests::negative': 'fail',
    'sums > src/lib.rs > tests::overflows': 'pass',
    'outside > tests/outside.rs > adds': 'pass',
    'sums > src/lib.rs - add': 'pass',
  });
  expect(results.cases.find(({ result }) => result === 'fail').message).toMatch(/left: -1\n right: 3$/);
});

test.each([JUNIT, JUNIT.replaceAll('\n', '\r\n')])(
  'JUnit: reads entities, nested suites, a failing to-do and a repeated name',
  (xml) => {
    expect(resultsIn(fromFile('junit', xml))).toEqual({
      'a.Sums > adds 1 < 2': 'pass',
      'a.Sums > 007': 'fail',
      'a.Sums > later': 'skip',
      'Sums > inner > twice': 'pass',
      'Sums > inner > twice [#2]': 'pass',
    });
  },
);

test('TAP: reads subtests and to-dos', () => {
  expect(resultsIn(fromOutput(TAP))).toEqual({ 'sums > adds': 'pass', 'sums > later': 'skip', alone: 'fail' });
});

test.each([
  'TAP version 13\nok 1 - a\n1..1\nTAP version 13\nok 1 - b\n1..1\n',
  '1..1\nok 1 - a\n1..1\nok 1 - b\n',
  'ok 1 - a\n1..1\nok 1 - b\n1..1\n',
  '> npm test\r\n1..2\r\nok 1 - a\r\nnoise\r\nok 2 - b\r\n',
])('TAP: reads several streams, with the plan first or last: %j', (output) => {
  expect(resultsIn(fromOutput(output))).toEqual({ a: 'pass', b: 'pass' });
});

test('output that only resembles a report is not read as a report', () => {
  expect(fromOutput('ok  example.com/sums 0.1s\nok 1 thing\nRan 3 tests in 0.1s\nrunning 2 tests\n')).toBeUndefined();
});

describe('a report that is cut off or malformed gives no results', () => {
  test.each([
    ['go', GO.slice(0, GO.indexOf('"Test":"TestLater"'))],
    ['go, at the end of a line', GO.split('\n').slice(0, 9).join('\n')],
    ['cargo', CARGO.slice(0, CARGO.indexOf('failures:'))],
    ['TAP', TAP.slice(0, -5)],
    ['TAP, short of its plan', '1..3\nok 1\nok 2\n'],
    ['TAP, bailed out', '1..1\nok 1\nBail out!\n'],
    ['unittest', 'test_a (m.C.test_a) ... ok\ntest_b (m.C.test_b) ... '],
  ])('%s', (_, output) => {
    expect(fromOutput(output)).toMatchObject({ kind: 'unreadable' });
  });

  test('JUnit, wherever it is cut', () => {
    fc.assert(
      fc.property(fc.nat(JUNIT.length - 1), (end) => {
        expect(fromFile('junit', JUNIT.slice(0, end)).kind).toBe('unreadable');
      }),
    );
  });

  test.each([
    ['junit', '<html></html>'],
    ['jest', '{"testResults": [{"name": "a"'],
    ['jest', '{"success": true}'],
    ['node-test', '[{"title": "a", "result": "fine"}]'],
  ])('%s: %s', (format, text) => {
    expect(fromFile(format, text)).toMatchObject({
      kind: 'unreadable',
      cause: expect.stringContaining('report cannot be read'),
    });
  });
});

test('with no per-test results, the failure is picked out from the passing lines', () => {
  const log = [
    'ok first',
    'FAILED rounding',
    '  expected 2, got 1',
    ...Array(500).fill('ok no error here'),
    'the end',
  ].join('\n');
  expect(sayFailedRun({ ran: ran(1, log), tests: [] }, 400)).toMatch(
    /FAILED rounding\n {2}expected 2, got 1\n[\s\S]+lines left out[\s\S]+the end$/,
  );
});

test('stray TAP does not spoil a runner’s own report', () => {
  const results = readResults([{ name: 'report', format: 'junit', text: JUNIT }], 'TAP version 13\n', '/check');
  expect(results).toMatchObject({ kind: 'listed', total: 5 });
});

test.each([
  [
    'tape',
    (second) =>
      `TAP version 13\n# gaps\nnot ok 1 first\n${second ? 'not ' : ''}ok 2 second\n1..2\n# tests 2\n# pass  0\n`,
  ],
  [
    'unittest',
    (second) => {
      const fault = (n) =>
        `${'='.repeat(70)}\nFAIL: test_a (m.C.test_a) (n=${n})\n${'-'.repeat(70)}\nAssertionError: ${n}\n\n`;
      return `test_a (m.C.test_a) ... \n${fault(1)}${second ? fault(2) : ''}${'-'.repeat(70)}\nRan 1 test in 0.1s\n\nFAILED (failures=1)\n`;
    },
  ],
])('%s: a second failure in a test that already failed counts as a different failure', (_, output) => {
  const [before, after] = [false, true].map((second) => failureKey(fromOutput(output(second)).cases[0]));
  expect(after).not.toBe(before);
});
