import type { Attempt } from '../../core/records/attempt.js';
import { spendOfAttempt } from '../../core/records/attempt.js';
import { provenanceOf, servedModels } from '../../core/records/provenance.js';
import { culpritIn } from '../../core/records/receipt.js';
import { saySpend, totalOf } from '../../core/records/spend.js';
import { clip, splitLines } from '../../core/text.js';
import { count, listOf, sentence } from '../../core/words.js';
import type { Diagnosis } from '../diagnosis-facts.js';
import type { Work } from '../facts.js';
import { code, codeBlock, plain, prose } from '../markdown.js';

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
  const culprit = culpritIn(attempt.outcome?.receipts ?? []);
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

/** Which model really did the work, going by the provider's replies, and what all its attempts cost. */
export function bylineOf({ attempt: { order, outcome }, attempts }: Work): string | false {
  if (!order.assignment) return false;
  const served = servedModels(outcome?.receipts ?? []);
  const isProven = provenanceOf(order.assignment.model, outcome?.receipts ?? []) !== 'unverified';
  const who = isProven ? plain(listOf(served)) : `an unproven model (${plain(order.assignment.model)} was asked for)`;
  const spend = totalOf(attempts.flatMap((attempt) => spendOfAttempt(attempt) ?? []));
  const repaired = order.assignment.failure === null ? '' : ', with one repair';
  return `It is the work of ${who} on the seat ${plain(order.assignment.seat)}${repaired}, for ${saySpend(spend)}.`;
}

function gist(text: string): string {
  const [first = ''] = text.split(/\n\s*\n/).filter((paragraph) => !/^#[^\n]*$/.test(paragraph.trim()));
  return clip(first.trim(), 600);
}

/** A model's words are quoted as its own. All that the gate has seen to is that what they cite exists. */
export function causeOf(diagnosis: Diagnosis | null): string {
  const record = diagnosis && code(`steward commission show ${diagnosis.commission}`);
  if (!diagnosis?.found)
    return `**What caused it.** Unknown beyond that: ${diagnosis ? `a diagnosis was tried, and established nothing (${record})` : 'nothing has diagnosed it'}.`;
  const { text, models } = diagnosis.found;
  return `**What caused it.** In the diagnosis of ${plain(listOf(models)) || 'an unproven model'}: “${plain(gist(text))}” The rest is in ${record}.`;
}

export function causeAloud(diagnosis: Diagnosis | null): string | false {
  const text = diagnosis?.found?.text.replace(/ ?\[(run|event) \d+\]/g, '');
  return text !== undefined && `The diagnosis: ${plain(sentence(clip(gist(text), 240)))}`;
}
