/** What a revision is told about the work that it starts from. */

import { deliversNothing, type WorkerAccount } from '../../core/records/account.js';
import { type CommissionAttempt, isForCommission } from '../../core/records/attempt.js';
import { sayByline } from '../../core/records/byline.js';
import { sayClaims, testedClaimsIn } from '../../core/records/claim-results.js';
import type { Commission } from '../../core/records/commission.js';
import { isModelWork, requestedModelOf } from '../../core/records/order.js';
import { accountIn, deliverableIn, receiptsOf } from '../../core/records/receipt.js';
import { digestOfReport, type RevisedWork } from '../../core/records/revision.js';
import { replayedModelOf } from '../../core/records/tape.js';
import { hasReason } from '../../core/records/verdict.js';
import { attemptsOf, findAttempt } from '../../store/attempts.js';
import type { Store } from '../../store/store.js';

export function commissionAttempt(store: Store, id: string | null | undefined): CommissionAttempt | null {
  const attempt = id ? findAttempt(store, id) : null;
  return attempt && isForCommission(attempt) ? attempt : null;
}

/** Null unless a revision or a recheck is under way, and has work to start from. */
export function workUnderRevision(store: Store, { carryOver }: Commission): CommissionAttempt | null {
  const { revising, revisions } = carryOver;
  return revising ? commissionAttempt(store, (revising.recheck ?? revisions?.at(-1))?.of) : null;
}

/** If the next attempt goes on from replayed files, notes or turns: the model whose tape gave them. */
export function replayedModelBefore(store: Store, commission: Commission): string | undefined {
  const { from, checkpoint, chapters } = commission.carryOver;
  const hasNotes = checkpoint !== null || chapters.length > 0;
  return [
    workUnderRevision(store, commission),
    commissionAttempt(store, from),
    hasNotes ? attemptsOf(store, commission.id).at(-1) : null,
  ]
    .map((attempt) => (attempt ? replayedModelOf(attempt.order) : undefined))
    .find(Boolean);
}

/** The parts of a `RevisedWork` that do not depend on the files. */
export function describeWork(work: CommissionAttempt, byCommand: boolean): Omit<RevisedWork, 'tree'> {
  const { id, order, outcome, verdict } = work;
  const earlier = order.revision?.bylines ?? [];
  const alone = { ...order, revision: undefined, replayedModel: undefined };
  const own = requestedModelOf(order) && sayByline({ ...work, order: alone });
  return {
    of: id,
    bylines: [...new Set([...earlier, ...(own ? [own] : [])])],
    isUnproven: order.revision?.isUnproven === true || (verdict !== null && hasReason(verdict, 'model-unverified')),
    wasCutShort: wasCutShort(work),
    report: digestOfReport(outcome?.receipts ?? []),
    ...(byCommand && isModelWork(order) && { account: accountForCommand(work) }),
  };
}

/** A command cannot say that it finished what a model left unfinished, so merging such work leaves its item open. */
function accountForCommand(work: CommissionAttempt): WorkerAccount {
  const account = accountIn(work.outcome?.receipts ?? []);
  return wasCutShort(work) || deliversNothing(account.outcome) ? { ...account, outcome: 'partial' } : account;
}

function wasCutShort({ outcome }: CommissionAttempt): boolean {
  return receiptsOf(outcome?.receipts ?? [], 'loop').some(({ ending }) => ending.kind !== 'finished');
}

/** For a document, the document. For a change, what its worker said and what the commands since then were. */
export function reportOf(store: Store, { order, outcome }: CommissionAttempt): string {
  const receipts = outcome?.receipts ?? [];
  const text = deliverableIn(receipts)?.trim() ?? '';
  const { kind, run } = order.terms;
  const claims = testedClaimsIn(receipts);
  if (kind !== 'change') return claims ? `${text}\n\n${sayClaims(claims)}` : text;
  if (run !== null) {
    const before = commissionAttempt(store, order.revision?.of);
    return [before && reportOf(store, before), `The author’s command was run: ${run}`].filter(Boolean).join('\n\n');
  }
  const { notDone, commitMessage } = accountIn(receipts);
  const parts = [text, notDone && `Not done: ${notDone}`, commitMessage && `Commit message: ${commitMessage}`];
  return parts.filter(Boolean).join('\n\n');
}
