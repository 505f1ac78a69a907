import { z } from 'zod';
import { ProcessIdentity } from '../process/identity.js';
import { sha256 } from '../text/text.js';
import { handsInNothing } from './account.js';
import { PASSAGES } from './card.js';
import { markUnsourced } from './citations.js';
import { type Changes, type CommissionOrder, isModelWork, type Order, type Outcome } from './order.js';
import { accountIn, deliverableIn, receiptsOf } from './receipt.js';
import { type Spend, spendOf } from './spend.js';
import type { Verdict } from './verdict.js';

/**
 * queued → started → finished → judged is the ordinary life. `unknown`: its worker died, and nobody can say what it
 * did. `stopped`: it was ended on purpose, and counts against nothing.
 */
export type AttemptState = 'queued' | 'started' | 'finished' | 'judged' | 'unknown' | 'stopped';

/** A worker's claim on an attempt. `id` names one delivery to one worker, so a second delivery cannot be mistaken for the first. */
export const Claim = z.object({ id: z.string(), process: ProcessIdentity });
export type Claim = z.infer<typeof Claim>;

/** One execution of a commission or a slot. */
export interface Attempt<Given extends Order = Order> {
  /** The commission's or the slot's id, and the attempt's number, as in `commission-3.1`. */
  id: string;
  number: number;
  state: AttemptState;
  /** Null for a wrapped job, which no holder dispatched. */
  generation: number | null;
  order: Given;
  claim: Claim | null;
  /** Why it was told to stop. Whatever it brings back after that is not used. */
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

/** Names a failure, so that it is diagnosed once. A job that fails in the same way each night has one failure. */
export function diagnosisOccasion({ id, order, verdict }: Attempt): string {
  return `diagnosis/${order.for === 'job' ? `${order.job}/${sha256(JSON.stringify([order.run, verdict?.reasons])).slice(0, 16)}` : id}`;
}

/** What a model's attempt was charged. Null for a command, and until it has ended. */
export function spendOfAttempt({ order: { assignment }, outcome, claim, finishedAt }: CommissionAttempt): Spend | null {
  if (!assignment || finishedAt === null) return null;
  if (claim && !outcome) return assignment.allowance;
  return spendOf(
    receiptsOf(outcome?.receipts ?? [], 'call').map(({ usage }) => usage),
    assignment.price,
  );
}

/** What the author is handed. Only work that reached a verdict has one. In research, what cites nothing is marked. */
export function deliverableOf({
  order,
  outcome,
  verdict,
}: CommissionAttempt): { text: string; unsourced: number | null } | null {
  const text = verdict && outcome && deliverableIn(outcome.receipts);
  if (text === null || !outcome) return null;
  return order.terms.kind === 'research'
    ? markUnsourced(text, receiptsOf(outcome.receipts, 'loop')[0]?.paths ?? [])
    : { text, unsourced: null };
}

/** A model's account of its work, whole, in labelled parts. A deliverable is the work itself, and is not among them. */
export function workersWords({ order, outcome }: CommissionAttempt): [label: string, text: string][] {
  if (!outcome || !isModelWork(order)) return [];
  const { outcome: said, notDone, followUps } = accountIn(outcome.receipts);
  const isAccount = order.terms.kind === 'change' || handsInNothing(said);
  const parts: [string, string][] = [
    [PASSAGES.words, isAccount ? (deliverableIn(outcome.receipts)?.trim() ?? '') : ''],
    [PASSAGES.notDone, notDone],
    [PASSAGES.followUps, followUps.join('\n')],
  ];
  return parts.filter(([, text]) => text !== '');
}

export function candidateOf(attempt: Attempt | undefined): Changes['candidate'] {
  return attempt?.outcome?.changes?.candidate ?? null;
}

/** The one recall after which a model's work is kept. */
export const PUT_OFF = 'the night’s time was up';

export const WORKER_STOPPED = 'its worker was stopped before it had finished';
