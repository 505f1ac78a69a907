import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tryCheck } from '../../app/operations/doctor-checks-and-jobs.js';
import { checkBase } from '../../jobs/worker/checks/recheck.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { folder } from '../support/files.js';
import { anOrder } from '../support/orders.js';
import { needs } from '../support/programs.js';
import { NODE, projectIn } from '../support/proof.js';
import { openWithSeats } from '../support/seats.js';
import { commission, open, outcomeOf, runNight } from '../support/session.js';

const MODULES = join(import.meta.dirname, '../../node_modules');
const { signal } = new AbortController();

async function resultsOf(check, files) {
  const { workspace, clock } = open(folder(files));
  const order = anOrder({ link: [MODULES], terms: { checks: [{ name: 'test', ...check }] } });
  const [run] = await checkBase(order, localFolders(workspace), clock, signal);
  return run.tests ?? run;
}

/** Each sample has a test that passes, one that fails, and one that is skipped. */
const oneOfEach = (title, message) => ({
  total: 3,
  passed: 1,
  cases: [{ title, message: expect.stringContaining(message) }],
});
const suite = (head, skip = 'it.skip') => `${head}
describe('sums', () => {
  it('adds', () => {});
  it('subtracts', () => { throw new Error('got 1'); });
  ${skip}('divides', () => {});
});`;
const scripts = (test) => ({ 'package.json': JSON.stringify({ scripts: { test } }) });
const withRunners = (command) => ({ run: `PATH=${MODULES}/.bin:$PATH ${command}` });

describe('per-test results are read with no change to the command', () => {
  test.each([
    ['node --test', "const { describe, it } = require('node:test');"],
    ['node --test --test-reporter=dot', "const { describe, it } = require('node:test');"],
    ['vitest run --globals --bail 1', ''],
    ['jest --bail', ''],
    ['mocha --reporter spec -b', ''],
  ])('from %s, run by npm', async (runner, head) => {
    const results = await resultsOf(withRunners('npm test'), { ...scripts(runner), 'test/a.test.js': suite(head) });
    const title = runner.startsWith('mocha') ? 'sums > subtracts' : 'test/a.test.js > sums > subtracts';
    expect(results).toMatchObject(oneOfEach(title, 'got 1'));
  });

  test.each(['node --test', 'vitest run', 'jest'])('from %s, with a file that cannot load', async (runner) => {
    const results = await resultsOf(withRunners(runner), {
      ...scripts(runner),
      'test/a.test.js': "require('./gone.js');",
    });
    expect(results.cases).toMatchObject([
      { title: 'test/a.test.js', isFile: true, message: expect.stringContaining('gone.js') },
    ]);
  });

  test('except from mocha, when a file exits while it is loaded', async () => {
    expect(await resultsOf(withRunners('mocha'), { 'test/a.js': 'process.exit(0);' })).toMatchObject({
      kind: 'unreadable',
    });
  });

  test('from tape, whose assertions are grouped under their test', async () => {
    const file = `const test = require('${MODULES}/tape');
test('adds', (t) => { t.ok(1); t.ok(2); t.end(); });
test('subtracts', (t) => { t.ok(1); t.equal(1, 2); t.ok(1); t.end(); });
test('divides', (t) => { t.skip('later'); t.end(); });`;
    expect(await resultsOf({ run: 'node a.js' }, { 'a.js': file })).toMatchObject(oneOfEach('subtracts', 'actual: 1'));
  });

  const UNITTEST = {
    'test_sums.py': `import logging, unittest
class Sums(unittest.TestCase):
    def test_adds(self):
        """Has a docstring."""
        print('noise')
    def test_subtracts(self):
        with self.subTest(n=1):
            self.assertEqual(1, 2)
    def test_divides(self):
        logging.warning('noise')
        self.skipTest('later')
if __name__ == '__main__':
    unittest.main()
`,
  };

  describe('in Python', () => {
    needs('python3', 'pytest', 'make');

    test.each([
      ['make', 'test_sums.Sums.test_subtracts'],
      ['python3 test_sums.py', '__main__.Sums.test_subtracts'],
    ])('from unittest, run by %s', async (run, title) => {
      const files = { ...UNITTEST, Makefile: 'test:\n\tpython3 -m unittest -f\n' };
      expect(await resultsOf({ run }, files)).toMatchObject(oneOfEach(title, 'AssertionError: 1 != 2'));
    });

    test('from pytest, which continues past a file that cannot load, even with -x', async () => {
      const results = await resultsOf(
        { run: 'pytest -x' },
        { 'test_a.py': 'import gone', 'test_b.py': 'def test_b(): pass' },
      );
      expect(results).toMatchObject({
        passed: 1,
        cases: [{ isFile: true, message: expect.stringContaining("'gone'") }],
      });
    });
  });

  describe('in Go', () => {
    needs('go');

    test('from go test, with no effect on go vet', async () => {
      const file = `package sums
import "testing"
func TestAdds(t *testing.T) {}
func TestSubtracts(t *testing.T) { t.Error("got 1") }
func TestDivides(t *testing.T) { t.Skip() }`;
      const results = await resultsOf(
        { run: 'test -z "$(go vet 2>&1)" && go test -C . -failfast' },
        { 'go.mod': 'module sums', 'a_test.go': file },
      );
      expect(results).toMatchObject(oneOfEach('sums > TestSubtracts', 'got 1'));
    });
  });

  describe('in Rust', () => {
    needs('cargo');

    test('from cargo test, which continues past a failure', async () => {
      // Tests have a home folder of their own, and rustup keeps its toolchains in the real one.
      const rustup = join(userInfo().homedir, '.rustup');
      if (existsSync(rustup)) process.env.RUSTUP_HOME = rustup;
      onTestFinished(() => void delete process.env.RUSTUP_HOME);
      const files = {
        'Cargo.toml': '[package]\nname = "sums"\nversion = "0.1.0"\n[lib]\ndoctest = false\n',
        'src/lib.rs': '#[test]\nfn subtracts() { panic!("got 1") }\n#[test]\n#[ignore]\nfn divides() {}\n',
        'tests/more.rs': '#[test]\nfn adds() {}\n',
      };
      expect(await resultsOf({ run: 'cargo test -q' }, files)).toMatchObject(
        oneOfEach('sums > src/lib.rs > subtracts', 'got 1'),
      );
    });
  });
});

describe('a JUnit file that the author names', () => {
  const REPORT = '<testsuite><testcase name="adds"/></testsuite>';
  const verdictAfter = async (write, files = {}) => {
    const session = openWithSeats(
      {},
      { checks: { test: { run: 'sh < write', junit: 'out/*.xml' } } },
      { write: `mkdir -p out; echo '${REPORT}' > out/a.xml`, ...files },
    );
    const id = commission(session, `cat > write <<'END'\nmkdir -p out; ${write}\nEND`, { checks: ['test'] });
    await runNight(session);
    return outcomeOf(session, id).attempt.verdict;
  };

  test('is read', async () => {
    const { checks } = await verdictAfter(
      `echo '<testsuite><testcase name="adds"><failure/></testcase></testsuite>' > out/b.xml`,
    );
    expect(checks).toMatchObject([{ tests: { broken: ['adds'] } }]);
  });

  test.each([
    ['cut off', `echo '${REPORT.slice(0, -5)}' > out/a.xml`, 'out/a.xml cannot be read: it is cut off'],
    ['100 MB long', 'truncate -s 100M out/a.xml', 'out/a.xml is 100 MB, over the limit of 16 MB'],
    ['only committed, and not written', 'true', 'it did not write out/*.xml'],
    ['a link', 'ln -s ../report out/a.xml', 'it did not write out/*.xml'],
  ])('never gives a pass if it is %s, and the verdict says why', async (_, write, cause) => {
    const { result, reasons } = await verdictAfter(write, { 'out/a.xml': REPORT, report: REPORT });
    expect(result).toBe('unverified');
    expect(reasons[0].message).toContain(cause);
  });
});

test('100 MB of TAP gives no results, and no pass even if the base had none', async () => {
  const session = openWithSeats({}, { checks: { test: 'sh < print' } }, { print: 'true' });
  const id = commission(session, `echo 'echo TAP version 13; yes ok | head -c 100000000' > print`, {
    checks: ['test'],
  });
  await runNight(session);
  expect(outcomeOf(session, id).attempt.verdict.reasons).toEqual([
    { code: 'check-unavailable', message: expect.stringContaining('its output is over the limit of 16 MB') },
  ]);
});

test.each([
  [NODE.check, { result: 'pass', detail: expect.stringContaining('with results for 2 tests'), fix: null }],
  [
    'true',
    { result: 'pass', detail: expect.stringContaining('no results by test'), fix: expect.stringContaining('junit') },
  ],
  ['echo TAP version 13', { result: 'fail', detail: expect.stringContaining('cut off') }],
])('doctor says whether %s gives per-test results', async (run, expected) => {
  expect(await tryCheck(openWithSeats({}, {}, projectIn(NODE)), { name: 'test', run }, folder(), signal)).toMatchObject(
    expected,
  );
});
