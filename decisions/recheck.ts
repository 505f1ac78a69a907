import { StewardError } from '../core/errors.js';
import type { CommissionAttempt } from '../core/records/attempt.js';
import {
  type Check,
  type Commission,
  isDiagnosisOrTrial,
  NO_CARRY_OVER,
  requiredProof,
  type Terms,
} from '../core/records/commission.js';
import { receiptsOf } from '../core/records/receipt.js';
import type { Recheck } from '../core/records/recheck.js';
import { getCommission, setCarryOver, setTerms } from '../store/commissions.js';
import { getItem } from '../store/items.js';
import { isBeingMerged } from '../store/merges.js';
import type { Store } from '../store/store.js';
import { refuseIfPlanned } from './plans/rerun.js';
import { endRevision } from './standing-attempt.js';
import { requeueCommission } from './work.js';

/** A recheck that has not started may be ordered again, for a newer commit. */
export function refuseUnlessRecheckable(store: Store, commission: Commission): void {
  const { id, item, state, terms, carryOver } = commission;
  const refuse = (why: string): never => {
    throw new StewardError('refused', why);
  };
  if (terms.kind !== 'change')
    throw new StewardError('usage', `${id} is of the kind ${terms.kind}, and only a change has a branch to recheck.`);
  if (isDiagnosisOrTrial(commission)) refuse(`${id} is a cell of a trial, which gets one verdict.`);
  if (state === 'merged') refuse(`${id} is merged, so there is nothing to recheck.`);
  if (state === 'waiting') refuse(`${id} waits on a card. Answer that first.`);
  if (state === 'running' || (state === 'queued' && !carryOver.revising?.recheck))
    refuse(`${id} is ${state === 'queued' ? 'in line' : state}. Recheck it when it has ended, or cancel it first.`);
  const itemState = getItem(store, item).state;
  if (itemState !== 'open')
    throw new StewardError('usage', `${item} is ${itemState}. Open it first, with "steward item reopen ${item}".`);
  refuseIfPlanned(store, commission);
}

/** Queues an attempt that only judges. `checks` are those of `work`, as steward.yaml now has them. */
export function queueRecheck(store: Store, work: CommissionAttempt, recheck: Recheck, checks: Check[]): void {
  const id = work.order.commission;
  store.write(() => {
    refuseUnlessRecheckable(store, getCommission(store, id));
    if (isBeingMerged(store, id)) throw new StewardError('refused', `${id} is being merged. Wait for that to end.`);
    endRevision(store, id);
    const { terms, carryOver } = getCommission(store, id);
    const { answers, revisions, submission } = carryOver;
    setTerms(store, id, { ...termsForRecheck(work), checks });
    setCarryOver(store, id, { ...NO_CARRY_OVER, answers, revisions, revising: { terms, submission, recheck } });
    requeueCommission(store, id);
  });
}

function termsForRecheck({ order: { terms }, outcome }: CommissionAttempt): Terms {
  const evidence = receiptsOf(outcome?.receipts ?? [], 'evidence');
  // Evidence is often ignored by git, so what the work has already written is not looked for on its branch.
  const written = evidence.flatMap(({ path, found }) => (found === 'written' ? path : []));
  return {
    ...terms,
    run: null,
    brief: null,
    cap: null,
    proof: requiredProof(terms) ?? undefined,
    evidence: terms.evidence.filter((path) => !written.includes(path)),
  };
}
