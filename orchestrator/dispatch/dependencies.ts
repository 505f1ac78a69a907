import type { SeatSettings } from '../../core/config/seats.js';
import { findRepository, isAncestor } from '../../core/git/git.js';
import { hasLanded } from '../../core/git/landed.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import { ACCEPTED_STATES, type Commission, UNPASSED_STATES } from '../../core/records/commission.js';
import { listOf } from '../../core/text/words.js';
import { awaitsMerge, mergeSubject } from '../../decisions/awaiting-merge.js';
import { openCard } from '../../decisions/cards.js';
import type { StoppedWorkQuestion } from '../../decisions/kinds/work.js';
import { dependenciesConflict, dependencyDidNotPass, withVerdict, workCard } from '../../decisions/kinds/work.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { openCardOn } from '../../store/cards.js';
import { commissionsIn, getCommission, setCommissionState } from '../../store/commissions.js';
import { isBeingMerged, mergesOf } from '../../store/merges.js';
import { pullRequestOf } from '../../store/pull-requests.js';
import { isBeingPushed } from '../../store/pushes.js';
import type { Store } from '../../store/store.js';
import type { Base } from './base.js';
import { hasModelToRevise } from './revising-seat.js';

export function dependenciesPassed(store: Store, { after }: Commission): boolean {
  return after.every((id) => ACCEPTED_STATES.includes(getCommission(store, id).state));
}

/** The dependencies' commits that a commission must start from. A dependency that changed no file has no commit. */
export async function dependencyCommits(store: Store, { after }: Commission, base: Base): Promise<string[]> {
  const commits: string[] = [];
  for (const id of after) {
    const attempt = standingAttemptOf(store, id);
    const commit = candidateOf(attempt)?.commit;
    if (attempt && commit && base.kind === 'git' && !(await isMergedInto(store, attempt, commit, base.commit)))
      commits.push(commit);
  }
  return commits;
}

/** Merged work may be on only one side of a base that has diverged, or on a remote that has not been fetched since. */
async function isMergedInto(store: Store, { order }: CommissionAttempt, commit: string, tip: string): Promise<boolean> {
  const { root } = store.workspace;
  const mergedAt = mergesOf(store, order.commission).findLast(({ state }) => state === 'merged')?.newTip;
  if (!mergedAt) return false;
  const repository = await findRepository(root);
  if (!repository || order.base.kind !== 'git' || (await isAncestor(root, mergedAt, tip))) return true;
  return (await hasLanded(repository.top, { from: order.base.commit, to: commit }, tip)) !== false;
}

/**
 * Opens one card for each dependency that did not pass, however many commissions wait for it. An unverified change
 * needs none while its merge card or its pull request is open, so call this after the merges have been offered.
 */
export function holdBlockedDependants(store: Store, settings: SeatSettings): void {
  for (const id of new Set(commissionsIn(store, ['queued']).flatMap(({ after }) => after))) {
    const dependency = getCommission(store, id);
    if (UNPASSED_STATES.includes(dependency.state) && !isMergeInSight(store, dependency))
      hold(store, id, (dependants) => questionAbout(store, settings, dependency, dependants));
  }
}

/** A branch that was pushed with no pull request is not followed, so nothing would tell the author that work waits on it. */
function isMergeInSight(store: Store, dependency: Commission): boolean {
  const { id } = dependency;
  if (isBeingMerged(store, id)) return true;
  const hasCard = openCardOn(store, mergeSubject(standingAttemptOf(store, id)?.id ?? '')) !== null;
  const isFollowed = isBeingPushed(store, id) || pullRequestOf(store, id)?.state === 'open';
  return awaitsMerge(store, dependency) && (hasCard || isFollowed);
}

function questionAbout(
  store: Store,
  settings: SeatSettings,
  dependency: Commission,
  dependants: number,
): StoppedWorkQuestion {
  const question = dependencyDidNotPass(dependency, dependants);
  const attempt = standingAttemptOf(store, dependency.id);
  if (dependency.state === 'cancelled' || !attempt?.outcome || !attempt.verdict) return question;
  const judged = { ...attempt, outcome: attempt.outcome, verdict: attempt.verdict };
  return withVerdict(question, judged, hasModelToRevise(settings, dependency));
}

export function holdConflicted(store: Store, commission: Commission, branch: string): void {
  hold(store, commission.id, () => dependenciesConflict(commission, branch));
}

/** The queued commissions among `root` and all that depends on it, directly or indirectly. */
export function queuedBehind(store: Store, root: string): Commission[] {
  const blocked = new Set([root]);
  const queued = commissionsIn(store, ['queued']);
  for (const id of blocked) for (const other of queued) if (other.after.includes(id)) blocked.add(other.id);
  return queued.filter(({ id }) => blocked.has(id));
}

/**
 * Makes `root`, and all that depends on it directly or indirectly, wait on one card. Only queued commissions are held.
 */
function hold(store: Store, root: string, stoppageFor: (held: number) => StoppedWorkQuestion): void {
  store.write(() => {
    const held = queuedBehind(store, root);
    const stoppage = stoppageFor(held.length);
    if (held.length === 0 || openCardOn(store, stoppage.subject)) return;
    for (const { id } of held) setCommissionState(store, id, 'waiting');
    const noteFor = ({ id, after }: Commission): string => `${id}, after ${listOf(after)}`;
    openCard(store, workCard.ask(store, stoppage, held, noteFor));
  });
}
