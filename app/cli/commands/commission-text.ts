import { join } from 'node:path';
import type { Attempt, CommissionAttempt } from '../../../core/records/attempt.js';
import { deliverableOf, spendOfAttempt } from '../../../core/records/attempt.js';
import { sayByline } from '../../../core/records/byline.js';
import { sayClaims, testedClaimsIn } from '../../../core/records/claim-results.js';
import { capOf, requiredProof, type Terms } from '../../../core/records/commission.js';
import { failedChecksIn, sayFailedRun } from '../../../core/records/failure.js';
import { sayLeftFiles } from '../../../core/records/left-files.js';
import type { Merge } from '../../../core/records/merge.js';
import { isModelWork } from '../../../core/records/order.js';
import { saySteps } from '../../../core/records/plan.js';
import { sayAlreadyRed, sayComparison, sayProof } from '../../../core/records/proof.js';
import {
  accountIn,
  type CheckTarget,
  type Receipt,
  type ReceiptOf,
  receiptsOf,
  sayCitations,
  sayEnding,
  sayRefusedHosts,
  succeeded,
} from '../../../core/records/receipt.js';
import { reviewParts, sayReview } from '../../../core/records/review.js';
import { sayRevision } from '../../../core/records/revision.js';
import { saySpend } from '../../../core/records/spend.js';
import { hasReason } from '../../../core/records/verdict.js';
import { clip, oneLine } from '../../../core/text/text.js';
import { count, formatNumber, listOf, someOf } from '../../../core/text/words.js';
import { localStamp } from '../../../core/time/calendar.js';
import { sayDuration } from '../../../core/time/duration.js';
import type { Workspace } from '../../../core/workspace.js';
import { evidenceFolder } from '../../../core/workspace.js';
import type { CommissionDetails } from '../../usecases/details.js';
import { columns, fields, indented, paragraphs } from '../layout.js';
import { processText } from './process-text.js';
import { publishingFields } from './publishing-text.js';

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

const TOOLS_SHOWN = 60;
const FAILURE_CHARS_SHOWN = 4000;

/** A commission's whole record, as terminal text. */
export function commissionText(commission: CommissionDetails, workspace: Workspace, zone: string): string {
  const { id, title, state, item, terms, attempts, merges } = commission;
  return paragraphs(
    `${id}: ${title}`,
    fields([
      ['State', state],
      ['Set aside', state === 'cancelled' ? (commission.carryOver.chore?.setAside ?? null) : null],
      ['Kind', terms.kind],
      ['Item', item],
      ['Command', terms.run],
      ['Brief', terms.brief],
      ['Sent back', commission.carryOver.revisions?.map(sayRevision).join('\n') ?? null],
      ['Went back to', commission.carryOver.restored ?? null],
      ['Cap', sayCap(terms)],
      ['Checks', terms.checks.map(({ name, run }) => (name === run ? run : `${name}: ${run}`)).join('\n')],
      ['Must show', requiredProof(terms)],
      ['Evidence', terms.evidence.join('\n')],
      ['Requires', terms.requires.join('\n')],
      ['Effects', terms.effects.join(', ')],
      ['After', commission.after.join(', ')],
      ['Blind with', terms.blindWith ?? null],
      ['Urgent', commission.urgent ? 'it does not wait for the night' : null],
      ['Spare', commission.spare ? 'it runs only on budget that would go unused' : null],
      ['Time limit', sayDuration(terms.timeoutMs)],
      ['Merge', merges.map(sayMerge).join('\n')],
      ...publishingFields(commission),
    ]),
    ...attempts.map((attempt) => attemptText(attempt, commission.after, workspace, zone)),
  );
}

function sayCap(terms: Terms): string | null {
  const cap = capOf(terms);
  if (cap === null) return terms.brief === null ? null : 'its seat’s';
  return `${formatNumber(cap)} tokens an attempt`;
}

function sayMerge({ id, state, branch, newTip, forced, fault, ruling }: Merge): string {
  let status = 'pending';
  if (fault) status = `not merged: ${fault.cause}`;
  else if (state === 'merged') status = `merged into ${branch} at ${newTip?.slice(0, 10)}`;
  return `${id}: ${status}${forced ? ', by force' : ''} (${ruling})`;
}

function attemptText(attempt: CommissionAttempt, after: readonly string[], workspace: Workspace, zone: string): string {
  const { order, outcome, verdict } = attempt;
  const receipts = outcome?.receipts ?? [];
  const evidence = receiptsOf(receipts, 'evidence').map(({ path, found }) => {
    return `${path}: ${found === 'written' ? `kept as ${join(evidenceFolder(workspace, attempt.id), path)}` : found}`;
  });
  const spend = spendOfAttempt(attempt);
  const account = accountIn(receipts);
  const chapters = receiptsOf(receipts, 'chapter').map(({ id }) => id);
  const facts = fields([
    ['Reasons', verdict?.reasons.map(({ message }) => message).join('\n')],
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
    ['Changed', someOf(outcome?.changes?.files.map(({ path }) => path) ?? [], 8)],
    ['Ignored by git', someOf(outcome?.changes?.ignored ?? [], 8)],
    ['Checks', verdict?.checks.map(sayComparison).join('\n')],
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
  ]);
  const modelText = isModelWork(order) && deliverableOf(attempt)?.text;
  const claims = testedClaimsIn(receipts);
  const body = paragraphs(
    facts,
    toolsText('Its tools', receipts),
    claims && sayClaims(claims),
    modelText && `Its own words:\n${indented(modelText)}`,
    account.steps && `The steps:\n${indented(saySteps(account.steps))}`,
    account.notDone && `It has not done:\n${indented(account.notDone)}`,
    account.followUps.length > 0 && `It proposes next:\n${indented(account.followUps.join('\n'))}`,
    ...reviewParts(attempt).map(([label, text]) => `${label}:\n${indented(text)}`),
    ...receiptsOf(receipts, 'reviewer').map((reviewer) => toolsText('The reviewer’s tools', reviewer.receipts)),
    ...receipts.map((receipt) => receiptText(receipt, order.terms.kind === 'document')),
    ...failedChecksIn(receipts).map((failure) => {
      const { name, on, ending } = failure.ran;
      return `The check "${name}" (${CHECK_TARGET_LABELS[on]}) ${sayEnding(ending)}:\n${indented(sayFailedRun(failure, FAILURE_CHARS_SHOWN) || 'It printed nothing.')}`;
    }),
  );
  return `Attempt ${attempt.number}: ${verdict?.result ?? NO_VERDICT_LABELS[attempt.state] ?? attempt.state}\n${indented(body)}`;
}

function toolsText(heading: string, receipts: readonly Receipt[]): string | false {
  const tools = receiptsOf(receipts, 'tool').map(({ tool, target, result, note, ran }) => {
    const status = ran ? sayEnding(ran.ending) : result !== 'ok' && `${result}: ${note}`;
    return [tool, `${clip(oneLine(target), 100)}${status ? ` (${status})` : ''}`];
  });
  const toolsNote = tools.length > TOOLS_SHOWN ? `, the last ${TOOLS_SHOWN} of ${formatNumber(tools.length)}` : '';
  return tools.length > 0 && `${heading}${toolsNote}:\n${columns(tools.slice(-TOOLS_SHOWN), '  ')}`;
}

/** The output of the command, or of a set-up that failed. A document's output is not shortened. */
function receiptText(receipt: Receipt, isDocument: boolean): string | null {
  if (receipt.type === 'command') return processText('The command', receipt, isDocument);
  return receipt.type === 'setup' && !succeeded(receipt.ending) ? processText('The set-up', receipt) : null;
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
