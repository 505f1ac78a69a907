import { StewardError } from '../../core/errors.js';
import { SHOW_EVERYTHING } from '../../core/git/changed-files.js';
import { ObjectReader } from '../../core/git/object-reader.js';
import { candidateOf } from '../../core/records/attempt.js';
import type { Commission, CommissionState } from '../../core/records/commission.js';
import { COMMISSION_STATES, PENDING_STATES } from '../../core/records/commission.js';
import { whyStale } from '../../core/records/freshness.js';
import { standingAttempt } from '../../core/records/standing-attempt.js';
import { listOf } from '../../core/text/words.js';
import { refuseIfPlanned } from '../../decisions/plans/rerun.js';
import { commitsToLand } from '../../decisions/shown-work.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { cancelCommission, requeueCommission } from '../../decisions/work.js';
import { resolveCommission } from '../../orchestrator/dispatch/add-commission.js';
import { commissionsOf, whatLands } from '../../orchestrator/merge/what-lands.js';
import { liveLease } from '../../orchestrator/runtime/lease.js';
import { commissionsIn, getCommission } from '../../store/commissions.js';
import { haltedAt } from '../../store/halt.js';
import { getItem } from '../../store/items.js';
import { mergesOf } from '../../store/merges.js';
import { pullRequestOf } from '../../store/pull-requests.js';
import type { Store } from '../../store/store.js';
import { freshnessOf } from '../../store/waiting-changes.js';
import type { Session } from '../session.js';
import type { CommissionDetails, CommissionWithAttempts } from './details.js';
import { commissionDetails, withAttempts } from './details.js';

/** The oldest first. */
export function list(session: Session, state: CommissionState | 'all' = 'all'): CommissionWithAttempts[] {
  const { store } = session.read();
  const found = commissionsIn(store, state === 'all' ? COMMISSION_STATES : [state]);
  return found.map((commission) => withAttempts(store, commission));
}

export function show(session: Session, name: string): CommissionDetails {
  const { store } = session.read();
  return commissionDetails(store, resolveCommission(store, name).id);
}

export interface Patch {
  branch: string;
  text: string;
  /** What `--commit` takes. */
  commit: string | null;
  /** The other commissions whose work is part of it. */
  brings: string[];
}

/** The patch of all that merging a commission would bring. Null if the commission has nothing on a branch. */
export async function diff(session: Session, name: string): Promise<Patch | null> {
  const commission = show(session, name);
  const standing = standingAttempt(commission, commission.attempts);
  const attempt = standing?.branch ? standing : commission.attempts.findLast(({ branch }) => branch);
  const commit = candidateOf(attempt)?.commit;
  if (!attempt?.branch || !commit) return null;
  const { store, workspace } = session.read();
  const { from, to, brings } = await whatLands(store, attempt, commit);
  const reader = await ObjectReader.open(workspace.root);
  const text = await reader.run(['diff-tree', '-p', '-M', ...SHOW_EVERYTHING, from, to]);
  return { branch: attempt.branch, text, commit: commitsToLand(store, attempt), brings: commissionsOf(brings) };
}

export function cancel(session: Session, name: string): { commission: CommissionDetails; was: CommissionState } {
  const { store } = session.amend();
  const { id } = resolveCommission(store, name);
  const was = store.write(() => {
    const { state } = getCommission(store, id);
    // Published work may have no card on which to decline it.
    const isPublished = pullRequestOf(store, id)?.state === 'open' && state !== 'merged' && state !== 'cancelled';
    if (PENDING_STATES.includes(state) || isPublished) cancelCommission(store, id, 'you cancelled it');
    else if (state !== 'cancelled') throw new StewardError('refused', `${id} has ended already: it is ${state}.`);
    return state;
  });
  return { commission: commissionDetails(store, id), was };
}

/** Queues a commission again. `runs` says in words when it will run. */
export function retry(session: Session, name: string): { commission: CommissionDetails; runs: string } {
  const { store } = session.amend();
  const { id, item, origin } = resolveCommission(store, name);
  if (origin === 'trial')
    throw new StewardError('refused', `${id} is a cell of a trial, and a second try would bias the result.`);
  store.write(() => {
    const { state } = getCommission(store, id);
    const itemState = getItem(store, item).state;
    // A change that passed and no longer merges has to be done again.
    const freshness = freshnessOf(store, standingAttemptOf(store, id)?.id ?? '');
    const isStale = mergesOf(store, id).at(-1)?.state === 'refused' || whyStale(freshness) !== null;
    if (state === 'running' || state === 'merged' || (state === 'passed' && !isStale))
      throw new StewardError(
        'refused',
        `${id} ${state === 'passed' ? 'has passed' : `is ${state}`}, so there is nothing to retry.${state === 'passed' ? ` To have it changed, run "steward commission revise ${id} --note TEXT".` : ''}`,
      );
    if (itemState !== 'open')
      throw new StewardError('usage', `${item} is ${itemState}. Open it first, with "steward item reopen ${item}".`);
    refuseIfPlanned(store, getCommission(store, id));
    if (state !== 'queued') requeueCommission(store, id, true);
  });
  const commission = commissionDetails(store, id);
  return { commission, runs: whenItRuns(store, commission) };
}

export function whenItRuns(store: Store, { urgent, spare, after }: Commission): string {
  const isUp = liveLease(store)?.command === 'up';
  let when = isUp ? 'in the night window' : 'at the next "steward night"';
  if (urgent) when = isUp ? 'now' : 'at the next "steward tick" or "steward night"';
  if (spare) when = 'when a seat has budget that would go unused';
  if (haltedAt(store) !== null) when = 'after "steward resume"';
  return after.length > 0 ? `${when}, once ${listOf(after)} ${after.length > 1 ? 'have' : 'has'} passed` : when;
}
