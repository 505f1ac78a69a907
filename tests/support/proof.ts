import { commissionDetails } from '../../app/usecases/details.js';
import { commissionJson } from '../../app/views/commissions.js';
import { openCards } from '../../store/cards.js';
import { callTool, provider } from './provider.js';
import { clause, ratifyClauses } from './rulings.js';
import { openWithSeats } from './seats.js';
import { brief, runNight } from './session.js';

/** A library whose `half` rounds the wrong way, in each language. `tests` writes a test file from names and assertions. */
export const NODE = {
  name: 'node:test',
  programs: [],
  check: 'node --test',
  source: 'lib.js',
  library: (half = 'Math.floor(n / 2)', double = 'n * 2') =>
    `exports.half = (n) => ${half};\nexports.double = (n) => ${double};\n`,
  fixedHalf: 'Math.ceil(n / 2)',
  comment: '// Fixed.\n',
  exit: 'process.exit(0);\n',
  file: (name) => `test/${name}.test.js`,
  title: (file, name) => `test/${file}.test.js > ${name}`,
  tests: (cases, skipped = []) =>
    [
      "const { test } = require('node:test');\nconst assert = require('node:assert');\nconst { half, double } = require('../lib.js');",
      ...Object.entries(cases).map(
        ([name, [actual, expected]]) =>
          `test${skipped.includes(name) ? '.skip' : ''}('${name}', () => assert.strictEqual(${actual}, ${expected}));`,
      ),
    ].join('\n'),
};

/** Runs the tests of a `NODE` project in one process, where `node --test` takes three or more. A title has no file in it. */
export const QUICK_NODE_CHECK = `node -e "for (const name of fs.readdirSync('test')) require('./test/' + name)"`;

export const PYTHON = {
  name: 'pytest',
  programs: ['pytest'],
  check: 'PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 PYTHONPATH=. pytest -q',
  source: 'lib.py',
  library: (half = 'n // 2', double = 'n * 2') => `half = lambda n: ${half}\ndouble = lambda n: ${double}\n`,
  fixedHalf: '-(-n // 2)',
  comment: '# Fixed.\n',
  exit: 'import os\nos._exit(0)\n',
  file: (name) => `tests/test_${name}.py`,
  title: (file, name) => `tests.test_${file} > test_${name}`,
  tests: (cases, skipped = []) =>
    [
      'import pytest\nfrom lib import half, double',
      ...Object.entries(cases).map(
        ([name, [actual, expected]]) =>
          `${skipped.includes(name) ? '@pytest.mark.skip\n' : ''}def test_${name}():\n    assert ${actual} == ${expected}`,
      ),
    ].join('\n'),
};

export const OLD_TESTS = { halves: ['half(4)', 2], doubles: ['double(2)', 4] };

export function projectIn(language, tests = OLD_TESTS) {
  return { [language.source]: language.library(), [language.file('lib')]: language.tests(tests) };
}

/** A reply that writes these files, and deletes those that are null. */
export function editReply(files) {
  const calls = Object.entries(files).map(([path, text]) =>
    text === null ? ['run', { command: `rm ${path}` }] : ['edit', { path, new: text }],
  );
  return { calls };
}

export const finishReply = (account = {}) => callTool('finish', { outcome: 'done', report: 'Fixed.', ...account });

/**
 * Runs a night in which a scripted model makes a change. Returns the last attempt, in the CLI's JSON form, and the
 * card.
 */
export async function modelWork(files, checks, script, { terms = {}, keys = {}, reviews = [] } = {}) {
  const server = await provider(script, { reviews });
  const session = openWithSeats({ main: server.seat() }, { checks, ...keys }, files);
  if (terms.effects) ratifyClauses(session, clause('Reach out', `allow: [${terms.effects}]`));
  const id = brief(session, 'Round halves up', { kind: 'change', checks: Object.keys(checks), ...terms });
  const { report } = await runNight(session);
  const attempts = session.attempts(id);
  const commission = commissionJson(session, commissionDetails(session.store, id));
  const cards = openCards(session.store);
  const runs = attempts[0].outcome.receipts.flatMap(({ type, on }) => (type === 'check' ? on : []));
  return { session, server, report, commission, attempt: commission.attempts.at(-1), cards, card: cards[0], runs };
}

export const evidenceOf = ({ evidence }) => Object.fromEntries(evidence);
export const optionsOf = ({ options }) => options.map(({ name }) => name);
