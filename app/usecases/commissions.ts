import { SHOW_EVERYTHING } from '../../core/git/changed-files.js';
import { ObjectReader } from '../../core/git/object-reader.js';
import { candidateOf } from '../../core/records/attempt.js';
import type { Commission, CommissionState } from '../../core/records/commission.js';
import { COMMISSION_STATES } from '../../core/records/commission.js';
import { standingAttempt } from '../../core/records/standing-attempt.js';
import { listOf } from '../../core/text/words.js';
import { commitsToLand } from '../../decisions/shown-work.js';
import { cancelCommission, requeueCommission } from '../../decisions/work.js';
import { refuseUnlessCancellable, refuseUnlessRetryable } from '../../decisions/work-refusals.js';
import { resolveCommission } from '../../orchestrator/dispatch/add-commission.js';
import { commissionsOf, whatLands } from '../../orchestrator/merge/what-lands.js';
import { liveLease } from '../../orchestrator/runtime/lease.js';
import { commissionsIn, getCommission } from '../../store/commissions.js';
import { haltedAt } from '../../store/halt.js';
import type { Store } from '../../store/store.js';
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
    const commission = getCommission(store, id);
    if (commission.state !== 'cancelled') {
      refuseUnlessCancellable(store, commission);
      cancelCommission(store, id, 'you cancelled it');
    }
    return commission.state;
  });
  return { commission: commissionDetails(store, id), was };
}

/** Queues a commission again. `runs` says in words when it will run. */
export function retry(session: Session, name: string): { commission: CommissionDetails; runs: string } {
  const { store } = session.amend();
  const { id } = resolveCommission(store, name);
  store.write(() => {
    const commission = getCommission(store, id);
    refuseUnlessRetryable(store, commission);
    if (commission.state !== 'queued') requeueCommission(store, id, true);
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
