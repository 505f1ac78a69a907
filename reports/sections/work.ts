import type { Attempt } from '../../core/records/attempt.js';
import { spendOfAttempt, workerSummaryParts } from '../../core/records/attempt.js';
import { sayServedModel } from '../../core/records/byline.js';
import { type Card, EVIDENCE_LABELS, MORNING_CARDS } from '../../core/records/card.js';
import { doesNotHold, sayClaimCounts, testedClaimsIn } from '../../core/records/claim-results.js';
import { attemptOfChapter } from '../../core/records/entry.js';
import { failedRunIn, sayFailedRun } from '../../core/records/failure.js';
import { listedPaths, requestedModelOf } from '../../core/records/order.js';
import type { Recheck } from '../../core/records/recheck.js';
import { reviewParts } from '../../core/records/review.js';
import { saySpend, totalOf } from '../../core/records/spend.js';
import { isReplayed, labelIfReplayed } from '../../core/records/tape.js';
import { quoteModel } from '../../core/text/quote.js';
import { clip, splitLines } from '../../core/text/text.js';
import { asSentence, count, listOf } from '../../core/text/words.js';
import { localDay, localTime, sayDay } from '../../core/time/calendar.js';
import { cardRules } from '../../decisions/card-rules.js';
import type { Diagnosis } from '../facts/diagnosis.js';
import type { Work } from '../facts/work.js';
import { blocks, code, codeBlock, plain, prose, quotation } from '../render/markdown.js';
import { sayAgreement } from './blind-audit.js';
import { claimsInBrief } from './claims.js';
import { STATE_SENTENCES } from './section.js';

const MAX_REASONS = 3;
const MAX_EXCERPT_LINES = 12;
const MAX_FAILURE_CHARACTERS = 1200;

export function sayReasons({ verdict: { reasons } }: Work): string {
  const messages = reasons.slice(0, MAX_REASONS).map(({ message }) => message);
  if (reasons.length > messages.length) messages.push(`and ${count(reasons.length - messages.length, 'more reason')}`);
  return messages.join('; ');
}

export function sayBranch({ attempt: { outcome, branch } }: Work): string | false {
  const candidate = outcome?.changes?.candidate;
  const files = listedPaths(outcome?.changes);
  if (!branch || !candidate) return false;
  return `It is on ${code(branch)} (${count(files.length, 'file')}, +${candidate.insertions} −${candidate.deletions}).`;
}

/** Says so if the attempt began on one calendar day and ended on another. */
export function sayCrossesMidnight({ attempt: { startedAt, finishedAt } }: Work, zone: string): string | false {
  if (startedAt === null || finishedAt === null || localDay(startedAt, zone) === localDay(finishedAt, zone))
    return false;
  const say = (at: number): string => `${localTime(at, zone)} on ${sayDay(at, zone)}`;
  return `This crosses midnight: it began at ${say(startedAt)}, and ended at ${say(finishedAt)}.`;
}

/** For the report of a past day: what has happened to the work since that day. */
export function sayLaterState({ isOutdated, commission }: Work): string | false {
  return isOutdated && `**Known since.** ${STATE_SENTENCES[commission.state]}`;
}

/**
 * The failing tests, or the relevant output, of the process that stopped the work from passing. Null if there is none.
 */
export function failureOutput({ attempt }: { attempt: Attempt }): string | null {
  const failedRun = failedRunIn(attempt.outcome?.receipts ?? []);
  const text = failedRun && sayFailedRun(failedRun, MAX_FAILURE_CHARACTERS);
  return text ? codeBlock(text) : null;
}

/** The first lines of a deliverable as a code block, with a note of how many were left out. */
export function excerpt(output: string): string | null {
  const lines = splitLines(output).filter((line) => line.trim() !== '');
  const kept = lines.slice(0, MAX_EXCERPT_LINES).map((line) => clip(line, 200));
  if (lines.length > kept.length) kept.push(`[${count(lines.length - kept.length, 'more line')}]`);
  return kept.length > 0 ? codeBlock(kept.join('\n')) : null;
}

/** Whether one of the report's cards already shows this work. */
export function isOnCard({ commission, isOutdated }: Work, cards: readonly Card[]): boolean {
  const isAbout = (card: Card): boolean => cardRules(card).showsResultOf.includes(commission.id);
  return !isOutdated && cards.slice(0, MORNING_CARDS).some(isAbout);
}

/** The model's full description of its work and any objection to it, unless a card in the report shows them. */
export function quoteWorker(work: Work, cards: readonly Card[]): string | false {
  const reviewerWords = reviewParts(work.attempt).filter(([label]) => label === EVIDENCE_LABELS.objection);
  const parts = [...workerSummaryParts(work.attempt), ...reviewerWords].map(([label, text]) =>
    blocks(`**${label}:**`, quotation(text)),
  );
  return !isOnCard(work, cards) && blocks(...parts);
}

/** What became of the work's claims and, for a blind audit, how they compare with the other side's. */
export function sayClaimResults({ attempt, blindAudit }: Work): string {
  return blocks(blindAudit && sayAgreement(blindAudit), claimsInBrief(testedClaimsIn(attempt.outcome?.receipts ?? [])));
}

/** Says which model did the work according to the provider's replies, and what all the attempts cost. */
export function sayByline({ attempt: { order, outcome }, attempts }: Work): string | false {
  const wanted = requestedModelOf(order);
  const replayed = order.replayedModel && !isReplayed(order) ? labelIfReplayed(order.replayedModel, true) : null;
  if (order.recheck) return sayRecheck(order.recheck, order.revision?.bylines ?? []);
  if (!wanted) return replayed !== null && `It goes on from work by ${plain(replayed)}.`;
  const who = plain(sayServedModel(wanted, outcome?.receipts ?? []));
  if (!order.assignment) return `It was submitted, and by the transcript that came with it, it is the work of ${who}.`;
  const spend = totalOf(attempts.flatMap((attempt) => spendOfAttempt(attempt) ?? []));
  const repaired = order.assignment.failure || (order.lastReview && !order.revision) ? ', with one repair' : '';
  const before = new Set(order.assignment.chapters.map(({ id }) => attemptOfChapter(id)));
  const others = attempts.flatMap(({ id, order: { assignment } }) =>
    before.has(id) && assignment && ![wanted.model, order.replayedModel].includes(assignment.model)
      ? plain(assignment.model)
      : [],
  );
  if (replayed) others.push(plain(replayed));
  const begun = others.length > 0 ? ` It goes on from work by ${listOf([...new Set(others)])}.` : '';
  return `It is the work of ${who} on the seat ${plain(order.assignment.seat)}${repaired}, for ${saySpend(spend)}.${begun}`;
}

function sayRecheck({ isExtended }: Recheck, bylines: readonly string[]): string {
  const whose = bylines.length > 0 ? ` It holds the work of ${plain(bylines.join('; then '))}.` : '';
  return `Its branch was judged again${isExtended ? ', with the commits that were added to it' : ''}.${whose}`;
}

function firstParagraph(text: string): string {
  const [first = ''] = text.split(/\n\s*\n/).filter((paragraph) => !/^#[^\n]*$/.test(paragraph.trim()));
  return clip(first.trim(), 600);
}

/** The diagnosis is quoted as the model's opinion. Its claims that did not hold are shown with it. */
export function sayCause(diagnosis: Diagnosis | null): string {
  const record = diagnosis && code(`steward commission show ${diagnosis.commission}`);
  const claims = claimsInBrief(diagnosis?.claims ?? null);
  if (!diagnosis?.found) {
    const why = diagnosis ? `a diagnosis was tried, and established nothing (${record})` : 'nothing has diagnosed it';
    return prose(`**What caused it.** Unknown beyond that: ${why}.`, claims);
  }
  const { text, models } = diagnosis.found;
  const who = plain(listOf(models)) || 'an unproven model';
  const quote = plain(quoteModel(firstParagraph(text)));
  return prose(`**What caused it.** In the diagnosis of ${who}: ${quote} The rest is in ${record}.`, claims);
}

/** The lesson that a diagnosis may end with. Steward adds no lesson itself, because it does not know the cause. */
export function sayLesson(diagnosis: Diagnosis | null): string | false {
  const [, lesson] = /^\W*lesson\W*:\W*(.+(?:\n.+)*)/im.exec(diagnosis?.found?.text ?? '') ?? [];
  return lesson !== undefined && `**The lesson,** in that model’s words: ${plain(quoteModel(clip(lesson, 400)))}`;
}

export function sayCauseAloud(diagnosis: Diagnosis | null): string | false {
  const text = diagnosis?.found?.text.replace(/ ?\[(run|event) \d+\]/g, '');
  const claims = diagnosis?.claims;
  const counts = claims && plain(sayClaimCounts(claims));
  if (text === undefined) return Boolean(claims?.claims.some(doesNotHold)) && `A diagnosis did not hold. ${counts}`;
  const quote = plain(quoteModel(asSentence(clip(firstParagraph(text), 240))));
  return prose(`In a model’s diagnosis: ${quote} That is the model’s view.`, counts);
}
