import { describe, expect, test } from 'vitest';
import { hasBaseToTry, tryBase } from '../../app/operations/doctor-base.js';
import { orderWork } from '../../app/usecases/add-commission.js';
import { getBase } from '../../app/usecases/base.js';
import { previewNight } from '../../app/usecases/preview-night.js';
import { findBase } from '../../core/git/base-branch.js';
import { whyScriptIsHeld } from '../../core/git/others-scripts.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { orderPlan } from '../../decisions/plans/order.js';
import { wholeItemTerms } from '../../decisions/plans/proposal.js';
import { addItem } from '../../registry/items.js';
import { openCards } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { commit, git, repository } from '../support/files.js';
import { resultOf, work } from '../support/git-work.js';
import { cloned, cloneOf, tipOf } from '../support/remotes.js';
import { brief, commission, open, runNight, runTick } from '../support/session.js';

const LISTS = { models: [], checks: ['true'], evidence: [], requires: [], effects: [], after: [] };
const order = (session, input = {}) =>
  orderWork(session, { title: 'Copy it', run: 'cat app; cp app seen', urgent: true, ...LISTS, ...input });

function withDevelop() {
  const origin = repository({ app: 'old\n' });
  git(origin, 'switch', '-c', 'develop');
  commit(origin, 'Rewrite', { app: 'new\n' });
  git(origin, 'switch', 'main');
  return origin;
}

test('work starts from the local branch unless its upstream has moved on from it', async () => {
  const { origin, root } = cloned();
  const standing = () => {
    git(root, 'fetch');
    return findBase(root, undefined);
  };
  expect(await standing()).toMatchObject({ relation: 'level', commit: tipOf(root) });
  commit(origin, 'Theirs');
  expect(await standing()).toMatchObject({ relation: 'behind', behind: 1, commit: tipOf(origin) });
  git(root, 'merge', 'origin/main');
  commit(root, 'Mine');
  expect(await standing()).toMatchObject({ relation: 'ahead', ahead: 1, commit: tipOf(root) });
  commit(origin, 'More of theirs');
  expect(await standing()).toMatchObject({ relation: 'diverged', ahead: 1, behind: 1, commit: tipOf(origin) });
  git(origin, 'reset', '--hard', 'HEAD~2');
  expect(await standing()).toMatchObject({ relation: 'rewritten', ahead: 1, behind: 0, commit: tipOf(origin) });
});

test('a topic branch that tracks main is not replaced by a newer main', async () => {
  const { origin, root } = cloned();
  git(root, 'switch', '-c', 'topic', 'origin/main');
  commit(root, 'Mine');
  commit(origin, 'Theirs');
  git(root, 'fetch');
  expect(await findBase(root, 'topic')).toMatchObject({ relation: 'local-only', commit: tipOf(root) });
});

test('a revision or a pattern is no branch', async () => {
  const { root } = cloned();
  for (const name of ['main~0', '*', 'origin/HEAD', 'main:refs/heads/x', '--all', 'main@{0}'])
    expect(await findBase(root, name), name).toBeNull();
});

describe('ordering work', () => {
  test('with git-flow’s develop checked out, it starts there, and the workspace’s base stays', async () => {
    const root = cloneOf(withDevelop());
    git(root, 'switch', 'develop');
    const session = open(root);
    const { commission: added, warnings } = await order(session);
    git(root, 'switch', 'main');
    await runTick(session);
    expect(resultOf(session, added.id).printed).toBe('new\n');
    expect(warnings.join()).toContain('add "base: develop" to steward.yaml');
    expect((await getBase(session)).branch).toBe('main');
  });

  test('with any other branch checked out, it starts from the base, and says how to change that', async () => {
    const { root } = cloned();
    git(root, 'switch', '-c', 'feature');
    commit(root, 'Mine');
    const session = open(root);
    const { base, warnings } = await order(session);
    expect(base.branch).toBe('main');
    expect(warnings.join()).toContain('add "base: feature" in steward.yaml');
    expect(await hasBaseToTry(session)).toBe(true);
    expect((await tryBase(session, undefined)).detail).toContain('add "base: feature"');
  });

  test('--base fetches a branch that a single-branch clone lacks, and --after keeps to it', async () => {
    const session = open(cloneOf(withDevelop(), '--single-branch', '--depth=1'));
    const { commission: first } = await order(session, { base: 'develop' });
    const { commission: second } = await order(session, { run: 'cat seen; touch more', after: [first.id] });
    await expect(order(session, { base: 'main', after: [first.id] })).rejects.toThrow('need the same base');
    await runTick(session);
    expect(resultOf(session, second.id).printed).toBe('new\n');
  });

  test('a base that does not exist is refused, with the nearest names', async () => {
    const session = open(cloneOf(withDevelop()));
    await expect(order(session, { base: 'devlop' })).rejects.toThrow(/no branch "devlop".*nearest: "develop"/);
  });

  test('a plan and its steps keep the base', () => {
    const session = open(repository());
    const { store } = session;
    const { terms } = getCommission(store, brief(session, 'Do it', { kind: 'change', base: 'develop' }));
    const planner = getCommission(
      store,
      orderPlan(store, { item: addItem(store, 'Big'), terms, replaces: null, note: null }),
    );
    expect(wholeItemTerms(planner).base).toBe('develop');
  });
});

test('at night, work whose base is gone waits on a card, other work runs, and the report says so', async () => {
  const session = open(repository({ app: 'old\n' }), { base: 'trunk', health: { every: 1, bisect: 'off' } });
  const held = commission(session, 'touch a');
  const other = commission(session, 'touch b', { base: 'main', checks: ['true'] });
  expect((await previewNight(session, NO_PROGRESS)).commissions[0].heldBy).toBe('there is no branch trunk here');
  const { problems, report } = await runNight(session);
  expect(problems).toEqual([expect.stringContaining('There is no branch "trunk"')]);
  expect(report.markdown).toContain('There is no branch');
  expect(openCards(session.store).find(({ blocks }) => blocks.includes(held)).why).toContain('nearest: "main"');
  expect(resultOf(session, other).state).toBe('passed');
  expect(await getBase(session)).toMatchObject({ branch: 'trunk', commit: null });
});

test('a fork is told of its original, and can start from there', async () => {
  const original = repository({ app: 'old\n' });
  const root = cloneOf(cloneOf(original));
  commit(original, 'Theirs', { app: 'new\n' });
  git(root, 'remote', 'add', 'upstream', original);
  expect((await order(open(root))).warnings.join()).toContain('add "base: upstream/main"');

  const session = open(root, { base: 'upstream/main' });
  expect((await work(session, 'cat app; touch b')).printed).toBe('new\n');
  expect(await getBase(session)).toMatchObject({ branch: 'main', commit: tipOf(original), behind: 1 });
  expect((await getBase(open(root))).lines.join()).toContain('1 commit that the base lacks');
});

test('a script that was only fetched is not the author’s own', async () => {
  const { origin, root } = cloned({ 'go.sh': 'echo old\n' });
  commit(origin, 'Theirs', { 'go.sh': 'echo new\n' });
  git(root, 'fetch');
  git(root, 'switch', '--detach', 'origin/main');
  expect(await whyScriptIsHeld('sh go.sh', root)).toContain('go.sh is from commit');
  git(root, 'branch', '--force', 'main', 'origin/main');
  expect(await whyScriptIsHeld('sh go.sh', root)).toBeNull();
});
