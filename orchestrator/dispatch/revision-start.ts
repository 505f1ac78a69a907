import { commitOf, isAncestor } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import type { CommissionOrder, GitBase, SandboxMode } from '../../core/records/order.js';
import type { RevisedWork } from '../../core/records/revision.js';
import { startOf } from '../../core/text/text.js';
import type { Workspace } from '../../core/workspace.js';
import { mergeCommits } from '../../jobs/worker/git/merge.js';
import { redactInput } from '../../store/redact.js';
import type { Store } from '../../store/store.js';
import { freshnessOf } from '../../store/waiting-changes.js';
import { type Base, copyToWorkspace, startAfter, withPrivateRepository } from './base.js';
import { describeWork, workUnderRevision } from './earlier-work.js';
import { unpublishedFeedback } from './feedback-material.js';
import { sandboxForOthers, withOthersCommits } from './others-commits.js';

type Start = Pick<CommissionOrder, 'base' | 'carried' | 'carriedAttempt' | 'cleaned' | 'revision'> &
  Partial<Pick<CommissionOrder, 'sandbox'>>;

const DIFF_BYTES = 12_000;
/** A patch for more lines than this is not made, because only its start could be shown. */
const MOST_DIFF_LINES = 20_000;

/** Where work starts on `base`: with the earlier work applied to it if this is a revision, and otherwise with nothing. */
export async function startOfRevision(
  store: Store,
  workspace: Workspace,
  commission: Commission,
  base: Base,
  sandbox: SandboxMode,
): Promise<Start> {
  const work = workUnderRevision(store, commission);
  if (!work) return { base, carried: null };
  const hasFeedback = unpublishedFeedback(store, commission).length > 0 || undefined;
  const revision = { ...describeWork(work, commission.terms.run !== null), hasFeedback, tree: null };
  const earlier = await startAfter(workspace, work);
  if (earlier?.base.kind !== base.kind) {
    const areFilesLost = Boolean(work.outcome?.changes?.files.length);
    return { base, carried: null, revision: { ...revision, areFilesLost } };
  }
  if (base.kind !== 'git' || earlier.base.kind !== 'git' || earlier.carried === null) return { ...earlier, revision };

  const extended = await extendedTip(workspace.root, work, base);
  const own = { commit: extended?.commit ?? earlier.carried, base, sandbox };
  const { commit, ...others } = await withOthersCommits(store, commission, work, own);
  const canResolve = commission.terms.kind === 'change' && commission.terms.brief !== null;
  const applied = await applyTo(store, workspace, base, { base: earlier.base, commit, canResolve }, sandbox, work);
  const { tree, conflicts, unresolved, diff, ...start } = applied;
  const freshness = freshnessOf(store, work.id);
  const failure = (freshness?.result === 'fails' && freshness.cause) || undefined;
  const extendedOn = extended?.branch ?? work.order.revision?.extendedOn;
  return {
    ...earlier,
    ...start,
    ...(others.othersCommit && { sandbox: sandboxForOthers(sandbox) }),
    revision: { ...revision, ...others, tree, conflicts, unresolved, failure, diff, extendedOn },
  };
}

/** The work's branch, if someone has committed to it since. One that was reset to the author's own history has no work. */
async function extendedTip(
  root: string,
  work: CommissionAttempt,
  base: GitBase,
): Promise<{ branch: string; commit: string } | null> {
  const { branch } = work;
  const commit = branch && (await commitOf(root, `refs/heads/${branch}`));
  if (!branch || !commit || commit === candidateOf(work)?.commit) return null;
  return (await isAncestor(root, commit, base.commit)) ? null : { branch, commit };
}

/**
 * Makes one commit on `base` that holds the work. If the two conflict, it has conflict markers. A command cannot resolve
 * those, so its commit is on the work's own base.
 */
function applyTo(
  store: Store,
  workspace: Workspace,
  base: GitBase,
  earlier: { base: GitBase; commit: string; canResolve: boolean },
  sandbox: SandboxMode,
  work: CommissionAttempt,
): Promise<{ base: GitBase; carried: string } & Pick<RevisedWork, 'tree' | 'conflicts' | 'unresolved' | 'diff'>> {
  return withPrivateRepository(workspace, async (repository) => {
    const at = store.clock.now();
    // With the old base as a parent, git applies only the work, even if the commits under it have been rewritten.
    const parents = [...new Set([base.commit, earlier.base.commit])];
    const ours = await repository.commit(`${base.commit}^{tree}`, parents, 'The new base', at);
    const drivers = { branch: base.branch, sandbox: sandbox === 'off' ? sandbox : 'required' } as const;
    const merged =
      (await repository.mergeBase(ours, earlier.commit)) === base.commit
        ? { tree: await repository.treeOf(earlier.commit) }
        : await mergeCommits(repository, ours, earlier.commit, drivers);
    let start: { base: GitBase; tree: string } & Pick<RevisedWork, 'conflicts' | 'unresolved'>;
    if ('tree' in merged) start = { base, tree: merged.tree };
    else if (earlier.canResolve) start = { base, tree: merged.markedTree, unresolved: merged.conflicts };
    else start = { base: earlier.base, tree: await repository.treeOf(earlier.commit), conflicts: merged.conflicts };
    const carried = await repository.commit(start.tree, [start.base.commit], `The work of ${work.id}\n`, at);
    await copyToWorkspace(workspace, repository, carried, [start.base.commit]);

    const { insertions = 0, deletions = 0 } = candidateOf(work) ?? {};
    if (insertions + deletions > MOST_DIFF_LINES) return { ...start, carried };
    const patch = redactInput(store, await repository.run(['diff-tree', '-p', '-M', start.base.commit, carried]));
    return { ...start, carried, diff: { text: startOf(patch, DIFF_BYTES), length: patch.length } };
  });
}
