import { candidateOf } from '../../core/records/attempt.js';
import { ACCEPTED_STATES, type Commission, UNPASSED_STATES } from '../../core/records/commission.js';
import { listOf } from '../../core/text/words.js';
import { awaitsMerge } from '../../decisions/awaiting-merge.js';
import { openCard } from '../../decisions/cards.js';
import type { StoppedWorkQuestion } from '../../decisions/kinds/work.js';
import { dependenciesConflict, dependencyDidNotPass, workCard } from '../../decisions/kinds/work.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { openCardOn } from '../../store/cards.js';
import { commissionsIn, getCommission, setCommissionState } from '../../store/commissions.js';
import { isBeingMerged } from '../../store/merges.js';
import type { Store } from '../../store/store.js';

export function dependenciesPassed(store: Store, { after }: Commission): boolean {
  return after.every((id) => ACCEPTED_STATES.includes(getCommission(store, id).state));
}

/**
 * The dependencies' commits that a commission must start from. A dependency that changed no file has no commit, and a
 * merged dependency is already in the base.
 */
export function dependencyCommits(store: Store, { after }: Commission): string[] {
  return after
    .filter((id) => getCommission(store, id).state !== 'merged')
    .flatMap((id) => candidateOf(standingAttemptOf(store, id))?.commit ?? []);
}

/**
 * Opens one card for each dependency that did not pass, however many commissions wait for it. An unverified change
 * needs none while its merge card is open, so call this after the merges have been offered.
 */
export function holdBlockedDependants(store: Store): void {
  for (const id of new Set(commissionsIn(store, ['queued']).flatMap(({ after }) => after))) {
    const dependency = getCommission(store, id);
    const mayBeMerged = awaitsMerge(store, dependency) || isBeingMerged(store, id);
    if (UNPASSED_STATES.includes(dependency.state) && !mayBeMerged)
      hold(store, id, (dependants) => dependencyDidNotPass(dependency, dependants));
  }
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
