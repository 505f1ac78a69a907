import { commitOf, isAncestor } from '../../core/git/git.js';
import { candidateOf } from '../../core/records/attempt.js';
import type { Merge } from '../../core/records/merge.js';
import { openCard } from '../../decisions/cards.js';
import { type MergedRange, revertCard, revertSubject } from '../../decisions/kinds/revert.js';
import { takeBack } from '../../decisions/undo/answer.js';
import { getAttempt } from '../../store/attempts.js';
import { lastCardOn } from '../../store/cards.js';
import { allEvents, record } from '../../store/events.js';
import { mergesAt, updateMerge } from '../../store/merges.js';
import { getRuling, rulingOn } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import type { MergeContext } from './batch.js';
import { MergeRefused } from './build.js';
import { whatIsBuiltOn } from './built-on.js';
import { whyEarlierMergesNeed } from './check-without.js';
import { fastForward, moveBack, wasMovedBack } from './fast-forward.js';

/**
 * Takes a merge off its branch, or else offers a revert. It begins by asking git where the branch is, so it can be
 * repeated after a crash. Throws `MergeRefused` if git will not move the branch.
 */
export async function takeMergeBack(context: MergeContext, merge: Merge): Promise<void> {
  const { store } = context;
  const { branch, oldTip, newTip } = merge;
  const wasMovedBySteward = allEvents(store, 'merge.built').some(
    ({ merge: id, from, to }) => id === merge.id && from === oldTip && to === newTip,
  );
  if (!oldTip || !newTip || !wasMovedBySteward) return offerRevert(store, merge, null, `${branch} had it already`);

  const range = { from: await startOfWork(store, merge, oldTip, newTip), to: newTip };
  const cause = await takeOffBranch(context, merge, oldTip, newTip);
  if (cause) return offerRevert(store, merge, range, cause);
  store.write(() => {
    // The work that it was built on came with it, and was recorded as found on the branch.
    for (const each of mergesAt(store, merge)) {
      updateMerge(store, { ...each, state: 'undone' });
      record(store, { type: 'merge.undone', merge: each.id, commission: each.commission, branch });
      takeBack(store, getRuling(store, each.ruling));
    }
  });
}

/** Returns why the merge must stay, or null once it is off its branch. */
async function takeOffBranch(
  context: MergeContext,
  merge: Merge,
  oldTip: string,
  newTip: string,
): Promise<string | null> {
  const { store } = context;
  const { root } = store.workspace;
  const { branch, commission } = merge;
  const tipNow = (): Promise<string | null> => commitOf(root, `refs/heads/${branch}`);
  if ((await tipNow()) === newTip) {
    const cause = (await whatIsBuiltOn(store, merge, newTip)) ?? (await whyEarlierMergesNeed(context, merge));
    if (cause) return cause;
    await moveBack(root, branch, newTip, oldTip, `steward: undo the merge of ${commission}`);
    const lateCause = await whatIsBuiltOn(store, merge, newTip);
    if (lateCause) {
      await fastForward(root, branch, oldTip, newTip, `steward: keep the merge of ${commission}`);
      if ((await tipNow()) === newTip) return lateCause;
    }
  }
  const tip = await tipNow();
  if (tip === null) throw new MergeRefused('refused', `there is no longer a branch ${branch}`);
  if (tip === oldTip) return null;
  const isOff = !(await isAncestor(root, newTip, tip)) && (await wasMovedBack(root, branch, newTip, oldTip));
  return isOff ? null : `${branch} has moved on since`;
}

/** Records that a merge stays on its branch, and why. */
export function keepMerge(store: Store, merge: Merge, cause: string, card: string | null = null): void {
  store.write(() => {
    updateMerge(store, { ...merge, state: 'merged' });
    record(store, { type: 'merge.kept', merge: merge.id, cause, card });
  });
}

/** Without `range`, the revert is of the attempt's own commit. */
function offerRevert(store: Store, merge: Merge, range: MergedRange | null, cause: string): void {
  const attempt = getAttempt(store, merge.attempt);
  const base = attempt.order.for === 'commission' ? attempt.order.base : null;
  const commit = candidateOf(attempt)?.commit;
  if (base?.kind !== 'git' || !commit) throw new MergeRefused('refused', 'it has no change');
  store.write(() => {
    const last = lastCardOn(store, revertSubject(merge.id));
    const isOffered =
      last?.state === 'open' || (last?.state === 'answered' && rulingOn(store, last.id)?.move === 'revert');
    const question = revertCard.ask(store, merge, range ?? { from: base.commit, to: commit }, cause);
    keepMerge(store, merge, cause, last && isOffered ? last.id : openCard(store, question));
  });
}

/** A revert must leave the upstream's commits, which the merge may have brought under the work. */
async function startOfWork(store: Store, merge: Merge, oldTip: string, newTip: string): Promise<string> {
  const { root } = store.workspace;
  const { order } = getAttempt(store, merge.attempt);
  if (order.for !== 'commission' || order.base.kind !== 'git' || !order.base.fromUpstream) return oldTip;
  const start = order.base.authorsCommit ?? order.base.commit;
  return (await isAncestor(root, oldTip, start)) && (await isAncestor(root, start, newTip)) ? start : oldTip;
}
