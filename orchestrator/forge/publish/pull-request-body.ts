/**
 * The words of a pull request. Only the commit's message, titles and the names of checks and tests are quoted. A brief,
 * a note, a ruling and whatever a model said to the author stay here.
 */

import type { CommissionAttempt } from '../../../core/records/attempt.js';
import { labelledModels } from '../../../core/records/byline.js';
import { NOTHING_SHOWN, testsOf } from '../../../core/records/proof.js';
import { reviewIn } from '../../../core/records/review.js';
import { type Spend, saySpend } from '../../../core/records/spend.js';
import type { ReasonCode, Verdict } from '../../../core/records/verdict.js';
import { inertBlock, inertSpan, inertText, inertTitle } from '../../../core/text/forge-text.js';
import { clip, oneLine, splitLines } from '../../../core/text/text.js';
import { asSentence, capitalize, count, countInWords, listOf } from '../../../core/text/words.js';
import type { PullRequestParts } from './pull-request-text.js';

export interface WorkFacts {
  /** The commit's whole message. */
  message: string;
  item: string;
  issue: number | null;
  /** True if the item is not done once this is merged. */
  isPart: boolean;
  /** The unmerged work that it is built on, each with the number of its own pull request. */
  includes: { title: string; number: number | null }[];
  attempt: CommissionAttempt;
  reapplied: boolean;
  spend: Spend | null;
}

/** Removes what must not leave this machine. */
type Clean = (text: string) => string;

const MOST_LISTED = 10;
const SUMMARY_LENGTH = 4000;

/** A verdict's own messages can quote output and name seats and rulings. */
const WHY_UNVERIFIED: Partial<Record<ReasonCode, string>> = {
  'no-check': 'no check was run on it',
  'check-unavailable': 'a check could not be run',
  'setup-failed': 'the set-up for its checks failed',
  'flaky-check': 'a check gave different results from one run to the next',
  'not-demonstrated': 'no test shows that it does what was asked',
  'tests-edited': 'it passes only with its own edits to the tests',
  'tests-weakened': 'it weakens the tests',
  'review-objects': 'its reviewer objects',
  'model-unverified': 'it is not proven which model wrote it',
};

export function pullRequestParts(facts: WorkFacts, clean: Clean): PullRequestParts {
  const [subject = '', ...lines] = splitLines(clean(facts.message).trim());
  const name = (text: string): string => inertSpan(clip(oneLine(clean(text)), 200).replaceAll('<!--', '<!-\u200b-'));
  const { verdict } = facts.attempt;
  const paragraphs = (...texts: (string | false | null)[]): string => texts.filter(Boolean).join('\n\n');
  return {
    title: inertTitle(subject),
    description: paragraphs(summaryOf(lines.join('\n')), sayItem(facts, name), sayIncluded(facts, name)),
    evidence: paragraphs(
      '### Proof',
      verdict?.result === 'unverified' && sayUnverified(verdict),
      ...(verdict ? sayChecks(verdict, name) : []),
      facts.reapplied &&
        `It was written on another base, and then applied to this one${verdict?.result === 'passed' ? ' and checked again' : ''}.`,
      '### Review',
      sayReviewed(facts.attempt, name),
      '### Cost',
      sayCost(facts, name),
    ),
  };
}

/**
 * The message's body without its trailers. It is shown as code if its markup could hide or fake the rest of the page,
 * or spell a reference, as `GH\-1` does.
 */
function summaryOf(body: string): string {
  const paragraphs = body.trim().split(/\n{2,}/);
  const isTrailers = splitLines(paragraphs.at(-1) ?? '').every((line) => /^[\w-]+: /.test(line));
  const text = clip(paragraphs.slice(0, isTrailers ? -1 : undefined).join('\n\n'), SUMMARY_LENGTH);
  const hasMarkup = /<[a-z!/?]|\\[-/_]|[\]$]\$|\][([:]|```|~~~|^[\s>*+-]*#+\s|^\s*[=-]+\s*$/im.test(text);
  return hasMarkup ? inertBlock(text.replaceAll('<!--', '<!-\u200b-')) : inertText(text);
}

function sayItem({ item, issue, isPart }: WorkFacts, name: Clean): string {
  const line = `${isPart ? 'This is one part of the item' : 'This is for the item'} ${name(item)}.`;
  return issue === null ? line : `${line}\n\n${isPart ? 'Part of' : 'Closes'} #${issue}`;
}

function sayIncluded({ includes }: WorkFacts, name: Clean): string | false {
  const named = includes.map(({ title, number }) => (number === null ? name(title) : `#${number}`));
  return named.length > 0 && `It includes the work that it is built on:\n\n${bullets(named)}`;
}

function sayUnverified({ reasons }: Verdict): string {
  const causes = new Set(reasons.map(({ code }) => WHY_UNVERIFIED[code] ?? 'its checks did not settle it'));
  return `**This change is unverified:** ${listOf([...causes])}. It was published at its author’s word, so read it with care.`;
}

function sayChecks(verdict: Verdict, name: Clean): (string | false)[] {
  const { fixed = [], alreadyRed = [], lost = [] } = testsOf(verdict) ?? {};
  const results = verdict.checks.map(
    (check) => `${name(check.name)}: ${check.base ?? 'not run'} before, ${check.candidate ?? 'not run'} after`,
  );
  const tests = (titles: string[], what: string): string | false =>
    titles.length > 0 && `${capitalize(what)}:\n\n${bullets(titles.map(name))}`;
  return [
    verdict.proof === 'no-regression' && asSentence(NOTHING_SHOWN),
    verdict.proof === 'demonstrated' && fixed.length === 0 && 'What was red without this change is green with it.',
    tests(fixed, `${countInWords(fixed.length, 'test')} went from red to green`),
    results.length > 0 && `The checks, on the base as it was and with this change:\n\n${bullets(results)}`,
    tests(lost, 'removed or skipped'),
    tests(alreadyRed, 'failing in the same way with and without it'),
  ];
}

function sayReviewed({ outcome }: CommissionAttempt, name: Clean): string {
  const review = reviewIn(outcome?.receipts ?? []);
  if (!review) return 'No model has reviewed it.';
  const { model, objections, asked } = review;
  const places = objections.map(({ place }) =>
    place ? name(`${place.path}:${place.line}`) : 'with a test that fails',
  );
  const unmet = asked.filter(({ isMet }) => !isMet).length;
  const doubt =
    unmet > 0 ? ` It thinks that ${unmet} of the ${count(asked.length, 'thing')} asked for may be missing.` : '';
  const reviewed = `${name(model)} tried to find fault with it, in a context of its own`;
  return places.length > 0
    ? `${reviewed}.${doubt} It objects:\n\n${bullets(places)}`
    : `${reviewed}, and no objection stands.${doubt}`;
}

function sayCost({ attempt, spend }: WorkFacts, name: Clean): string {
  const models = labelledModels(attempt.outcome?.receipts ?? []).slice(0, MOST_LISTED);
  const maker = models.length > 0 ? `Made by Steward with ${listOf(models.map(name))}` : 'Made by Steward';
  return spend ? `${maker}, for ${saySpend(spend)} in all.` : `${maker}. It spent no tokens.`;
}

function bullets(lines: readonly string[]): string {
  const rest = lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more`] : [];
  return [...lines.slice(0, MOST_LISTED), ...rest].map((line) => `- ${line}`).join('\n');
}
