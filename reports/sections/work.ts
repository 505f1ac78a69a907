import type { Attempt } from '../../core/records/attempt.js';
import { spendOfAttempt, workersWords } from '../../core/records/attempt.js';
import { sayServedModel } from '../../core/records/byline.js';
import { type Card, MORNING_CARDS } from '../../core/records/card.js';
import { attemptBehind } from '../../core/records/entry.js';
import { culpritIn, sayCulprit } from '../../core/records/failure.js';
import { bylineWanted } from '../../core/records/order.js';
import { saySpend, totalOf } from '../../core/records/spend.js';
import { clip, splitLines } from '../../core/text/text.js';
import { count, listOf, sentence } from '../../core/text/words.js';
import { localDay, localTime, sayDay } from '../../core/time/calendar.js';
import { cardRules } from '../../decisions/card-rules.js';
import type { Diagnosis } from '../facts/diagnosis.js';
import type { Work } from '../facts/work.js';
import { blocks, code, codeBlock, plain, quotation } from '../render/markdown.js';
import { WHERE_IT_STANDS } from './section.js';

const REASONS_TOLD = 3;
const LINES_SHOWN = 12;
const FAILURE_SHOWN = 1200;

export function reasonsOf({ verdict: { reasons } }: Work): string {
  const told = reasons.slice(0, REASONS_TOLD).map(({ message }) => message);
  if (reasons.length > told.length) told.push(`and ${count(reasons.length - told.length, 'more reason')}`);
  return told.join('; ');
}

export function branchOf({ attempt: { outcome, branch } }: Work): string | false {
  const { files = [], candidate = null } = outcome?.changes ?? {};
  if (!branch || !candidate) return false;
  return `It is on ${code(branch)} (${count(files.length, 'file')}, +${candidate.insertions} −${candidate.deletions}).`;
}

/** Marks an attempt that belongs to two calendar days. */
export function seamOf({ attempt: { startedAt, finishedAt } }: Work, zone: string): string | false {
  if (startedAt === null || finishedAt === null || localDay(startedAt, zone) === localDay(finishedAt, zone))
    return false;
  const say = (at: number): string => `${localTime(at, zone)} on ${sayDay(at, zone)}`;
  return `This crosses midnight: it began at ${say(startedAt)}, and ended at ${say(finishedAt)}.`;
}

/** What the report of a past day knows only in hindsight. */
export function sinceThen({ overtaken, commission }: Work): string | false {
  return overtaken && `**Known since.** ${WHERE_IT_STANDS[commission.state]}`;
}

/** The failing tests, or the telling output, of the process that kept the work from passing, if one did. */
export function outputOf({ attempt }: { attempt: Attempt }): string | null {
  const culprit = culpritIn(attempt.outcome?.receipts ?? []);
  const text = culprit && sayCulprit(culprit, FAILURE_SHOWN);
  return text ? codeBlock(text) : null;
}

/** The first lines of a deliverable as a code block, with a note of how many were left out. */
export function excerpt(output: string): string | null {
  const lines = splitLines(output).filter((line) => line.trim() !== '');
  const kept = lines.slice(0, LINES_SHOWN).map((line) => clip(line, 200));
  if (lines.length > kept.length) kept.push(`[${count(lines.length - kept.length, 'more line')}]`);
  return kept.length > 0 ? codeBlock(kept.join('\n')) : null;
}

/** Whether one of the report's cards tells of this work already. */
export function isOnCard({ commission, overtaken }: Work, cards: readonly Card[]): boolean {
  const isAbout = (card: Card): boolean => cardRules(card).showsResultOf.includes(commission.id);
  return !overtaken && cards.slice(0, MORNING_CARDS).some(isAbout);
}

/** A model's account of its work, whole, unless a card in the report has it. */
export function wordsOf(work: Work, cards: readonly Card[]): string | false {
  const parts = workersWords(work.attempt).map(([label, text]) => blocks(`**${label}:**`, quotation(text)));
  return !isOnCard(work, cards) && blocks(...parts);
}

/** Which model really did the work, going by the provider's replies, and what all its attempts cost. */
export function bylineOf({ attempt: { order, outcome }, attempts }: Work): string | false {
  const wanted = bylineWanted(order);
  if (!wanted) return false;
  const who = plain(sayServedModel(wanted.model, outcome?.receipts ?? []));
  if (!order.assignment) return `It was submitted, and by the transcript that came with it, it is the work of ${who}.`;
  const spend = totalOf(attempts.flatMap((attempt) => spendOfAttempt(attempt) ?? []));
  const repaired = order.assignment.failure === null ? '' : ', with one repair';
  const before = new Set(order.assignment.chapters.map(({ id }) => attemptBehind(id)));
  const others = attempts.flatMap(({ id, order: { assignment } }) =>
    before.has(id) && assignment && assignment.model !== wanted.model ? plain(assignment.model) : [],
  );
  const begun = others.length > 0 ? ` It goes on from work by ${listOf([...new Set(others)])}.` : '';
  return `It is the work of ${who} on the seat ${plain(order.assignment.seat)}${repaired}, for ${saySpend(spend)}.${begun}`;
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

/** A diagnosis may end with one. Without that, Steward draws no lesson from a failure whose cause it does not know. */
export function lessonOf(diagnosis: Diagnosis | null): string | false {
  const [, lesson] = /^\W*lesson\W*:\W*(.+(?:\n.+)*)/im.exec(diagnosis?.found?.text ?? '') ?? [];
  return lesson !== undefined && `**The lesson,** in that model’s words: “${plain(clip(lesson, 400))}”`;
}

export function causeAloud(diagnosis: Diagnosis | null): string | false {
  const text = diagnosis?.found?.text.replace(/ ?\[(run|event) \d+\]/g, '');
  return text !== undefined && `The diagnosis: ${plain(sentence(clip(gist(text), 240)))}`;
}
