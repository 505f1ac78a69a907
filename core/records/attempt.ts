import { z } from 'zod';
import { ProcessIdentity } from '../process/identity.js';
import { sha256 } from '../text/text.js';
import { deliversNothing } from './account.js';
import { EVIDENCE_LABELS } from './card.js';
import { markUnsourced } from './citations.js';
import {
  type Assignment,
  type Changes,
  type CommissionOrder,
  type Order,
  type Outcome,
  requestedModelOf,
} from './order.js';
import { accountIn, deliverableIn, paidCallsIn, type Receipt, receiptsOf } from './receipt.js';
import { type Spend, spendOf, totalOf } from './spend.js';
import { isReplayed } from './tape.js';
import type { Verdict } from './verdict.js';

/**
 * The normal order is queued → started → finished → judged. `unknown`: the worker died, so its result is not known.
 * `stopped`: the attempt was stopped on purpose, and does not count against any limit.
 */
export type AttemptState = 'queued' | 'started' | 'finished' | 'judged' | 'unknown' | 'stopped';

/** A worker's claim on an attempt. `id` names one delivery to one worker, so a second delivery cannot be mistaken for the first. */
export const Claim = z.object({ id: z.string(), process: ProcessIdentity });
export type Claim = z.infer<typeof Claim>;

/** One execution of a commission or a slot. */
export interface Attempt<OrderType extends Order = Order> {
  /** The commission's or the slot's id, and the attempt's number, as in `commission-3.1`. */
  id: string;
  number: number;
  state: AttemptState;
  /** Null for a wrapped job, because no lease holder dispatched it. */
  generation: number | null;
  order: OrderType;
  claim: Claim | null;
  /** The reason for the stop request, if there is one. A result that arrives after the request is not used. */
  recalled: string | null;
  startedAt: number | null;
  finishedAt: number | null;
  outcome: Outcome | null;
  branch: string | null;
  verdict: Verdict | null;
}

export type CommissionAttempt = Attempt<CommissionOrder>;

export function isForCommission(attempt: Attempt): attempt is CommissionAttempt {
  return attempt.order.for === 'commission';
}

/**
 * The dedupe key of a diagnosis, so that each failure is diagnosed once. A job that fails in the same way each night
 * keeps the same key.
 */
export function diagnosisDedupeKey({ id, order, verdict }: Attempt): string {
  if (order.for !== 'job') return `diagnosis/${id}`;
  const digest = sha256(JSON.stringify([order.run, verdict?.reasons])).slice(0, 16);
  return `diagnosis/${order.job}/${digest}`;
}

/** What an attempt was charged, with its review. Null if it uses no seat, or has not ended. */
export function spendOfAttempt(attempt: CommissionAttempt): Spend | null {
  const { order, outcome, claim, finishedAt } = attempt;
  const reservations = reservationsOf(order, outcome?.receipts ?? []);
  if (reservations.length === 0 || finishedAt === null) return null;
  if (claim && !outcome && !isReplayed(order))
    return totalOf(reservations.map(({ assignment }) => assignment.allowance));
  const used = reservations.filter(({ receipts }, index) => index === 0 || receipts.length > 0);
  return totalOf(
    used.map(({ assignment, receipts }) =>
      spendOf(
        paidCallsIn(receipts).map(({ usage }) => usage),
        assignment.price,
      ),
    ),
  );
}

/** What is reserved for an attempt's worker and for its reviewer, each with the receipts that settle it. */
export function reservationsOf(
  { attempt, assignment, reviewer }: CommissionOrder,
  receipts: readonly Receipt[],
): { purpose: string; assignment: Assignment; receipts: readonly Receipt[] }[] {
  return [
    ...(assignment ? [{ purpose: attempt, assignment, receipts }] : []),
    ...(reviewer
      ? [{ purpose: `${attempt}/review`, assignment: reviewer, receipts: reviewerReceiptsIn(receipts) }]
      : []),
  ];
}

function reviewerReceiptsIn(receipts: readonly Receipt[]): Receipt[] {
  return receiptsOf(receipts, 'reviewer').flatMap((reviewer) => reviewer.receipts);
}

/**
 * The text that the author receives. Null until the attempt has a verdict. In research, paragraphs with no citation are
 * marked.
 */
export function deliverableOf({
  order,
  outcome,
  verdict,
}: CommissionAttempt): { text: string; unsourced: number | null } | null {
  if (!verdict || !outcome) return null;
  const text = deliverableIn(outcome.receipts);
  if (text === null) return null;
  return order.terms.kind === 'research'
    ? markUnsourced(text, receiptsOf(outcome.receipts, 'loop')[0]?.paths ?? [])
    : { text, unsourced: null };
}

/** A model's full summary of its work, in labelled parts. A deliverable is not included, because it is the work itself. */
export function workerSummaryParts({ order, outcome }: CommissionAttempt): [label: string, text: string][] {
  const hasModelsWords = requestedModelOf(order) || order.recheck?.isModelsReport;
  if (!outcome || !hasModelsWords) return [];
  const { outcome: claimedOutcome, notDone, followUps } = accountIn(outcome.receipts);
  const isTextASummary = order.terms.kind === 'change' || deliversNothing(claimedOutcome);
  const parts: [string, string][] = [
    [EVIDENCE_LABELS.words, isTextASummary ? (deliverableIn(outcome.receipts)?.trim() ?? '') : ''],
    [EVIDENCE_LABELS.notDone, notDone],
    [EVIDENCE_LABELS.followUps, followUps.join('\n')],
  ];
  return parts.filter(([, text]) => text !== '');
}

export function candidateOf(attempt: Attempt | undefined): Changes['candidate'] {
  return attempt?.outcome?.changes?.candidate ?? null;
}

/** The commit that a candidate's change is measured from. After a recheck, that need not be its parent. */
export function startOf({ base }: CommissionOrder, candidate: string): string {
  return base.kind === 'git' ? base.commit : `${candidate}^`;
}

/** The only stop reason after which a model's work is kept. The text is stored and compared, so it must not change. */
export const NIGHT_ENDED = 'the night’s time was up';

export const WORKER_STOPPED = 'its worker was stopped before it had finished';
