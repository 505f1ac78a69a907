import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openCards } from '../../store/cards.js';
import { cli } from '../support/cli.js';
import { commit, folder, read, write } from '../support/files.js';
import { needs } from '../support/programs.js';
import { editReply, evidenceOf, finishReply, modelWork, NODE, projectIn, QUICK_NODE_CHECK } from '../support/proof.js';
import { openWithSeats } from '../support/seats.js';
import { listener } from '../support/servers.js';
import { commission, outcomeOf, runNight } from '../support/session.js';

needs('bwrap');

async function runChore(session, run, terms = {}) {
  const id = commission(session, run, { checks: Object.keys(session.config.checks), ...terms });
  await runNight(session);
  const [card] = openCards(session.store);
  const merge = async () => {
    const { json } = cli(session.root);
    await json('card', 'answer', card.id, 'merge');
    return json('commission', 'show', id);
  };
  return { ...outcomeOf(session, id), card, merge };
}

test('a formatter’s run over source and tests passes, and is merged from its card', async () => {
  const session = openWithSeats({}, { checks: { test: QUICK_NODE_CHECK } }, projectIn(NODE));
  const { state, merge } = await runChore(session, "sed -i 's/^/  /' lib.js test/*");
  expect(state).toBe('passed');
  expect(await merge()).toMatchObject({ state: 'merged' });
});

test('a rename across source and tests is unverified, and is merged from its card', async () => {
  const session = openWithSeats({}, { checks: { test: QUICK_NODE_CHECK } }, projectIn(NODE));
  const { reasons, merge } = await runChore(session, "sed -i 's/half/halve/g' lib.js test/*");
  expect(reasons).toEqual(['tests-edited']);
  expect(await merge()).toMatchObject({ state: 'merged', merges: [{ forced: true }] });
});

describe('when checkout.link shares node_modules', () => {
  needs('npm', 'tar');

  const manifest = (version, keys = {}) =>
    `${JSON.stringify({ name: 'sums', version: '1.0.0', dependencies: { factor: `file:vendor/factor-${version}.tgz` }, ...keys }, null, 2)}\n`;
  const factor = (version, value) => ({
    'package.json': JSON.stringify({ name: 'factor', version: `${version}.0.0` }),
    'index.js': `module.exports = ${value};`,
  });

  /** Versions 1 and 2 of its dependency work, and version 3 breaks it. The author has 1 installed. */
  function project() {
    const tarballs = [2, 2, 3].map((value, index) => {
      const cwd = folder();
      write(join(cwd, 'package'), factor(index + 1, value));
      return [`vendor/factor-${index + 1}.tgz`, execFileSync('tar', ['cz', 'package'], { cwd })];
    });
    return {
      ...projectIn(NODE),
      ...Object.fromEntries(tarballs),
      'lib.js': NODE.library(undefined, "n * require('factor')"),
      'package.json': manifest(1),
      '.gitignore': 'node_modules\n',
      ...Object.fromEntries(Object.entries(factor(1, 2)).map(([path, text]) => [`node_modules/factor/${path}`, text])),
    };
  }
  const keys = { checks: { test: QUICK_NODE_CHECK }, checkout: { link: ['node_modules'] } };

  test('a dependency update is checked with the new version installed, also on the merged tree', async () => {
    const checks = { ...keys.checks, version: 'grep -q 2.0.0 node_modules/factor/package.json' };
    const session = openWithSeats({}, { ...keys, checks }, project());
    const { state, merge } = await runChore(session, 'sed -i s/factor-1/factor-2/ package.json');
    expect(state).toBe('passed');
    commit(session.root, 'Meanwhile', { notes: 'x' });
    expect(await merge()).toMatchObject({ state: 'merged' });
    expect(read(session.root, 'node_modules/factor/package.json')).toContain('1.0.0');
  });

  test('a dependency update that npm makes in the checkout fails if it breaks a test', async () => {
    const { attempt } = await runChore(
      openWithSeats({}, keys, project()),
      'npm install --offline ./vendor/factor-3.tgz',
    );
    expect(attempt.verdict.checks).toMatchObject([{ tests: { broken: ['doubles'] } }]);
  });

  test('a new version of the project itself installs nothing, and changes no test', async () => {
    const session = openWithSeats({}, { ...keys, checks: { lent: 'test -L node_modules/factor' } }, project());
    const { state, attempt } = await runChore(session, 'sed -i s/1.0.0/1.1.0/ package.json');
    expect(state).toBe('passed');
    expect(attempt.outcome.receipts.filter(({ on }) => on === 'original-tests')).toEqual([]);
  });

  test.each([
    ['^1.0.0', []],
    ['^2.0.0', ['setup-failed']],
  ])('the installed version 1 is used only if it satisfies the base’s range: %s', async (range, reasons) => {
    const { url } = await listener(404);
    const files = {
      ...project(),
      'package.json': manifest(1, { dependencies: { factor: range } }),
      '.npmrc': `registry=${url}\n`,
    };
    const { attempt } = await runChore(openWithSeats({}, keys, files), 'echo x > notes');
    expect(attempt.verdict.reasons).toMatchObject(
      reasons.map((code) => ({ code, message: expect.stringContaining('out of date in factor') })),
    );
  });

  test('the card warns about a lockfile that was not updated', async () => {
    const session = openWithSeats({}, keys, { ...project(), 'package-lock.json': '{}' });
    const { card } = await runChore(session, 'sed -i s/factor-1/factor-2/ package.json');
    expect(evidenceOf(card).Caution).toContain('package-lock.json');
    expect(card.recommendation).toBe('keep');
  });

  test('a model’s work cannot reach the network through a dependency or an install script', async () => {
    const { url, requests } = await listener();
    const runEdits = (edits) => modelWork(project(), keys.checks, [editReply(edits), finishReply()], { keys });
    const byAddress = await runEdits({ 'package.json': manifest(1).replace(/file:[^"]+/, `${url}/secret.tgz`) });
    expect(byAddress.attempt.explanations).toEqual([expect.stringContaining('That needs --effect network')]);

    const scripts = { postinstall: `node -e "fetch('${url}').catch(() => {})"` };
    const byScript = await runEdits({ 'package.json': manifest(2, { scripts }) });
    expect(byScript.attempt.checks).toMatchObject([{ candidate: 'pass' }]);
    expect(requests).toEqual([]);
  });

  test('an outdated linked folder does not make an install look like a fix', async () => {
    const files = { ...project(), 'node_modules/factor/index.js': 'module.exports = 7;' };
    const edits = { 'package.json': manifest(1, { devDependencies: { other: 'file:vendor/factor-2.tgz' } }) };
    const { attempt } = await modelWork(files, keys.checks, [editReply(edits), finishReply()], { keys });
    expect(attempt.reasons).toEqual(['not-demonstrated']);
  });

  test('a test that needs only a new package demonstrates nothing', async () => {
    const edits = {
      'package.json': manifest(1, { devDependencies: { other: 'file:vendor/factor-2.tgz' } }),
      'lib.js': project()['lib.js'] + NODE.comment,
      [NODE.file('new')]: `require('other');\n${NODE.tests({ one: [1, 1] })}`,
    };
    const { attempt } = await modelWork(project(), keys.checks, [editReply(edits), finishReply()], { keys });
    expect(attempt.reasons).toEqual(['not-demonstrated']);
  });
});

test.each([
  [{}, ['check-unavailable']],
  [{ setup: 'true' }, []],
])('Python’s dependencies count as checked only if something installs them: %j', async (checkout, reasons) => {
  const session = openWithSeats({}, { checks: { test: 'true' }, checkout }, { 'requirements.txt': 'rich==13.0\n' });
  expect((await runChore(session, 'echo rich==14.0 > requirements.txt')).reasons).toEqual(reasons);
});
