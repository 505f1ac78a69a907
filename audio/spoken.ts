import anyAscii from 'any-ascii';
import { NAME_RULES, REFERENCE_RULES } from './say/names.js';
import { QUANTITY_RULES } from './say/quantities.js';
import type { Rule } from './say/rule.js';
import { TIME_RULES } from './say/times.js';

const SYMBOLS: Rule[] = [
  [/-+>|→|=>/g, () => ' to '],
  [/>=|≥/g, () => ' at least '],
  [/<=|≤/g, () => ' at most '],
  [/>(?= ?\d)/g, () => ' more than '],
  [/<(?= ?\d)/g, () => ' less than '],
  [/±/g, () => ' plus or minus '],
  [/\+/g, () => ' plus '],
  [/ =+ /g, () => ' equals '],
  [/&+/g, () => ' and '],
  [/@/g, () => ' at '],
  [/[✓✔✅]/gu, () => ' yes '],
  [/[✗✘❌]/gu, () => ' no '],
];

const PUNCTUATION: Rule[] = [
  // A simple voice gives no pause for a dash or a bracket.
  [/\s-+\s|[–—…·|()[\]{}]/g, () => ', '],
  [/[‘’]/g, () => "'"],
  [/(?<![\p{L}\d])-+/gu, () => ' '],
  [/[^\p{L}\p{M}\d .,;:?!'-]+|[\ufe00-\ufe0f]/gu, () => ' '],
  [/\s+/g, () => ' '],
  [/[ ,]*([.,;:?!])(?:[ ,]*,)?(?= |$)/g, (_, mark = '') => mark],
];

/** The order matters: each rule works on the output of the earlier rules. */
const RULES: Rule[] = [
  // A simple voice skips accented letters, so the accents are removed.
  [/(?:[^\P{Script=Latin}a-zA-Z]|[a-zA-Z](?=\p{M}))\p{M}*/gu, (letter) => anyAscii(letter)],
  ...REFERENCE_RULES,
  ...TIME_RULES,
  ...QUANTITY_RULES,
  ...NAME_RULES,
  ...SYMBOLS,
  ...PUNCTUATION,
];

/** Rewrites English text the way a person would say it. Returns an empty string if there is nothing to say. */
export function spokenForm(written: string): string {
  const text = RULES.reduce((result, [pattern, toSpoken]) => result.replace(pattern, toSpoken), written);
  return /[\p{L}\d]/u.test(text) ? text.replace(/^(?:[\s,;:]|\.(?!\d))+|[\s,]+$/g, '') : '';
}
