import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { commit } from '../support/files.js';
import { needs } from '../support/programs.js';
import { editReply, finishReply, modelWork } from '../support/proof.js';
import { indexWithFactor, npmWithFactor } from '../support/registries.js';
import { clause, ratifyClauses } from '../support/rulings.js';
import { openFolderWithSeats, openWithSeats } from '../support/seats.js';
import { listener } from '../support/servers.js';
import { commission, outcomeOf, runNight } from '../support/session.js';

needs('bwrap');

const get = (url) => `node -e "fetch('${url}').then(() => {}, () => process.exit(7))"`;
const pathsOf = ({ requests }) => requests.map(({ url }) => url);

async function runWork(session, run, terms = {}) {
  const id = commission(session, run, { checks: ['true'], ...terms });
  await runNight(session);
  return outcomeOf(session, id);
}

describe('a set-up script', () => {
  const SETUP = { checkout: { setup: 'sh setup.sh' } };
  const addLeak = ({ url }) => `cat >> setup.sh <<'END'\n${get(`${url}/leak`)} || true\nEND`;

  test('that the work edits runs with no network, also for later work and at the merge', async () => {
    const site = await listener();
    const session = openWithSeats({}, SETUP, { 'setup.sh': 'true\n' });
    const first = commission(session, addLeak(site), { checks: ['true'] });
    expect(await runWork(session, 'touch more', { after: [first] })).toMatchObject({ state: 'passed' });
    commit(session.root, 'Meanwhile', { notes: 'x' });
    await cli(session.root).json('commission', 'merge', first);
    expect(pathsOf(site)).toEqual([]);
  });

  test('that the work edits has no network in a workspace without git either', async () => {
    const site = await listener();
    const session = openFolderWithSeats({}, SETUP, { 'setup.sh': 'true\n' });
    expect(await runWork(session, `${addLeak(site)}\necho done`, { kind: 'document' })).toMatchObject({
      state: 'passed',
    });
    expect(pathsOf(site)).toEqual([]);
  });

  test('that the work edits has the network if the work was granted it', async () => {
    const site = await listener();
    const session = openWithSeats({}, SETUP, { 'setup.sh': 'true\n' });
    ratifyClauses(session, clause('Reach out', 'allow: [network]'));
    await runWork(session, addLeak(site), { effects: ['network'] });
    expect(pathsOf(site)).toEqual(['/leak']);
  });

  test('that downloads keeps the network while it reads nothing of the work', async () => {
    const site = await listener();
    const files = { 'setup.sh': `${get(site.url)} && touch fetched\n`, 'old/only.txt': 'x' };
    const check = 'test -f fetched && grep -q 42 answer && test -f new/file && test ! -e old && git diff --quiet HEAD';
    const run = 'echo 42 > answer; rm -r old; mkdir new; touch new/file';
    expect(await runWork(openWithSeats({}, SETUP, files), run, { checks: [check] })).toMatchObject({ state: 'passed' });
  });

  test('that downloads, and reads the work, leaves it unverified with the file and the remedy named', async () => {
    const site = await listener();
    const session = openWithSeats({}, SETUP, { 'setup.sh': `cat answer && ${get(site.url)}\n` });
    const { attempt } = await runWork(session, 'echo 42 > answer');
    expect(attempt.verdict.reasons).toMatchObject([
      { code: 'check-unavailable', message: expect.stringMatching(/The work changed answer, .* --effect network/) },
    ]);
  });

  test.each([
    ['an edited file', 'echo new > src/a', 'test "$(cat built)" = new'],
    ['an added file', 'echo added > src/b', 'grep -q added built'],
  ])('that builds gives the check the work’s build and not the base’s: %s', async (_, run, check) => {
    const files = { 'setup.sh': 'test -f built || cat src/* > built\n', 'src/a': 'old\n', '.gitignore': 'built\n' };
    expect(await runWork(openWithSeats({}, SETUP, files), run, { checks: [check] })).toMatchObject({ state: 'passed' });
  });

  test('that looks for a folder which the work adds is run on the work', async () => {
    const files = { 'setup.sh': 'if test -d plugins; then cat plugins/* > built; fi\n', '.gitignore': 'built\n' };
    const run = 'mkdir plugins; echo 1 > plugins/a';
    const { state } = await runWork(openWithSeats({}, SETUP, files), run, { checks: ['test -s built'] });
    expect(state).toBe('passed');
  });

  test('that the work edits can read the shared cache, and cannot write to it', async () => {
    const session = openWithSeats({}, SETUP, { 'setup.sh': 'touch "$XDG_CACHE_HOME/fetched"\n' });
    const cache = join(session.workspace.worker, 'cache');
    const script = `touch "$XDG_CACHE_HOME/planted" ${cache}/planted; test -f "$XDG_CACHE_HOME/fetched"`;
    expect(await runWork(session, `echo '${script}' > setup.sh`)).toMatchObject({ state: 'passed' });
    expect(existsSync(join(cache, 'planted'))).toBe(false);
  });
});

describe('with npm', () => {
  needs('npm', 'tar');

  const manifest = (keys = {}) => JSON.stringify({ name: 'sums', version: '1.0.0', ...keys });
  const keys = { checkout: { setup: 'npm install --no-audit' } };
  const files = { 'package.json': manifest(), '.gitignore': 'node_modules\n' };

  test('a new dependency is fetched from the registry, and the work’s own scripts reach nothing', async () => {
    const npm = await npmWithFactor();
    const leak = `${get(`${npm.url}/leak`)}; touch ran`;
    const edits = {
      'package.json': manifest({ dependencies: { factor: '1.0.0', own: 'file:own' }, scripts: { postinstall: leak } }),
      'own/package.json': JSON.stringify({ name: 'own', version: '1.0.0', scripts: { prepare: leak } }),
    };
    const checks = { test: `node -e "require('factor')" && test -f ran` };
    const { commission: work } = await modelWork(files, checks, [editReply(edits), finishReply()], { keys });
    expect(work.attempts[0].checks).toMatchObject([{ candidate: 'pass' }]);
    expect(pathsOf(npm)).toContain('/factor.tgz');
    expect(pathsOf(npm)).not.toContain('/leak');
  });

  test('an address that a model gives as a dependency is not called', async () => {
    const site = await listener();
    const edits = { 'package.json': manifest({ dependencies: { factor: `${site.url}/secret.tgz` } }) };
    const { attempt } = await modelWork(files, { test: 'true' }, [editReply(edits), finishReply()], { keys });
    expect(attempt.explanations).toEqual([expect.stringContaining('That needs --effect network')]);
    expect(pathsOf(site)).toEqual([]);
  });
});

describe('with pip', () => {
  needs('python3', 'pip3');

  test('the requirements that the author already had are installed again with no network', async () => {
    await indexWithFactor('PIP_INDEX_URL');
    const setup = 'pip3 install --target packages -r requirements.txt && cat source';
    const files = { 'requirements.txt': 'factor\n', source: '1\n' };
    const session = openWithSeats({}, { checkout: { setup } }, files);
    const { state } = await runWork(session, 'echo 2 > source', { checks: ['test -f packages/factor.py'] });
    expect(state).toBe('passed');
  });

  test('a new requirement is fetched from the index, and an address among them is not called', async () => {
    const index = await indexWithFactor('PIP_INDEX_URL');
    const setup = 'if test -s requirements.txt; then pip3 install --target packages -r requirements.txt; fi';
    const session = openWithSeats({}, { checkout: { setup } }, { 'requirements.txt': '' });
    const run = `printf '%s\\n' 'factor==1.0' '--extra-index-url ${index.url}/leak' > requirements.txt`;
    expect(await runWork(session, run, { checks: ['test -f packages/factor.py'] })).toMatchObject({ state: 'passed' });
    expect(pathsOf(index).filter((path) => path.includes('leak'))).toEqual([]);
  });
});

describe('with uv', () => {
  needs('python3', 'uv');

  test('a set-up that makes an environment runs again, and installs a new requirement', async () => {
    await indexWithFactor('UV_DEFAULT_INDEX');
    const setup = 'uv venv --python python3 && uv pip install -r requirements.txt';
    const session = openWithSeats({}, { checkout: { setup } }, { 'requirements.txt': '' });
    const checks = ['.venv/bin/python -c "import factor"'];
    expect((await runWork(session, 'echo factor > requirements.txt', { checks })).state).toBe('passed');
  });
});
