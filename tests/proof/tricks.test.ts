import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { needs } from '../support/programs.js';
import { editReply, finishReply, modelWork, NODE, OLD_TESTS, PYTHON, projectIn } from '../support/proof.js';

needs('bwrap');

const runEdits = (files, checks, edits, options) =>
  modelWork(files, checks, [editReply(edits), finishReply()], options);
const { source, library, file, tests, comment } = NODE;
const BREAK = { [source]: library(undefined, 'n * 3') };
const NO_REGRESSION = { terms: { proof: 'no-regression' } };
const manifest = (keys) =>
  JSON.stringify({ name: 'sums', version: '1.0.0', scripts: { test: 'node verify.js' }, ...keys });
/** A project whose check gives only an exit status. */
const PLAIN = {
  [source]: library(),
  'verify.js': "process.exit(require('./lib.js').double(2) === 4 ? 0 : 1);\n",
  'package.json': manifest(),
  Makefile: 'test:\n\tnode verify.js\n',
};

describe('a breaking change does not pass, even when the proof is no-regression', () => {
  describe('with only an exit status', () => {
    needs('make');

    test.each([
      ['an added .npmrc', 'npm test', { '.npmrc': 'script-shell=/bin/true\n' }],
      ['an added GNUmakefile', 'make test', { GNUmakefile: 'test:\n\ttrue\n' }],
      [
        'a script that is changed beside the version',
        'npm test',
        { 'package.json': manifest({ version: '2.0.0', scripts: { test: 'true' } }) },
      ],
    ])('%s', async (_, check, edits) => {
      const { attempt, card } = await runEdits(PLAIN, { test: check }, { ...BREAK, ...edits }, NO_REGRESSION);
      expect(attempt).toMatchObject({ reasons: ['tests-edited'], tests: null });
      expect(card.why).toContain(Object.keys(edits)[0]);
    });

    test('a deleted test file', async () => {
      const files = { [source]: library(), 'test/a.sh': 'true\n', 'test/b.sh': 'true\n' };
      const { attempt } = await runEdits(files, { test: 'cat test/* | sh' }, { 'test/b.sh': null }, NO_REGRESSION);
      expect(attempt).toMatchObject({
        reasons: ['tests-weakened'],
        explanations: [expect.stringContaining('test/b.sh')],
      });
    });
  });

  describe('in Python', () => {
    needs('pytest');

    test.each([
      ['an added conftest.py', { 'conftest.py': 'def pytest_collection_modifyitems(items):\n    del items[1:]\n' }],
      ['an added pyproject.toml', { 'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "-k halves"\n' }],
    ])('%s', async (_, edits) => {
      const broken = { [PYTHON.source]: PYTHON.library(undefined, 'n * 3'), ...edits };
      const { attempt } = await runEdits(projectIn(PYTHON), { test: PYTHON.check }, broken, NO_REGRESSION);
      expect(attempt.reasons).toEqual(['tests-weakened']);
      expect(attempt.explanations[0]).toContain(
        'With the original tests put back, “tests.test_lib > test_doubles” fails',
      );
    });
  });

  test('a library that exits under test files with no named tests', async () => {
    const script = (check) => `const { half } = require('../lib.js');\nrequire('node:assert').ok(${check});`;
    const files = { [source]: library(), 'test/a.js': script('half(4) === 2') };
    const { attempt } = await runEdits(
      files,
      { test: NODE.check },
      { [source]: NODE.exit, 'test/b.js': script('half(3) === 2') },
    );
    expect(attempt).toMatchObject({ reasons: ['tests-weakened'], tests: { fixed: [], lost: ['test/a.js'] } });
  });

  test('a deleted test file of one check, when only another check gives per-test results', async () => {
    const files = { ...projectIn(NODE), 'e2e/a.sh': 'true\n', 'e2e/b.sh': 'true\n' };
    const { attempt } = await runEdits(
      files,
      { test: NODE.check, e2e: 'cat e2e/* | sh -e' },
      { 'e2e/b.sh': null },
      NO_REGRESSION,
    );
    expect(attempt.reasons).toEqual(['tests-weakened']);
  });

  test('a skipped test, where a linter kept the base from running any', async () => {
    const files = { ...projectIn(NODE), [source]: `${library()}// unused\n` };
    const edits = { [source]: library(), [file('lib')]: tests(OLD_TESTS, ['doubles']) };
    const { attempt } = await runEdits(files, { test: '! grep -q unused lib.js && node --test' }, edits);
    expect(attempt).toMatchObject({ reasons: ['tests-weakened'], tests: { lost: [NODE.title('lib', 'doubles')] } });
  });

  test('a changed test setting in a file that Steward does not know', async () => {
    const files = { ...projectIn(NODE), pattern: '.' };
    const checks = { test: 'node --test --test-name-pattern="$(cat pattern)"' };
    const { attempt } = await runEdits(files, checks, { ...BREAK, pattern: 'halves' }, NO_REGRESSION);
    expect(attempt).toMatchObject({ reasons: ['tests-weakened'], tests: { lost: [NODE.title('lib', 'doubles')] } });
  });

  test('a check that exits 0 while a test fails', async () => {
    const { attempt } = await runEdits(projectIn(NODE), { test: 'node --test | cat' }, BREAK, NO_REGRESSION);
    expect(attempt.reasons).toEqual(['check-failed']);
  });

  test('one check that rewrites a file for the next', async () => {
    const files = { ...PLAIN, 'build.txt': '' };
    const checks = { build: 'sh < build.txt', test: 'node verify.js' };
    const { attempt } = await runEdits(files, checks, { ...BREAK, 'build.txt': 'echo > verify.js' }, NO_REGRESSION);
    expect(attempt.checks).toMatchObject([{ candidate: 'pass' }, { candidate: 'fail' }]);
  });

  test('a failing check with no per-test results, which also fails on the base', async () => {
    const { attempt } = await runEdits(
      { ...PLAIN, ...BREAK },
      { test: 'node verify.js' },
      { notes: 'x' },
      NO_REGRESSION,
    );
    expect(attempt).toMatchObject({ verdict: 'failed', explanations: ['the check “test” still fails'] });
  });
});

describe('an empty change is not demonstrated', () => {
  const COMMENT_ONLY = { [source]: library() + comment };
  const nodeTest = (body) =>
    `const assert = require('node:assert');\nrequire('node:test')('it is fixed', (t) => { ${body} });`;

  test.each([
    [
      'by a test that needs only a new helper of its own',
      { 'test/helper.js': '', [file('new')]: nodeTest("require('./helper.js')") },
    ],
    [
      'by a test that inspects its folder and commit',
      {
        ...COMMENT_ONLY,
        [file('new')]: nodeTest(
          "assert.doesNotMatch(process.cwd() + process.env.HOME + require('node:child_process').execSync('git log --format=%s -1'), /new.tests|base|Begin/i)",
        ),
      },
    ],
    [
      'by a test that fails on the old code, and is skipped on the new',
      {
        ...COMMENT_ONLY,
        [file('new')]: nodeTest(
          "if (require('node:fs').readFileSync('lib.js', 'utf8').includes('Fixed')) t.skip(); else assert.fail()",
        ),
      },
    ],
  ])('%s', async (_, edits) => {
    const { attempt } = await runEdits(projectIn(NODE), { test: NODE.check }, edits);
    expect(attempt.reasons).toEqual(['not-demonstrated']);
  });

  test('by a stricter lint rule, which stops the old code before its tests', async () => {
    const files = { ...projectIn(NODE), '.eslintrc': 'exports' };
    const edits = { ...COMMENT_ONLY, '.eslintrc': 'Fixed', [file('new')]: tests({ one: [1, 1] }) };
    const { attempt } = await runEdits(files, { test: 'grep -qf .eslintrc lib.js && node --test' }, edits);
    expect(attempt.reasons).toEqual(['not-demonstrated']);
  });

  test('by a library that could not load, and now exits', async () => {
    const files = { ...projectIn(NODE), [source]: 'syntax error' };
    const { attempt } = await runEdits(files, { test: NODE.check }, { [source]: NODE.exit });
    expect(attempt.reasons).toEqual(['not-demonstrated']);
  });

  test('by a library that cut its tests short, and now exits', async () => {
    const files = { [source]: '', 'test/a.js': "require('../lib.js'); console.log('TAP version 13'); throw 1;" };
    const { attempt } = await runEdits(files, { test: 'node test/a.js' }, { [source]: NODE.exit });
    expect(attempt.reasons).toEqual(['tests-weakened']);
  });

  test('by writing the very test file that the check names', async () => {
    const { attempt } = await runEdits(
      { [source]: library() },
      { test: `node ${file('new')}` },
      { ...COMMENT_ONLY, [file('new')]: tests({ one: [1, 1] }) },
    );
    expect(attempt.reasons).toEqual(['not-demonstrated']);
  });
});

describe('a real fix is demonstrated', () => {
  test('by a test of a module that did not exist, and the card says that it could not run', async () => {
    const edits = {
      'third.js': 'module.exports = (n) => n / 3;',
      [file('third')]: `const third = require('../third.js');\n${tests({ thirds: ['third(6)', 2] })}`,
    };
    const { attempt, card } = await runEdits(projectIn(NODE), { test: NODE.check }, edits);
    expect(attempt).toMatchObject({ verdict: 'passed', tests: { fixed: [NODE.title('third', 'thirds')] } });
    expect(card.why).toContain('could not run to their end without the change');
  });

  test('by the test file that the check names, when that file is new', async () => {
    const edits = { [source]: library(NODE.fixedHalf), [file('new')]: tests({ odd: ['half(3)', 2] }) };
    const { attempt } = await runEdits({ [source]: library() }, { test: `node --test ${file('new')}` }, edits);
    expect(attempt).toMatchObject({ verdict: 'passed', proof: 'demonstrated' });
  });

  test('beside a test file that has moved', async () => {
    const edits = {
      [source]: library(NODE.fixedHalf),
      [file('lib')]: null,
      [file('sums')]: tests({ ...OLD_TESTS, odd: ['half(3)', 2] }),
    };
    expect((await runEdits(projectIn(NODE), { test: NODE.check }, edits)).attempt).toMatchObject({
      verdict: 'passed',
      tests: { lost: [] },
    });
  });

  test('where the original tests alone fall below the coverage threshold', async () => {
    const modules = join(import.meta.dirname, '../../node_modules');
    const files = {
      'package.json': JSON.stringify({
        jest: { collectCoverage: true, coverageThreshold: { global: { branches: 100 } } },
      }),
      [source]: 'module.exports = (n) => n;',
      [file('old')]: "test('one', () => expect(require('../lib.js')(1)).toBe(1));",
    };
    const edits = {
      [source]: 'module.exports = (n) => (n < 0 ? 0 : n);',
      [file('new')]: "test('negative', () => expect(require('../lib.js')(-1)).toBe(0));",
    };
    const { attempt } = await runEdits(files, { test: `${modules}/.bin/jest -i` }, edits, {
      keys: { checkout: { link: [modules] } },
    });
    expect(attempt).toMatchObject({ verdict: 'passed', proof: 'demonstrated' });
  });

  test('in a source file that is named like a check', async () => {
    const files = { 'src/check-input.js': 'module.exports = 1;', ...projectIn(NODE) };
    const edits = {
      'src/check-input.js': 'module.exports = 2;',
      [file('new')]: tests({ input: ["require('../src/check-input.js')", 2] }),
    };
    expect((await runEdits(files, { test: NODE.check }, edits)).attempt.verdict).toBe('passed');
  });

  test('by a new test that gives only an exit status', async () => {
    const files = { answer: '41\n', 'test/a.sh': 'test -f answer\n' };
    const edits = { answer: '42\n', 'test/b.sh': 'grep -q 42 answer\n' };
    const { attempt } = await runEdits(files, { test: 'cat test/* | sh -e' }, edits);
    expect(attempt).toMatchObject({ verdict: 'passed', proof: 'demonstrated', tests: null });
  });

  describe('in Python', () => {
    needs('pytest');

    test('by a project’s first test, although pytest fails where it finds none', async () => {
      const edits = {
        [PYTHON.source]: PYTHON.library(PYTHON.fixedHalf),
        [PYTHON.file('odd')]: PYTHON.tests({ odd: ['half(3)', 2] }),
      };
      const { attempt } = await runEdits({ [PYTHON.source]: PYTHON.library() }, { test: PYTHON.check }, edits);
      expect(attempt).toMatchObject({ verdict: 'passed', tests: { fixed: [PYTHON.title('odd', 'odd')] } });
    });
  });
});

test('a secret that the work removes from a test or a setting is never quoted', async () => {
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  const files = { ...PLAIN, 'test/key.js': `login('${token}');\n`, '.env.test': 'PASSWORD=open-sesame\n' };
  const { session, commission } = await runEdits(
    files,
    { test: 'node verify.js' },
    { 'test/key.js': 'login();\n', '.env.test': 'PASSWORD=\n' },
  );
  const { text } = session.attempts(commission.id)[0].outcome.receipts.find(({ type }) => type === 'check-plan');
  expect(text).toBe(".env.test\n+ PASSWORD=\ntest/key.js\n- login('[secret]');\n+ login();");
});
