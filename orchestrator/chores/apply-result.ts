import { isDeepStrictEqual } from 'node:util';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import { type ChoreResult, NOTHING_TO_DO } from '../../core/records/chore.js';
import type { Commission } from '../../core/records/commission.js';
import { listOf } from '../../core/text/words.js';
import { dropChoreItem } from '../../decisions/chores.js';
import { cancelCommission } from '../../decisions/work.js';
import { getCommission, setCarryOver } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import { canBeOffered } from '../merge/card.js';
import type { EarlierRun } from './earlier-runs.js';

/** Decides which of a chore's results waits for the author. Returns what became of the new run, as a clause. */
export function applyResult(
  store: Store,
  commission: Commission,
  attempt: CommissionAttempt | undefined,
  earlier: readonly EarlierRun[],
): string | null {
  const { id, state } = commission;
  const waiting = earlier.filter(({ status }) => status === 'waiting');
  if (state === 'unchanged') {
    const unneeded = waiting.filter((run) => !isOnlyModelsWord(attempt, run));
    for (const run of unneeded) setAside(store, run.commission, `${id} had nothing to do, so it is no longer needed`);
    noteResult(store, id, { isMergeable: false, withdrew: idsOf(unneeded) });
    return unneeded.length > 0 ? `${NOTHING_TO_DO}, so ${named(unneeded)} was withdrawn` : NOTHING_TO_DO;
  }

  const isWorse = state === 'unverified' && waiting.some((run) => run.commission.state === 'passed');
  if (!attempt || !canBeOffered(attempt) || state === 'cancelled' || isWorse) {
    // The job's finding tells the author, however often it happens.
    noteResult(store, id, { isMergeable: false });
    dropChoreItem(store, commission, 'gate');
    return null;
  }

  const known = earlier.findLast(({ isSame, status }) => isSame && (status === 'declined' || status === 'taken'));
  if (known && state !== 'merged') {
    const decision = known.status === 'declined' ? 'declined' : 'already have';
    const cause = `it made the same change as ${known.commission.id}, which you ${decision}`;
    for (const run of waiting) setAside(store, run.commission, `${id} shows that it is out of date`);
    noteResult(store, id, { repeats: known.commission.id, withdrew: idsOf(waiting) });
    setAside(store, commission, cause);
    return cause;
  }

  const same = waiting.findLast((run) => run.isSame && run.commission.state === state);
  for (const run of waiting) setAside(store, run.commission, `${id}, a newer result, took its place`);
  noteResult(store, id, { repeats: same?.commission.id ?? null });
  return `its change is ${id}${waiting.length > 0 ? `, in place of ${named(waiting)}` : ''}`;
}

/** A model that finds nothing to do may have looked less well than the last time, unless the base has changed. */
function isOnlyModelsWord(attempt: CommissionAttempt | undefined, { attempts }: EarlierRun): boolean {
  return Boolean(attempt?.order.assignment) && isDeepStrictEqual(attempt?.order.base, attempts.at(-1)?.order.base);
}

function setAside(store: Store, commission: Commission, cause: string): void {
  noteResult(store, commission.id, { setAside: cause });
  cancelCommission(store, commission.id, cause);
  dropChoreItem(store, commission, 'gate');
}

function noteResult(store: Store, id: string, result: Partial<ChoreResult>): void {
  const { carryOver } = getCommission(store, id);
  const chore = { isMergeable: true, repeats: null, setAside: null, ...carryOver.chore, ...result };
  setCarryOver(store, id, { ...carryOver, chore });
}

function named(runs: readonly EarlierRun[]): string {
  return listOf(idsOf(runs));
}

function idsOf(runs: readonly EarlierRun[]): string[] {
  return runs.map(({ commission }) => commission.id);
}
