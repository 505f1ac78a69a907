/** What `commission show` and the commission's page both tell of an attempt. */

import { join } from 'node:path';
import type { Attempt, CommissionAttempt } from '../../core/records/attempt.js';
import { spendOfAttempt } from '../../core/records/attempt.js';
import { sayByline } from '../../core/records/byline.js';
import { requiredProof } from '../../core/records/commission.js';
import { sayLeftFiles } from '../../core/records/left-files.js';
import { listedPaths } from '../../core/records/order.js';
import { sayAlreadyRed, sayComparison, sayProof } from '../../core/records/proof.js';
import {
  accountIn,
  type CheckTarget,
  type Receipt,
  type ReceiptOf,
  receiptsOf,
  sayCitations,
  sayEnding,
  sayRefusedHosts,
} from '../../core/records/receipt.js';
import { sayReview } from '../../core/records/review.js';
import { saySpend } from '../../core/records/spend.js';
import { hasReason } from '../../core/records/verdict.js';
import { clip, oneLine } from '../../core/text/text.js';
import { count, formatNumber, listOf, someOf } from '../../core/text/words.js';
import { localStamp } from '../../core/time/calendar.js';
import type { Workspace } from '../../core/workspace.js';
import { evidenceFolder } from '../../core/workspace.js';

import type { Fact } from './commission-facts.js';

const CHECK_TARGET_LABELS: Record<CheckTarget, string> = {
  base: 'before',
  candidate: 'after',
  'new-tests': 'before, with the new tests',
  'original-tests': 'after, with the original tests',
};

const NO_VERDICT_LABELS: Partial<Record<Attempt['state'], string>> = {
  unknown: 'unknown: its worker died or went silent',
  stopped: 'stopped before it had finished',
};

export function sayResult({ verdict, state }: CommissionAttempt): string {
  return verdict?.result ?? NO_VERDICT_LABELS[state] ?? state;
}

export function attemptFacts(
  attempt: CommissionAttempt,
  after: readonly string[],
  workspace: Workspace,
  zone: string,
): Fact[] {
  const { order, outcome, verdict } = attempt;
  const receipts = outcome?.receipts ?? [];
  const evidence = receiptsOf(receipts, 'evidence').map(({ path, found }) => {
    return `${path}: ${found === 'written' ? `kept as ${join(evidenceFolder(workspace, attempt.id), path)}` : found}`;
  });
  const spend = spendOfAttempt(attempt);
  const account = accountIn(receipts);
  const chapters = receiptsOf(receipts, 'chapter').map(({ id }) => id);
  return [
    ['Reasons', verdict?.reasons.map(({ message }) => message).join('\n')],
    ['Proof', sayProofLevel(attempt)],
    ['Shown', verdict && (hasReason(verdict, 'not-demonstrated') ? sayAlreadyRed(verdict) : sayProof(verdict))],
    ['Review', sayReview(attempt)],
    ['Rechecks', order.recheck?.of ?? null],
    ['Its outcome', account.outcome],
    ['Stopped', attempt.recalled ?? sayStopReason(attempt)],
    ['Model', sayByline(attempt)],
    ['Agent', receiptsOf(receipts, 'agent').map(sayAgent).join('\n')],
    ['Network', sayRefusedHosts(receipts)],
    ['Spend', spend && saySpend(spend)],
    ['Started', attempt.startedAt === null ? null : localStamp(attempt.startedAt, zone)],
    [
      'From',
      order.base.kind === 'git'
        ? `${listOf([order.base.fromUpstream?.upstream ?? order.base.branch, ...after])} at ${order.base.commit.slice(0, 10)}`
        : 'a copy of the workspace',
    ],
    ['Branch', attempt.branch],
    ['Changed', someOf(listedPaths(outcome?.changes), 8)],
    ['Ignored by git', someOf(outcome?.changes?.ignored ?? [], 8)],
    ['Checks', verdict?.checks.map(sayComparison).join('\n')],
    ['Reused', sayReused(receipts, zone)],
    ['It cites', sayCitations(receipts)],
    ['Evidence', evidence.join('\n')],
    ['Left', receiptsOf(receipts, 'left').map(sayLeftFiles).join('\n')],
    ['Chapters', someOf(chapters, 8)],
    [
      'Rulings',
      order.assignment?.rulingsWithheld
        ? `${formatNumber(order.assignment.rulings.length)} in its brief, and ${formatNumber(order.assignment.rulingsWithheld)} withheld`
        : null,
    ],
    [
      'Containment',
      outcome && `${outcome.containment} (${outcome.containment === 'kernel' ? 'in the' : 'no'} sandbox)`,
    ],
  ];
}

/** A revision may need more proof than its commission does. */
function sayProofLevel({ order: { terms }, verdict }: CommissionAttempt): string | null {
  if (!verdict?.proof) return null;
  if (verdict.proof === 'demonstrated' || requiredProof(terms) !== 'demonstrated') return verdict.proof;
  return `${verdict.proof} only, and ${terms.proof ? 'this' : 'a model’s'} work must be demonstrated`;
}

export function sayFailedCheck({ name, on, ending }: ReceiptOf<'check'>): string {
  return `The check "${name}" (${CHECK_TARGET_LABELS[on]}) ${sayEnding(ending)}`;
}

/** Each use of a tool, as its name and what it was used on. */
export function toolUses(receipts: readonly Receipt[]): [tool: string, target: string][] {
  return receiptsOf(receipts, 'tool').map(({ tool, target, result, note, ran }) => {
    const status = ran ? sayEnding(ran.ending) : result !== 'ok' && `${result}: ${note}`;
    return [tool, `${clip(oneLine(target), 100)}${status ? ` (${status})` : ''}`];
  });
}

/** What did not run for this attempt, and when it did run. */
function sayReused(receipts: readonly Receipt[], zone: string): string {
  const checks = receiptsOf(receipts, 'check');
  const setups = [
    ...receiptsOf(receipts, 'setup').map(({ reusedFrom }) => reusedFrom),
    ...checks.map(({ setupReusedFrom }) => setupReusedFrom),
  ];
  const lines = [
    ...setups.flatMap((at) => (at === undefined ? [] : `the set-up, which ran at ${localStamp(at, zone)}`)),
    ...checks.flatMap(({ name, reusedFrom }) =>
      reusedFrom === undefined ? [] : `the check "${name}" on the base, which ran at ${localStamp(reusedFrom, zone)}`,
    ),
    ...checks.flatMap(({ name, overrules }) =>
      overrules === undefined
        ? []
        : `not counted: a run of "${name}" that reused what ran at ${localStamp(overrules, zone)}, since a fresh run differed`,
    ),
  ];
  return [...new Set(lines)].join('\n');
}

function sayAgent({ name, witnessed, lines: { read, unknown, torn } }: ReceiptOf<'agent'>): string {
  const skippedNote =
    unknown + torn > 0 ? `, ${formatNumber(unknown)} of unknown type and ${formatNumber(torn)} unreadable` : '';
  return `${name}, ${witnessed ? 'through the witness' : 'by its own word'} (${count(read, 'record')} read${skippedNote})`;
}

function sayStopReason({ outcome, verdict }: CommissionAttempt): string | null {
  const ending = verdict ? null : receiptsOf(outcome?.receipts ?? [], 'loop')[0]?.ending;
  if (ending?.kind === 'asked') return `to ask: ${ending.question}`;
  if (ending?.kind === 'needs') return `to ask for ${ending.effect}: ${ending.what}`;
  if (ending?.kind === 'limit') return 'its seat’s budget ran out';
  return ending?.kind === 'fault' ? `its seat failed: ${ending.fault.message}` : null;
}
