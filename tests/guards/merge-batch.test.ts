import { describe, expect, test } from 'vitest';
import { Bisection } from '../../orchestrator/merge/bisection.js';
import { canShareChecks, orderForBatch } from '../../orchestrator/merge/shared-terms.js';
import { CLASH, outcomes, withChanges } from '../support/batch.js';
import { commit } from '../support/files.js';
import { anOrder } from '../support/orders.js';
import { clause, ratifyClauses } from '../support/rulings.js';
import { events } from '../support/session.js';

const IS_CLASH = "['bad', 'strict'].every(require('node:fs').existsSync)";

describe('a later change does not hide that an earlier one fails', () => {
  const tests = { 'tests/clash.sh': `${CLASH}\n`, 'tests/other.sh': 'true\n' };
  const everyTest = 'for t in tests/*.sh; do sh $t || exit 1; done';
  const script = { 'check.sh': `${CLASH}\n` };
  const manifest = (test) => JSON.stringify({ scripts: { test } });
  const npmTest = `sh -c "$(node -p 'require("./package.json").scripts.test')"`;

  test.each([
    ['deleting the test', 'rm tests/clash.sh', tests, everyTest],
    ['rewriting the test', 'echo true > tests/clash.sh', tests, everyTest],
    ['adding a line to the test', 'echo true >> tests/clash.sh', tests, everyTest],
    ['adding a line to the check’s script', 'echo true >> check.sh', script, 'sh check.sh'],
    [
      'changing a script that the check finds by a pattern',
      'echo true > ci/clash.sh',
      { 'ci/clash.sh': `${CLASH}\n` },
      everyTest.replace('tests/', 'ci/'),
    ],
    [
      'changing a program that the check’s script calls',
      'echo > verify.js',
      { 'check.sh': 'sh ci/all.sh', 'ci/all.sh': 'node verify.js', 'verify.js': `process.exit(+(${IS_CLASH}))` },
      'sh check.sh',
    ],
    ['adding a runner’s settings', 'touch conftest.py', {}, `[ -e conftest.py ] || ${CLASH}`],
    [
      'changing package.json',
      `echo '${manifest('true')}' > package.json`,
      { 'package.json': manifest(CLASH) },
      npmTest,
    ],
  ])('by %s', async (_, weaken, files, check) => {
    const session = await withChanges(['touch bad', weaken], { files, check });
    commit(session.root, 'Be strict', { strict: '' });
    const merged = await session.merge(session.ids, { force: true });
    expect(outcomes(merged)).toEqual([expect.stringContaining('fails once it is merged'), 'merged']);
  });

  test('by adding a line that turns off the test which the earlier one added to the same file', async () => {
    const works = ['touch a', `touch bad; echo '${CLASH}' >> tests/all.sh`, 'sed -i "1a exit 0" tests/all.sh'];
    const session = await withChanges(works, { files: { 'tests/all.sh': ':\n'.repeat(9) }, check: everyTest });
    commit(session.root, 'Be strict', { strict: '' });
    expect(outcomes(await session.merge())).toEqual(['merged', expect.stringContaining('fails once'), 'merged']);
  });

  describe('by code that makes a test skip itself', () => {
    const check =
      'cat tests/*.tap.sh | sh | { echo "TAP version 13"; grep ok > $TMPDIR/out; cat $TMPDIR/out; echo 1..$(wc -l < $TMPDIR/out); ! grep -q "^not" $TMPDIR/out; }';
    const clash = `if [ -e off ]; then echo "ok - clash # SKIP"; elif ${CLASH}; then echo "ok - clash"; else echo "not ok - clash"; fi`;
    const passes = (name) => `echo "ok - ${name}"`;
    const adds = (name, text) => `echo '${text}' > tests/${name}.tap.sh`;
    const old = { 'tests/old.tap.sh': `${passes('old')}\n` };
    const withClash = { ...old, 'tests/clash.tap.sh': `${clash}\n` };
    const turnsOff = `touch off; ${adds('new', passes('new'))}`;

    test.each([
      ['that the earlier one added', old, [`touch bad; ${adds('clash', clash)}`, turnsOff]],
      ['as its own gate saw', withClash, ['touch bad', 'touch off'], { 'tests/more.tap.sh': `${passes('more')}\n` }],
      ['where its own gate ran no tests', withClash, ['touch bad', ['touch off', { checks: [] }]]],
    ])('%s', async (_, files, works, addedSince) => {
      const session = await withChanges(works, { files, check });
      commit(session.root, 'Be strict', { strict: '', ...addedSince });
      const merged = await session.merge(session.ids, { force: true });
      expect(outcomes(merged)).toEqual([expect.stringContaining('clash'), 'merged']);
    });

    test('in a second check, which gives no results by test', async () => {
      const writesTests = `touch bad; echo '[ -e off ] || ${CLASH}' > tests/clash.e2e.sh; ${adds('new', passes('new'))}`;
      const session = await withChanges(
        [writesTests, 'touch off'].map((work) => [work, { checks: ['test', 'e2e'] }]),
        { files: { ...old, 'tests/old.e2e.sh': 'true\n' }, check, checks: { e2e: everyTest.replace('*', '*.e2e') } },
      );
      commit(session.root, 'Be strict', { strict: '' });
      expect(outcomes(await session.merge())).toEqual([expect.stringContaining('fails once'), 'merged']);
    });

    test('and changes whose new tests all run need one run', async () => {
      const works = ['a', 'b'].map((name) => `touch ${name}; ${adds(name, passes(name))}`);
      expect(await (await withChanges(works, { files: old, check })).merge()).toMatchObject({ checkRuns: 1 });
    });
  });

  test('and changes that only add tests still share a batch, with a run for the earlier tests and one for the new', async () => {
    const works = ['touch a', 'echo true >> tests/other.sh', 'echo true > tests/new.sh'];
    const session = await withChanges(works, { files: tests, check: everyTest });
    expect(await session.merge()).toMatchObject({ summary: '3 of 3 merged, with 3 check runs.' });
  });
});

describe('the terms of a shared check', () => {
  test('a change that has the network is checked apart from one that has not', async () => {
    const before = (session) => ratifyClauses(session, clause('Online', 'allow: [network]'));
    const session = await withChanges(['touch a', ['touch b', { effects: ['network'] }], 'touch c'], { before });
    expect(outcomes(await session.merge())).toEqual(['merged', 'merged', 'merged']);
    expect(events(session, 'merge.checked').map(({ merges }) => merges.length)).toEqual([1, 1, 1]);
  });

  const checks = [{ name: 'test', run: 'make test' }];
  test.each([
    ['files that only it may see decrypted', { cleaned: ['abc'] }],
    ['other keys to keep secret', { keyEnvs: ['KEY'] }],
    ['another command under the same name', { terms: { checks: [{ name: 'test', run: 'true' }] } }],
    ['a check that reads its item', { terms: { checks: [{ name: 'own', run: 'verify "$STEWARD_ITEM"' }] } }],
  ])('are not shared with a change that has %s', (_, other) => {
    expect(canShareChecks(anOrder({ terms: { checks } }), anOrder({ terms: { checks } }))).toBe(true);
    expect(canShareChecks(anOrder({ terms: { checks } }), anOrder(other))).toBe(false);
  });

  test('are a model’s if any of the work is a model’s, with the shortest time limit', () => {
    const submission = { model: 'some-model' };
    const orders = [anOrder({ terms: { checks, timeoutMs: 5 } }), anOrder({ submission, terms: { checks } })];
    expect(orderForBatch(orders.map((order) => ({ order })))).toMatchObject({
      submission,
      terms: { checks, timeoutMs: 5 },
    });
  });
});

describe('bisecting ten merges', () => {
  function bisect(isBad) {
    const bisection = new Bisection();
    let waiting = Array.from({ length: 10 }, (_, id) => ({ id }));
    const refused = [];
    let runs = 0;
    for (; waiting.length > 0; runs += 1) {
      const batch = bisection.next(waiting);
      const isRed = batch.some(({ id }) => isBad(id));
      if (isRed && batch.length > 1) bisection.failed(batch, 'half');
      else waiting = waiting.slice(batch.length);
      if (!isRed) bisection.landed();
      else if (batch.length === 1) {
        bisection.failedAlone();
        refused.push(batch[0].id);
      }
    }
    return { refused, runs };
  }

  test('finds one bad merge in at most seven runs, wherever it is', () => {
    for (let bad = 0; bad < 10; bad += 1) {
      const { refused, runs } = bisect((id) => id === bad);
      expect(refused).toEqual([bad]);
      expect(runs).toBeLessThanOrEqual(7);
    }
  });

  test('takes the rest together once it has found the bad one', () => {
    expect(bisect((id) => id === 5).runs).toBe(6);
  });

  test('searches only once if all of them fail', () => {
    expect(bisect(() => true).runs).toBe(14);
  });
});
