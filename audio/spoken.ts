import anyAscii from 'any-ascii';
import { DURATION_RULES } from './say/durations.js';
import { FIGURE_RULES, RANGE_RULES, SIGN_RULES } from './say/figures.js';
import { MONEY_RULES } from './say/money.js';
import { NAME_RULES, REFERENCE_RULES } from './say/names.js';
import { OPERATOR_RULES, SUBTRACTION_RULES } from './say/operators.js';
import { QUANTITY_RULES } from './say/quantities.js';
import type { Rule } from './say/rule.js';
import { TIME_RULES } from './say/times.js';

const PUNCTUATION: Rule[] = [
  // A simple voice gives no pause for a dash or a bracket.
  [/\s-+\s|[–—…·|()[\]{}]/g, () => ', '],
  [/[‘’ʼ]/g, () => "'"],
  [/(?<![\p{L}\d])-+/gu, () => ' '],
  [/[^\p{L}\p{M}\d .,;:?!'-]+|[\ufe00-\ufe0f]/gu, () => ' '],
  [/\s+/g, () => ' '],
  [/[ ,]*([.,;:?!])(?:[ ,]*,)?(?= |$)/g, (_, mark = '') => mark],
];

/** The order matters: each rule works on the output of the earlier rules. */
const RULES: Rule[] = [
  // A simple voice skips accented letters, so the accents are removed.
  [/(?:[^\P{Script=Latin}a-zA-Z]|[a-zA-Z](?=\p{M}))\p{M}*/gu, (letter) => anyAscii(letter)],
  ...FIGURE_RULES,
  ...SUBTRACTION_RULES,
  ...REFERENCE_RULES,
  ...TIME_RULES,
  ...SIGN_RULES,
  ...MONEY_RULES,
  ...RANGE_RULES,
  ...DURATION_RULES,
  ...QUANTITY_RULES,
  ...NAME_RULES,
  ...OPERATOR_RULES,
  ...PUNCTUATION,
];

/** Rewrites English text the way a person would say it. Returns an empty string if there is nothing to say. */
export function spokenForm(written: string): string {
  const text = RULES.reduce((result, [pattern, toSpoken]) => result.replace(pattern, toSpoken), written.normalize());
  return /[\p{L}\d]/u.test(text) ? text.replace(/^(?:[\s,;:]|\.(?!\d))+|[\s,]+$/g, '') : '';
}
