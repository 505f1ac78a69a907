import { git, isAncestor } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf, startOf } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import { ACCEPTED_STATES } from '../../core/records/commission.js';
import type { Merge, MergeFault } from '../../core/records/merge.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { originTrailersFor } from '../../core/records/trailers.js';
import { listOf, someOf } from '../../core/text/words.js';
import type { Workspace } from '../../core/workspace.js';
import { dependenciesOf } from '../../decisions/dependencies.js';
import { forbidsInForce } from '../../decisions/rules.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { subjectFor } from '../../jobs/worker/commit-message.js';
import { sandboxModeFor } from '../../jobs/worker/git/confined.js';
import { FilteredFiles } from '../../jobs/worker/git/filtered-files.js';
import { mergeCommits } from '../../jobs/worker/git/merge.js';
import { probeAdditions } from '../../jobs/worker/probes.js';
import { getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import { copyToWorkspace, withPrivateRepository } from '../dispatch/base.js';
import { rulingReasons } from '../gates/rulings.js';
import { signCommits } from './sign.js';

/** Ends a merge with nothing changed. */
export class MergeRefused extends Error {
  constructor(
    readonly kind: MergeFault['kind'],
    cause: string,
    readonly conflicts: string[] = [],
  ) {
    super(cause);
  }
}

/** Why the dependencies of a commission must not be merged with it. Null if they may be. */
export function whyDependenciesBlockMerge(store: Store, commission: Commission): string | null {
  for (const { id, state, item } of dependenciesOf(store, commission)) {
    if (!ACCEPTED_STATES.includes(state)) return `it is built on ${id}, which is now ${state}`;
    if (state === 'passed' && getItem(store, item).state === 'dropped')
      return `it is built on ${id}, whose item you dropped`;
  }
  return null;
}

/** The unmerged dependencies whose work has been replaced since `attempt` started from it. */
export function dependenciesRevisedSince(store: Store, commission: Commission, attempt: CommissionAttempt): string[] {
  return dependenciesOf(store, commission).flatMap(({ id, state }) => {
    const standing = standingAttemptOf(store, id);
    return state === 'passed' && standing && standing.order.at > attempt.order.at ? id : [];
  });
}

/** A ruling made after the verdict applies to the merge, just as it would have applied to the work. */
export async function refuseIfForbidden(
  store: Store,
  workspace: Workspace,
  order: CommissionOrder,
  branch: string,
  from: string,
  to: string,
): Promise<void> {
  const forbids = forbidsInForce(store).filter(
    ({ ruling }) => !order.forbids.some((judged) => judged.ruling === ruling),
  );
  if (forbids.length === 0) return;
  const added = await withPrivateRepository(workspace, (repository) =>
    new FilteredFiles(repository, branch, sandboxModeFor(order)).addedLines(from, to),
  );
  const [reason] = rulingReasons({ ...order, forbids }, probeAdditions({ ...order, forbids }, added));
  if (reason) throw new MergeRefused('failed', reason.message);
}

/** `merged`, signed if the author signs their commits. What the base already had is left as it is. */
export async function signMerged(
  workspace: Workspace,
  { base }: CommissionOrder,
  merged: string,
  tip: string,
  signal: AbortSignal,
): Promise<string> {
  const accepted = base.kind === 'git' ? [base.authorsCommit ?? base.commit] : [];
  const signed = await signCommits(workspace, merged, [tip, ...accepted], signal);
  if (signed.ok) return signed.tip;
  throw new MergeRefused(
    'unfinished',
    `you sign your commits, and it could not be signed: ${signed.cause}. Unlock your key and merge it again, or merge its branch with git`,
  );
}

/**
 * Builds the branch's next commit, which descends from `tip` and contains the candidate's change. `onTip` lists the
 * commissions that `tip` holds although they are not yet on record as merged.
 */
export async function buildMerged(
  store: Store,
  workspace: Workspace,
  { commission: id, branch }: Pick<Merge, 'commission' | 'branch'>,
  order: CommissionOrder,
  candidate: string,
  tip: string,
  onTip: readonly string[] = [],
): Promise<string> {
  const commission = getCommission(store, id);
  const dependencyFault = whyDependenciesBlockMerge(store, commission);
  if (dependencyFault) throw new MergeRefused('refused', dependencyFault);
  const start = startOf(order, candidate);
  const isReplay = await needsReplay(store, workspace.root, commission, start, tip, onTip);
  if (isReplay && order.recheck?.isExtended)
    throw new MergeRefused(
      'refused',
      `the history under it has been rewritten, and your commits cannot be merged as they are. Run "git rebase --onto ${branch} ${start.slice(0, 10)}" on its branch, and then "steward commission recheck ${id}"`,
    );
  if (!isReplay && (await isAncestor(workspace.root, tip, candidate))) return candidate;

  return withPrivateRepository(workspace, async (repository) => {
    const at = store.clock.now();
    // A commit with the tip's files and the candidate's parent makes git apply only this change, without its history.
    const ours = isReplay ? await repository.commit(`${tip}^{tree}`, [start], 'The tip', at) : tip;
    const merged = await mergeCommits(repository, ours, candidate, { branch, sandbox: sandboxModeFor(order) });
    if ('conflicts' in merged)
      throw new MergeRefused(
        'failed',
        `it conflicts with ${branch}, in ${someOf(merged.conflicts, 5)}`,
        merged.conflicts,
      );
    const message = isReplay
      ? await repository.run(['log', '-1', '--format=%B', candidate])
      : `Merge ${id}: ${subjectFor(order)}\n\n${originTrailersFor(order, [])}`;
    const commit = await repository.commit(
      merged.tree,
      isReplay ? [tip] : [tip, candidate],
      message,
      at,
      order.commits?.author,
    );
    await copyToWorkspace(workspace, repository, commit, [tip, candidate]);
    return commit;
  });
}

/**
 * Whether the candidate is based on commits that the author has since amended, rebased or dropped. A plain merge would
 * bring those commits back.
 */
async function needsReplay(
  store: Store,
  root: string,
  commission: Commission,
  start: string,
  tip: string,
  onTip: readonly string[],
): Promise<boolean> {
  const commitsAfter = async (from: string, to: string): Promise<string[]> =>
    (await git(root, ['rev-list', '--no-merges', to, `^${from}`])).split('\n').filter(Boolean);
  const notOnTip = new Set(await commitsAfter(tip, start));
  const unmerged = dependenciesOf(store, commission).flatMap(({ id, state }) => {
    const attempt = standingAttemptOf(store, id);
    const commit = candidateOf(attempt)?.commit;
    const isMerged = state === 'merged' || onTip.includes(id);
    return !isMerged && attempt && commit ? { id, commit, from: startOf(attempt.order, commit) } : [];
  });
  for (const { commit, from } of notOnTip.size > 0 ? unmerged : [])
    for (const own of await commitsAfter(from, commit)) notOnTip.delete(own);
  if (notOnTip.size === 0) return false;
  if (unmerged.length === 0) return true;
  throw new MergeRefused(
    'refused',
    `the history under it has been rewritten. Merge ${listOf(unmerged.map(({ id }) => id))} first`,
  );
}
