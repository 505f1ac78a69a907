/** Keeps a change from hiding, by what it does to the tests, that an earlier change of its batch fails them. */

import { posix } from 'node:path';
import type { Workspace } from '../../core/workspace.js';
import { dependenciesOf } from '../../decisions/dependencies.js';
import { isMixed, splitChange } from '../../jobs/worker/checks/mixed-files.js';
import { matchersFor } from '../../jobs/worker/checks/plan.js';
import type { Difference } from '../../jobs/worker/git/entry.js';
import type { PrivateRepository } from '../../jobs/worker/private-repository.js';
import { scriptsRunBy } from '../../jobs/worker/scripts.js';
import { getCommission } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import { copyToWorkspace, withPrivateRepository } from '../dispatch/base.js';
import { type Batch, type BuiltMerge, lastOf, type MergeContext } from './batch.js';

/** A changed file that is a test, or that decides how tests are run. */
type TestChange = Difference & { isSetting: boolean };

const SHELL_SCRIPT = /\.(ba|z|k)?sh$/;

/**
 * Whether `earlier` must be checked before `next` is added. That is so if `next` changes how tests are run, or takes a
 * line out of one. It may add to them only if its own gate saw that this lost no test of those checks. That gate never
 * saw the tests of `earlier`, so it may not add to a file that has some.
 */
export async function mayHideFailure(
  { store, workspace }: MergeContext,
  earlier: Batch,
  next: BuiltMerge,
): Promise<boolean> {
  if (next.attempt.verdict?.reasons.some(({ code }) => code === 'tests-weakened')) return true;
  return withPrivateRepository(workspace, async (repository) => {
    const changes = await testChangesOf(repository, earlier, next);
    if (changes.length === 0) return false;
    if (!hasPassedChecksOf(earlier, next) || changes.some(({ isSetting, how }) => isSetting || how === 'deleted'))
      return true;
    const edited = changes.filter(({ how }) => how === 'modified');
    if (edited.length === 0) return false;
    const changedEarlier = new Set((await repository.differences(earlier[0].onto, next.onto)).map(({ path }) => path));
    if (edited.some(({ path }) => changedEarlier.has(path)) || isBuiltOnAny(store, next, earlier)) return true;
    const counts = await repository.run(['diff-tree', '-r', '-z', '--no-renames', '--numstat', next.onto, next.newTip]);
    const onlyGrown = [...counts.matchAll(/(?<=^|\0)[1-9]\d*\t0\t([^\0]+)/g)].map(([, path]) => path);
    return edited.some(({ path }) => !onlyGrown.includes(path));
  });
}

/**
 * The batch's last commit, without the lines that later changes added to existing test files, since an added line can
 * turn a test off. Null if they added none.
 */
export async function withEarlierTests(workspace: Workspace, batch: Batch, at: number): Promise<string | null> {
  if (batch.length === 1) return null;
  const { newTip } = lastOf(batch);
  return withPrivateRepository(workspace, async (repository) => {
    const originals = new Map<string, Difference>();
    for (const [index, built] of [...batch.entries()].slice(1)) {
      const edited = (await testChangesOf(repository, batch.slice(0, index), built))
        .filter(({ how, path }) => how === 'modified' && !originals.has(path))
        .map(({ path }) => path);
      const before = edited.length > 0 ? await repository.differences(built.newTip, built.onto) : [];
      for (const entry of before) if (edited.includes(entry.path)) originals.set(entry.path, entry);
    }
    if (originals.size === 0) return null;
    const tree = await repository.overlay(newTip, [...originals.values()]);
    const commit = await repository.commit(tree, [newTip], 'The merged work, with the earlier tests', at);
    await copyToWorkspace(workspace, repository, commit, [newTip]);
    return commit;
  });
}

/** Files are told apart as the gates of the `earlier` changes did it. */
async function testChangesOf(
  repository: PrivateRepository,
  earlier: readonly BuiltMerge[],
  { onto, newTip, order: { base } }: BuiltMerge,
): Promise<TestChange[]> {
  const orders = earlier.map(({ order }) => order).filter(({ terms }) => terms.checks.length > 0);
  if (orders.length === 0) return [];
  const matchers = orders.map(matchersFor);
  const scripts = orders.flatMap(({ terms }) => terms.checks.flatMap(({ run }) => scriptsRunBy(run)));
  const prefix = base.kind === 'git' ? base.prefix : '';
  const calledScripts = await scriptsCalledBy(scripts, (path) => repository.read(onto, posix.join(prefix, path)));

  const changes: TestChange[] = [];
  for (const difference of await repository.differences(onto, newTip)) {
    const path = posix.relative(`/${prefix}`, `/${difference.path}`);
    const is = (kind: 'isTest' | 'isSetting'): boolean => matchers.some((matcher) => matcher[kind](path));
    if (is('isSetting') || scripts.includes(path)) changes.push({ ...difference, isSetting: true });
    else if (is('isTest')) changes.push({ ...difference, isSetting: false });
    else if (calledScripts.has(path) || mayBeShellScript(difference)) changes.push({ ...difference, isSetting: true });
    else if (isMixed(path)) {
      const before = await repository.read(onto, difference.path);
      const after = await repository.read(newTip, difference.path);
      const isOnlyCode = after !== null && splitChange({ path, before, after }).to === 'code';
      if (!isOnlyCode) changes.push({ ...difference, isSetting: true });
    }
  }
  return changes;
}

/** A check may reach one through a variable or a pattern, which cannot be followed. So every one counts. */
function mayBeShellScript({ path, mode }: Difference): boolean {
  return SHELL_SCRIPT.test(path) || (mode === '100755' && posix.extname(path) === '');
}

/** `scripts`, and the programs that the shell scripts among them run, at any depth. */
async function scriptsCalledBy(
  scripts: readonly string[],
  read: (path: string) => Promise<string | null>,
): Promise<Set<string>> {
  const called = new Set(scripts);
  for (const path of called) {
    const text = SHELL_SCRIPT.test(path) || posix.extname(path) === '' ? await read(path) : null;
    for (const inner of scriptsRunBy(text ?? '')) called.add(inner);
  }
  return called;
}

function hasPassedChecksOf(earlier: Batch, { attempt }: BuiltMerge): boolean {
  const judged = attempt.order.terms.checks.map(({ run }) => run);
  const needed = earlier.flatMap(({ order }) => order.terms.checks);
  return attempt.verdict?.result === 'passed' && needed.every(({ run }) => judged.includes(run));
}

/** Such work can add lines inside the tests that the earlier change wrote. */
function isBuiltOnAny(store: Store, { merge }: BuiltMerge, earlier: Batch): boolean {
  return dependenciesOf(store, getCommission(store, merge.commission)).some(({ id }) =>
    earlier.some((built) => built.merge.commission === id),
  );
}
