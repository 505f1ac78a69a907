/** What follows here when a pull request is merged, closed or reopened there. */

import { isChore, PENDING_STATES } from '../../../core/records/commission.js';
import type { PullRequest } from '../../../core/records/pull-request.js';
import { clip } from '../../../core/text/text.js';
import { dropChoreItem } from '../../../decisions/chores.js';
import { endRuling, recordEnactment, writeRuling } from '../../../decisions/rulings.js';
import { endRevision, standingAttemptOf } from '../../../decisions/standing-attempt.js';
import { cancelCommission, releaseDependants } from '../../../decisions/work.js';
import { moveItem } from '../../../registry/items.js';
import { getAttempt } from '../../../store/attempts.js';
import { getCommission, setCarryOver, setCommissionState } from '../../../store/commissions.js';
import { record } from '../../../store/events.js';
import { getItem } from '../../../store/items.js';
import { isBeingMerged } from '../../../store/merges.js';
import { saveReading } from '../../../store/pull-request-readings.js';
import { pushesOf } from '../../../store/pushes.js';
import { rulingsAbout } from '../../../store/rulings.js';
import type { Store } from '../../../store/store.js';
import { recordLanded } from '../../merge/record-landed.js';
import type { ForgePullRequest } from '../forge.js';

export function recordMerged(store: Store, known: PullRequest, current: ForgePullRequest): void {
  const { commission: id, number, checks } = known;
  // It is read again once Steward's own merge has ended.
  if (isBeingMerged(store, id)) return;
  if (known.state === 'closed') takeBackDecline(store, known);
  const push = pushesOf(store, id).findLast(({ commit }) => commit === current.headCommit);
  const attempt = push?.attempt ?? known.attempt;
  const hasNewerWork =
    PENDING_STATES.includes(getCommission(store, id).state) || standingAttemptOf(store, id)?.id !== attempt;
  const notes = [
    hasNewerWork && 'What was merged is not the latest work: its revision had not been published.',
    !push &&
      current.headCommit !== known.pushedCommit &&
      'It had someone else’s commits, which the gate did not judge.',
  ];
  recordLanded(store, {
    commission: id,
    attempt,
    branch: `${known.baseRemote}/${current.baseBranch}`,
    commit: current.mergeCommit ?? current.headCommit,
    how: `pull request ${number} was merged`,
  });
  saveReading(store, id, { state: 'merged', checks, reading: null });
  record(store, { type: 'pull-request.moved', commission: id, to: 'merged', note: notes.filter(Boolean).join(' ') });
}

export function recordClosed(store: Store, known: PullRequest): void {
  const { commission: id, checks } = known;
  if (isBeingMerged(store, id)) return;
  saveReading(store, id, { state: 'closed', checks, reading: null });
  if (known.state === 'closed') return;
  const commission = getCommission(store, id);
  const { state, item, title } = commission;
  let note = state === 'merged' ? 'Its work has landed another way.' : '';
  if (state !== 'merged' && state !== 'cancelled') {
    const ruling = writeRuling(store, {
      text: `${id}, “${clip(title, 100)}”, is declined: ${sayClosed(known)}`,
      move: 'no',
      choice: 'no',
      items: [item],
      warrant: 'inferred',
      channel: 'git',
    });
    cancelCommission(store, id, sayClosed(known));
    if (isChore(commission)) dropChoreItem(store, commission, 'ruling');
    recordEnactment(store, ruling, { did: `${id} is cancelled.` });
    note = `That counts as a no: ${isChore(commission) ? '' : 'its item stays open, and '}the same work is not offered again.`;
  }
  record(store, { type: 'pull-request.moved', commission: id, to: 'closed', note });
}

export function recordReopened(store: Store, known: PullRequest): void {
  takeBackDecline(store, known);
  record(store, { type: 'pull-request.moved', commission: known.commission, to: 'open', note: '' });
}

function sayClosed({ number }: PullRequest): string {
  return `pull request ${number} was closed without being merged`;
}

/** Work that the author cancelled themselves stays cancelled. */
function takeBackDecline(store: Store, known: PullRequest): void {
  const commission = getCommission(store, known.commission);
  const { id, state } = commission;
  const decline = rulingsAbout(store, [commission.item]).find(
    ({ warrant, text, end }) => warrant === 'inferred' && !end && text.endsWith(sayClosed(known)),
  );
  if (!decline) return;
  endRuling(store, decline.id, 'revoked', `pull request ${known.number} was reopened`);
  if (state !== 'cancelled') return;
  const item = getItem(store, commission.item);
  if (isChore(commission) && item.state === 'dropped') moveItem(store, item, 'open', 'ruling');

  const standing = standingAttemptOf(store, id);
  const newer = standing?.id === known.attempt ? null : standing?.verdict;
  if (!newer) dropUnfinishedRevision(store, id, known.attempt);
  const result = (newer ?? getAttempt(store, known.attempt).verdict)?.result ?? 'unverified';
  setCommissionState(store, id, result);
  if (result === 'passed') releaseDependants(store, id);
}

/** Its feedback is then asked about again. */
function dropUnfinishedRevision(store: Store, id: string, published: string): void {
  const { revisions = [] } = getCommission(store, id).carryOver;
  const first = revisions.findIndex(({ of }) => of === published);
  if (first >= 0) endRevision(store, id);
  const kept = first >= 0 ? revisions.slice(0, first) : revisions;
  setCarryOver(store, id, { ...getCommission(store, id).carryOver, revisions: kept, restored: published });
}
