/** The wording of what a verdict has shown. Cards, reports, pages and the CLI all use these functions. */

import { clip, oneLine } from '../text/text.js';
import { asSentence, capitalize, countInWords, pluralize, someOf } from '../text/words.js';
import { type CheckComparison, sayCheck, type Verdict } from './verdict.js';

export const NOTHING_SHOWN = 'nothing broke, and nothing shows that it does what was asked';

export function sayTests(titles: readonly string[]): string {
  return someOf(
    titles.map((title) => `“${title.length > 100 ? `…${title.slice(-99)}` : title}”`),
    3,
  );
}

/** The test lists of all the verdict's checks, combined. Null if no check gave results for single tests. */
export function testsOf({ checks }: Verdict): NonNullable<CheckComparison['tests']> | null {
  const lists = checks.flatMap(({ tests }) => tests ?? []);
  if (lists.length === 0) return null;
  const combined = (list: keyof (typeof lists)[number]): string[] => [
    ...new Set(lists.flatMap((tests) => tests[list])),
  ];
  return {
    fixed: combined('fixed'),
    broken: combined('broken'),
    lost: combined('lost'),
    alreadyRed: combined('alreadyRed'),
  };
}

/** Empty if the checks have shown nothing either way. */
export function sayProof(verdict: Verdict): string {
  const { proof, checks } = verdict;
  if (proof === null) return '';
  const shown =
    proof === 'demonstrated' ? checks.flatMap((check) => sayTurnedGreen(check) ?? []) : [asSentence(NOTHING_SHOWN)];
  return [...shown, sayAlreadyRed(verdict)].filter(Boolean).join(' ');
}

/** Empty if the base was green. */
export function sayAlreadyRed(verdict: Verdict): string {
  const red = testsOf(verdict)?.alreadyRed ?? [];
  if (red.length === 0) return '';
  return `The base is red: ${sayTests(red)} ${pluralize(red.length, 'fails', 'fail')} in the same way with and without the change.`;
}

function sayTurnedGreen({ name, redWithout, tests }: CheckComparison): string | null {
  if (!redWithout) return null;
  const fixed = tests?.fixed ?? [];
  if (fixed.length === 0) return `${capitalize(sayCheck(name))} was red without the change, and is green with it.`;
  if (redWithout === 'test')
    return `${capitalize(countInWords(fixed.length, 'test'))} went from red to green: ${sayTests(fixed)}.`;
  return `Its tests could not run to their end without the change. With it, ${countInWords(fixed.length, 'more passes', 'more pass')}: ${sayTests(fixed)}.`;
}

export function sayComparison({ name, base, candidate }: CheckComparison): string {
  return `${clip(oneLine(name), 60)}: ${base ?? 'not run'} before, ${candidate ?? 'not run'} after`;
}
