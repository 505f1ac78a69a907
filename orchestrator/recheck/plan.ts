import { StewardError } from '../../core/errors.js';
import { findBase } from '../../core/git/base-branch.js';
import { isBy, type LoggedCommit, logCommits, ownIdentity } from '../../core/git/branch-commits.js';
import { git, isAncestor, tryGit } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import type { GitBase } from '../../core/records/order.js';
import type { Recheck } from '../../core/records/recheck.js';
import { standingAttempt } from '../../core/records/standing-attempt.js';
import { isStewardsCommit, readTrailers, stewardIdOf } from '../../core/records/trailers.js';
import type { Reason, ReasonCode } from '../../core/records/verdict.js';
import { attemptsOf } from '../../store/attempts.js';
import type { Store } from '../../store/store.js';
import { nameOfBase } from '../dispatch/base.js';
import { containsSecret } from '../gates/containment.js';
import { whyDependenciesBlockMerge } from '../merge/build.js';
import { findBranch } from './find-branch.js';

export interface RecheckPlan {
  work: CommissionAttempt;
  recheck: Recheck;
}

/** Each is searched for secrets. */
const MAX_COMMITS = 200;

/** These are about how the work was done, so judging the same files again cannot answer them. */
const NEEDS_NEW_WORK: readonly ReasonCode[] = [
  ...(['command-failed', 'limit-reached', 'over-budget', 'model-declined', 'refused-twice'] as const),
  ...(['blocked', 'already-done', 'citation-unfounded', 'files-left', 'not-run'] as const),
];

/** What to judge: the tip of a commission's branch, or else `given`. It changes nothing, and throws if there is nothing. */
export async function planRecheck(store: Store, commission: Commission, given?: string): Promise<RecheckPlan> {
  const { root } = store.workspace;
  const { id } = commission;
  const attempts = attemptsOf(store, id);
  const work = [standingAttempt(commission, attempts), ...attempts.toReversed()].find(canBeOnBranch);
  const judged = candidateOf(work);
  const base = work?.order.base;
  if (!work?.verdict || !judged || base?.kind !== 'git')
    throw new StewardError(
      'refused',
      `${id} has no judged change on a branch. "steward commission retry ${id}" runs it.`,
    );
  const dependencyFault = whyDependenciesBlockMerge(store, commission);
  if (dependencyFault) throw new StewardError('refused', `${id} cannot be rechecked, because ${dependencyFault}.`);

  const { branch, tip } = given ? { branch: null, tip: given } : await findBranch(root, work, judged.commit);
  const name = branch ?? tip.slice(0, 10);
  const start = await startOf(root, base, tip, name);
  const [tree, startTree] = (await git(root, ['rev-parse', `${tip}^{tree}`, `${start}^{tree}`])).split('\n');
  if (tree === startTree) throw new StewardError('refused', `${name} holds no change that ${base.branch} lacks.`);
  const commits = await logCommits(root, [tip, `^${start}`], [`-n${MAX_COMMITS + 1}`]);
  if (commits.length > MAX_COMMITS)
    throw new StewardError('refused', `${name} has over ${MAX_COMMITS} commits. Rebase it onto ${base.branch} first.`);

  const standing = standingReason(work, attempts, commits, tree === judged.tree);
  if (standing) {
    const remedy = standing.code === 'model-mismatch' ? 'Run' : `Commit a fix to ${name}, or run`;
    throw new StewardError(
      work.verdict.result === 'unverified' && standing.code !== 'model-mismatch' ? 'unavailable' : 'failed',
      `A recheck cannot change the verdict of ${id}: ${standing.message}. ${remedy} "steward commission retry ${id}".`,
    );
  }
  const author = await ownIdentity(root);
  const isStrangers = (commit: LoggedCommit): boolean =>
    author !== null && !isStewardsCommit(commit) && !isBy(author, commit);
  const recheck = {
    of: work.id,
    commit: tip,
    branch,
    newBase: start === base.commit ? null : start,
    isExtended: tip !== judged.commit || work.order.recheck?.isExtended === true,
    // Anyone who can push can put the author's name on a commit.
    hasStrangersWork: given !== undefined || commits.some(isStrangers),
  };
  return { work, recheck };
}

function canBeOnBranch(attempt: CommissionAttempt | undefined): boolean {
  if (!attempt?.outcome || !candidateOf(attempt) || containsSecret(attempt.outcome.receipts)) return false;
  return attempt.verdict !== null || attempt.branch !== null;
}

/** The work's own base, unless the branch has been rebased, or has had a newer base merged into it. */
async function startOf(root: string, base: GitBase, tip: string, name: string): Promise<string> {
  const current = await findBase(root, nameOfBase(base));
  const tips = [current?.localTip, current?.upstreamTip].flatMap((commit) => commit ?? []);
  const fork = await tryGit(root, ['merge-base', tip, ...(tips.length > 0 ? tips : [base.commit])]);
  if (fork === null) throw new StewardError('refused', `${name} shares no history with ${base.branch}.`);
  const isOnOwnBase = (await isAncestor(root, base.commit, tip)) && (await isAncestor(root, fork, base.commit));
  return isOnOwnBase ? base.commit : fork;
}

/** Another model's work never passes, whatever is added to it. */
function standingReason(
  work: CommissionAttempt,
  attempts: readonly CommissionAttempt[],
  commits: readonly LoggedCommit[],
  hasSameFiles: boolean,
): Reason | undefined {
  const ids = commits.flatMap(({ message }) => readTrailers(message).stewardIds);
  const held = [work, ...attempts.filter(({ order }) => ids.includes(stewardIdOf(order)))];
  const mismatch = held.flatMap(({ verdict }) => verdict?.reasons ?? []).find(({ code }) => code === 'model-mismatch');
  return mismatch ?? work.verdict?.reasons.find(({ code }) => hasSameFiles && NEEDS_NEW_WORK.includes(code));
}
