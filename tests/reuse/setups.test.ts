import { describe, expect, test } from 'vitest';
import { detectToolchains } from '../../app/operations/toolchains/detect.js';
import { filesAt } from '../../app/operations/toolchains/project.js';
import { HOUR } from '../../core/time/duration.js';
import { runChecksOnBase, runChecksOnCommit } from '../../jobs/worker/checks/recheck.js';
import { gate } from '../../orchestrator/gates/gate.js';
import { commit, folder } from '../support/files.js';
import { needs } from '../support/programs.js';
import { attempts, countRuns, STAMP } from '../support/reuse.js';

const { signal } = new AbortController();
const INPUTS = ['deps.txt'];
const INSTALL = `mkdir out && cp deps.txt out && ${STAMP} | tee out/stamp`;

describe.for(['auto', 'off'])('with sandbox: %s', (sandbox) => {
  needs('python3');

  test('each checkout gets all that the set-up did, and nothing that another wrote', async () => {
    const setup = `${INSTALL} && echo home > ~/made && echo edited > edited && rm deleted`;
    const look = 'cat out/stamp out/deps.txt ~/made edited; ls deleted out/left ~/left 2>/dev/null';
    const spoil = 'for file in out/deps.txt out/left ~/made ~/left; do echo spoilt >> "$file"; done';
    const shared = { sandbox, setup, setupInputs: INPUTS, check: `${look}; ${spoil}` };
    const { attempt } = attempts(
      { edited: '', deleted: 'here' },
      { ...shared, run: `${look}; ${spoil}; echo > added` },
    );
    const done = [...(await Promise.all([attempt(), attempt()])), await attempt()];
    const seen = done.flatMap(({ command, base, candidate }) => [command.stdout, base.stdout, candidate.stdout]);
    expect(new Set(seen)).toEqual(new Set([`${done[0].setup.stdout}one\nhome\nedited\n`]));
    for (const { outcome } of done) expect(outcome.changes.files).toEqual([{ path: 'added', how: 'added' }]);
  });

  test('a virtual environment, an editable install and a link lead to the work’s files', async () => {
    const setup = `python3 -m venv --without-pip out && echo "$PWD/src" > "$(echo out/lib/*/site-packages)/own.pth" &&
      printf '#!%s/out/bin/python\\nimport own; print(own.age)' "$PWD" > out/bin/tool && chmod +x out/bin/tool &&
      ln -s "$PWD/src" out/linked && echo kept > ~/kept && ln -s "../../\${HOME##*/}/kept" out/kept`;
    const check = '. out/bin/activate && tool && cat out/linked/own.py out/kept';
    const { attempt } = attempts({ 'src/own.py': 'age = 1\n' }, { sandbox, setup, setupInputs: INPUTS, check });
    const { base, candidate } = await attempt({ run: 'echo "age = 2" > src/own.py' });
    expect(base).toMatchObject({ stdout: '1\nage = 1\nkept\n', setupReusedFrom: expect.any(Number) });
    expect(candidate).toMatchObject({ stdout: '2\nage = 2\nkept\n', setupReusedFrom: expect.any(Number) });
  });

  test('a build is never the base’s, even if setupInputs leaves out its sources', async () => {
    const settings = { sandbox, setup: 'cat deps.txt src/* > out', setupInputs: INPUTS, check: 'cat out' };
    const { attempt } = attempts({}, settings);
    expect((await attempt({ run: 'echo new > src/code' })).candidate.stdout).toBe('one\nnew\n');
    expect((await attempt({ run: 'echo more > src/more' })).candidate.stdout).toBe('one\nold\nmore\n');
    // Nor is it that of the work before.
    expect((await attempt()).candidate).toMatchObject({ stdout: 'one\nold\n', setupReusedFrom: expect.any(Number) });
  });

  test('work that changes an input gets a set-up of its own, which no other work gets', async () => {
    const { attempt } = attempts(
      {},
      { sandbox, setup: INSTALL, setupInputs: INPUTS, check: 'cat out/stamp out/deps.txt' },
    );
    const [first, second] = [
      await attempt({ run: 'echo two > deps.txt' }),
      await attempt({ run: 'echo two > deps.txt' }),
    ];
    expect(first.candidate.stdout).toMatch(/two\n$/);
    expect(second.candidate.stdout).not.toBe(first.candidate.stdout);
  });
});

test('a set-up outlasts a commit that leaves its inputs alone, but not the night', async () => {
  const { root, clock, attempt } = attempts({}, { setup: INSTALL, setupInputs: INPUTS, terms: { checks: [] } });
  const isReused = async (settings) => (await attempt(settings)).setup.reusedFrom !== undefined;
  await attempt();
  commit(root, 'Change the code', { 'src/code': 'new' });
  expect(await isReused()).toBe(true);
  commit(root, 'Add what tools look for by name', { '.npmrc': '' });
  expect(await isReused()).toBe(false);
  clock.advance(12 * HOUR);
  expect(await isReused()).toBe(false);
});

test('a glob that matches nothing means the whole tree', async () => {
  const { root, attempt } = attempts(
    {},
    { setup: STAMP, setupInputs: ['deps.txt', 'dpes.lock'], terms: { checks: [] } },
  );
  await attempt();
  expect((await attempt()).setup).toHaveProperty('reusedFrom');
  commit(root, 'Change the code', { 'src/code': 'new' });
  expect((await attempt()).setup).not.toHaveProperty('reusedFrom');
});

test('with no setupInputs, the run on the author’s files serves work that changes nothing it read', async () => {
  const { attempt } = attempts({}, { setup: INSTALL, check: `cat out/stamp; ${STAMP}`, sandbox: 'required' });
  const { receipts } = await attempt({ run: 'echo new > src/code' });
  expect(countRuns(receipts)).toEqual({ checks: 2, setups: 1 });
});

test('a set-up that uses git is not reused for another commit', async () => {
  const settings = { setup: 'git rev-parse HEAD | tee out', setupInputs: INPUTS, terms: { checks: [] } };
  const { root, attempt } = attempts({}, settings);
  await attempt();
  commit(root, 'Change the code', { 'src/code': 'new' });
  const { order, setup } = await attempt();
  expect(setup.stdout.trim()).toBe(order.base.commit);
});

test('what a reused set-up built stays newer than what it was built from', async () => {
  const { attempt } = attempts(
    {},
    { setup: `sleep 0.02; ${INSTALL}`, setupInputs: INPUTS, check: 'test out/stamp -nt deps.txt' },
  );
  expect((await attempt()).candidate).toMatchObject({ ending: { code: 0 }, setupReusedFrom: expect.any(Number) });
});

test('git sees no edit in a checkout with a reused set-up', async () => {
  const settings = { setup: `${INSTALL}; sleep 1`, setupInputs: INPUTS, check: 'git diff-index --name-only HEAD' };
  const { base, candidate } = await attempts({}, settings).attempt();
  expect([base, candidate]).toMatchObject([
    { stdout: '', stderr: '' },
    { stdout: '', stderr: '' },
  ]);
});

test.for([
  ['fails', 'exit 1'],
  ['puts its path in a binary file', 'printf "\\0%s" "$PWD" > out'],
  ['puts its path in a large file', '{ head -c 17039355 /dev/zero; pwd; } > out'],
  ['records the checkout in the home folder', 'pwd > ~/project'],
  ['leaves a name that is not UTF-8', `mkdir out; touch "out/$(printf '\\377')"`],
])('a set-up that %s runs each time', async ([, setup]) => {
  const { attempt } = attempts({}, { setup, terms: { checks: [] } });
  await attempt();
  expect((await attempt()).setup).not.toHaveProperty('reusedFrom');
});

describe('a set-up whose copy does not work', () => {
  const WORKS = '(cd ..; pwd | cksum | cmp - ~/where)';
  const codesOf = (runs) => runs.map(({ ending }) => ending.code);
  const reasonsOf = ({ order, outcome }) => gate(order, outcome).reasons.map(({ code }) => code);
  async function saved(settings) {
    const project = attempts({}, { setup: 'cd ..; pwd | cksum > ~/where', setupInputs: INPUTS, ...settings });
    await project.attempt({ run: 'true', terms: { checks: [] } });
    return project;
  }

  test.for([1, 127])('fails no work when the check exits %i, and is not reused again', async (code) => {
    const { attempt } = await saved({ check: `${WORKS} || exit ${code}` });
    const first = await attempt();
    expect(reasonsOf(first)).toEqual([]);
    expect(first.on('candidate')).toMatchObject([{ overrules: expect.any(Number) }, { ending: { code: 0 } }]);
    expect(codesOf((await attempt()).on('candidate'))).toEqual([0]);
  });

  test('does not hide a fix of a check that is red on the base', async () => {
    const { attempt, orderWith, folders, clock } = await saved({ check: `${WORKS} && grep new src/code` });
    for (const _ of [1, 2]) await runChecksOnBase(orderWith(), folders, clock, signal, 'confirm');
    const fix = await attempt({ run: 'echo new > src/code' });
    expect(gate(fix.order, fix.outcome).checks).toMatchObject([{ candidate: 'pass', redWithout: 'check' }]);
  });

  test('does not hide a check whose fresh runs disagree', async () => {
    const outside = folder();
    const check = `${WORKS} && { test ! -e added || mkdir ${outside}/once; }`;
    const { attempt } = await saved({ check, sandbox: 'off' });
    expect(reasonsOf(await attempt())).toEqual(['flaky-check']);
  });

  test('fails no health check', async () => {
    const { orderWith, folders, clock } = await saved({ check: WORKS });
    expect(codesOf(await runChecksOnBase(orderWith(), folders, clock, signal, 'result'))).toEqual([0]);
  });

  describe.for([
    ['skip', 'echo "ok - code # SKIP"; echo 1..2'],
    ['be left out', 'echo 1..1'],
  ])('and only makes a test %s', ([, without]) => {
    const tapIf = (condition) => `echo "TAP version 13"; echo "ok - other"
      if ! { ${condition}; } >/dev/null; then ${without}
      elif grep -q old src/code; then echo "ok - code"; echo 1..2; else echo "not ok - code"; echo 1..2; exit 1; fi`;
    const BREAKS = { run: 'echo broken > src/code' };

    test('passes no work that breaks that test', async () => {
      const { attempt } = await saved({ check: tapIf(WORKS) });
      const both = await Promise.all([attempt(BREAKS), attempt(BREAKS)]);
      expect(both.map(reasonsOf)).toEqual([['check-failed'], ['check-failed']]);
    });

    test.for([
      ['finds', 'ls tests/*.sh'],
      ['names', 'test -e tests/new.sh'],
    ])('passes none whose own new test the check %s, and costs work with no tests one run', async ([, hasTest]) => {
      const { attempt } = await saved({ check: tapIf(`${hasTest} && ${WORKS}`), tests: ['tests/**'] });
      await attempt();
      const { on, base } = await attempt();
      expect(base).toHaveProperty('reusedFrom');
      expect(on('candidate')).toMatchObject([{ setupReusedFrom: expect.any(Number) }]);
      const withTest = await attempt({ run: `${BREAKS.run}; mkdir tests; echo > tests/new.sh` });
      expect(reasonsOf(withTest)).toEqual(['check-failed']);
    });

    test('hides no failure from a health check or a merge', async () => {
      const { orderWith, folders, clock } = await saved({ check: tapIf(WORKS).replace('old', 'new') });
      const order = orderWith();
      expect(codesOf(await runChecksOnCommit(order, order.base.commit, folders, clock, signal))).toEqual([1]);
      expect(codesOf(await runChecksOnBase(order, folders, clock, signal, 'result'))).toEqual([1]);
    });
  });

  test('fails no command in the sandbox', async () => {
    const { attempt } = await saved({ run: `${WORKS} && echo > added`, sandbox: 'required' });
    const done = await attempt();
    expect(reasonsOf(done)).toEqual([]);
    expect(done.receipts.filter(({ type }) => type === 'setup')).toHaveLength(1);
  });

  test('does not fail the retry of a command that must not run twice', async () => {
    const { attempt } = await saved({ run: `${WORKS} && echo > added`, sandbox: 'off' });
    expect(codesOf([(await attempt()).command, (await attempt()).command])).toEqual([1, 0]);
  });
});

const node = (manifest, files = {}) => ({
  'package.json': JSON.stringify({ ...manifest, scripts: { test: 'node --test', ...manifest.scripts } }),
  'package-lock.json': '{}',
  ...files,
});
const python = (files) => ({ 'test_it.py': 'def test_it(): pass', ...files });
const POETRY = '[tool.poetry]\npackage-mode = false\n';

test.for([
  ['npm', node({}), /package\.json,package-lock\.json.*\.npmrc/],
  ['pnpm', node({}, { 'pnpm-lock.yaml': '' }), /pnpm-lock\.yaml,pnpm-workspace\.yaml,\*\.patch/],
  ['yarn', node({}, { 'yarn.lock': '' }), /yarn\.lock,\.yarnrc/],
  ['npm with prepare', node({ scripts: { prepare: 'tsc' } }), null],
  [
    'a member with postinstall',
    node({ workspaces: ['a'] }, { 'a/package.json': '{"scripts":{"postinstall":"tsc"}}' }),
    null,
  ],
  ['an addon', node({}, { 'binding.gyp': '{}' }), null],
  ['a dependency in a folder', node({ dependencies: { own: 'file:own' } }), null],
  ['cargo', { 'Cargo.toml': '' }, /Cargo\.lock/],
  ['go', { 'go.mod': '' }, /go\.sum/],
  [
    'requirements',
    python({ 'requirements.txt': '# Tools\r\nsix==1.16 \\\r\n  --hash=sha256:0\r\n' }),
    /^requirements\.txt$/,
  ],
  ['requirements that install the project', python({ 'requirements.txt': 'six\n.\n' }), null],
  ['a Python package', python({ 'requirements.txt': 'six', 'setup.py': '' }), null],
  ['a uv application', python({ 'pyproject.toml': '[project]', 'uv.lock': 'source = { virtual = "." }' }), /uv\.lock/],
  ['a uv package', python({ 'pyproject.toml': '[project]', 'uv.lock': 'source = { editable = "." }' }), null],
  ['a Poetry application', python({ 'pyproject.toml': POETRY }), /poetry\.lock/],
  ['a Poetry package', python({ 'pyproject.toml': '[tool.poetry]\nname = "own"' }), null],
])('init’s setupInputs for %s', ([, files, expected]) => {
  const [{ setup, setupInputs }] = detectToolchains(filesAt(folder(files)))[0].proposals;
  expect(setup).not.toBeNull();
  if (expected) expect(setupInputs.join()).toMatch(expected);
  else expect(setupInputs).toBeUndefined();
});
