import type { Attempt } from '../../core/records/attempt.js';
import { checkResult, type Ran, receiptsOf, succeeded } from '../../core/records/receipt.js';
import { clip, splitLines } from '../../core/text.js';
import { count } from '../../core/words.js';
import type { Work } from '../facts.js';
import { code, codeBlock, prose } from '../markdown.js';

const REASONS_TOLD = 3;
const LINES_SHOWN = 12;

export function reasonsOf({ verdict: { reasons } }: Work): string {
  const told = reasons.slice(0, REASONS_TOLD).map(({ message }) => message);
  if (reasons.length > told.length) told.push(`and ${count(reasons.length - told.length, 'more reason')}`);
  return told.join('; ');
}

/** Where the work is, and the command that shows its whole record. */
export function recordOf({ commission, attempt }: Work): string {
  const changes = attempt.outcome?.changes;
  const size =
    changes?.candidate &&
    `${count(changes.files.length, 'file')}, +${changes.candidate.insertions} −${changes.candidate.deletions}`;
  return prose(
    attempt.branch && `It is on ${code(attempt.branch)} (${size}).`,
    `For the record: ${code(`steward commission show ${commission.id}`)}.`,
  );
}

/** The end of what was printed by the process that kept the work from passing, if one did. */
export function outputOf({ attempt }: { attempt: Attempt }): string | null {
  const receipts = attempt.outcome?.receipts ?? [];
  const culprit: Ran | undefined =
    [...receiptsOf(receipts, 'setup'), ...receiptsOf(receipts, 'command'), ...receiptsOf(receipts, 'gate')].find(
      ({ ending }) => !succeeded(ending),
    ) ?? receiptsOf(receipts, 'check').find(({ on, ending }) => on !== 'base' && checkResult(ending) !== 'pass');
  return culprit ? excerpt(`${culprit.stdout}\n${culprit.stderr}`, 'end') : null;
}

/** A few lines of output as a code block, with a note of how many were left out. */
export function excerpt(output: string, from: 'start' | 'end'): string | null {
  const lines = splitLines(output).filter((line) => line.trim() !== '');
  const kept = (from === 'start' ? lines.slice(0, LINES_SHOWN) : lines.slice(-LINES_SHOWN)).map((line) =>
    clip(line, 200),
  );
  const left = lines.length - kept.length;
  if (left > 0 && from === 'start') kept.push(`[${count(left, 'more line')}]`);
  if (left > 0 && from === 'end') kept.unshift(`[${count(left, 'earlier line')}]`);
  return kept.length > 0 ? codeBlock(kept.join('\n')) : null;
}
