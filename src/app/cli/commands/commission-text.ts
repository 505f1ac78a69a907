import { join } from 'node:path';
import { localStamp } from '../../../core/calendar.js';
import { sayDuration } from '../../../core/duration.js';
import type { Attempt } from '../../../core/records/attempt.js';
import type { Commission } from '../../../core/records/commission.js';
import {
  type CheckTarget,
  checkResult,
  type Ran,
  type Receipt,
  receiptsOf,
  sayEnding,
  succeeded,
} from '../../../core/records/receipt.js';
import { splitLines } from '../../../core/text.js';
import { count, someOf } from '../../../core/words.js';
import { evidenceFolder } from '../../../orchestrator/cargo.js';
import type { Session } from '../../session.js';
import { fields, indented, paragraphs } from '../layout.js';

const LINES_SHOWN = 40;

const TARGETS: Record<CheckTarget, string> = {
  base: 'before',
  candidate: 'after',
  'original-tests': 'after, with the original tests',
};

const WITHOUT_VERDICT: Partial<Record<Attempt['state'], string>> = {
  unknown: 'unknown: its worker died or went silent',
  stopped: 'stopped before it had finished',
};

/** A commission's whole record, for a person. */
export function commissionText(session: Session, commission: Commission, attempts: readonly Attempt[]): string {
  const { id, title, state, item, terms } = commission;
  return paragraphs(
    `${id}: ${title}`,
    fields([
      ['State', state],
      ['Kind', terms.kind],
      ['Item', item],
      ['Command', terms.run],
      ['Checks', terms.checks.map(({ name, run }) => (name === run ? run : `${name}: ${run}`)).join('\n')],
      ['Evidence', terms.evidence.join('\n')],
      ['Requires', terms.requires.join('\n')],
      ['Time limit', sayDuration(terms.timeoutMs)],
    ]),
    ...attempts.map((attempt) => attemptText(session, attempt)),
  );
}

function attemptText({ workspace, config }: Session, attempt: Attempt): string {
  const { order, outcome, verdict } = attempt;
  const receipts = outcome?.receipts ?? [];
  const evidence = receiptsOf(receipts, 'evidence').map(({ path, found }) => {
    return `${path}: ${found === 'written' ? `kept as ${join(evidenceFolder(workspace, attempt.id), path)}` : found}`;
  });
  const facts = fields([
    ['Reasons', verdict?.reasons.map(({ message }) => message).join('\n')],
    ['Started', attempt.startedAt === null ? null : localStamp(attempt.startedAt, config.timezone)],
    [
      'From',
      order.base.kind === 'git'
        ? `${order.base.branch} at ${order.base.commit.slice(0, 10)}`
        : 'a copy of the workspace',
    ],
    ['Branch', attempt.branch],
    ['Changed', someOf(outcome?.changes?.files.map(({ path }) => path) ?? [], 8)],
    [
      'Checks',
      verdict?.checks
        .map(({ name, base, candidate }) => `${name}: ${base ?? 'not run'} before, ${candidate ?? 'not run'} after`)
        .join('\n'),
    ],
    ['Evidence', evidence.join('\n')],
    ['Containment', outcome && `${outcome.containment} (no sandbox)`],
  ]);
  const body = paragraphs(facts, ...receipts.map((receipt) => receiptText(receipt, order.terms.kind === 'document')));
  return `Attempt ${attempt.number}: ${verdict?.result ?? WITHOUT_VERDICT[attempt.state] ?? attempt.state}\n${indented(body)}`;
}

/** The command's output, and that of whatever else did not succeed. A document is shown whole. */
function receiptText(receipt: Receipt, isDocument: boolean): string | null {
  if (receipt.type === 'evidence') return null;
  if (receipt.type === 'command') return ranText('The command', receipt, isDocument);
  if (receipt.type === 'setup') return succeeded(receipt.ending) ? null : ranText('The set-up', receipt);
  const telling = receipt.on !== 'base' && checkResult(receipt.ending) !== 'pass';
  return telling ? ranText(`The check "${receipt.name}" (${TARGETS[receipt.on]})`, receipt) : null;
}

function ranText(what: string, { ending, stdout, stderr, ms }: Ran, whole = false): string {
  const output = [stdout.trimEnd(), stderr.trimEnd()].filter(Boolean).join('\n');
  const lines = splitLines(output);
  const left = whole ? 0 : lines.length - LINES_SHOWN;
  const shown = left > 0 ? [`[${count(left, 'earlier line')}; --json has them]`, ...lines.slice(left)] : lines;
  const took = ending.kind === 'exited' ? `, in ${sayDuration(ms)}` : '';
  return `${what} ${sayEnding(ending)}${took}${output ? `:\n${indented(shown.join('\n'))}` : ', and printed nothing.'}`;
}
