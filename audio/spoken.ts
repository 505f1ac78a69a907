import anyAscii from 'any-ascii';
import { NAMES, REFERENCES } from './say/names.js';
import { QUANTITIES } from './say/quantities.js';
import type { Rule } from './say/rule.js';
import { TIMES } from './say/times.js';

const SIGNS: Rule[] = [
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

/** In order: each rule sees what the earlier ones left. */
const RULES: Rule[] = [
  // A simple voice drops an accented letter, so the accent goes and the letter stays.
  [/(?:[^\P{Script=Latin}a-zA-Z]|[a-zA-Z](?=\p{M}))\p{M}*/gu, (letter) => anyAscii(letter)],
  ...REFERENCES,
  ...TIMES,
  ...QUANTITIES,
  ...NAMES,
  ...SIGNS,
  ...PUNCTUATION,
];

/** Puts written English as a person would say it. Empty if there is nothing to say. */
export function spokenForm(written: string): string {
  const text = RULES.reduce((sofar, [pattern, said]) => sofar.replace(pattern, said), written);
  return /[\p{L}\d]/u.test(text) ? text.replace(/^(?:[\s,;:]|\.(?!\d))+|[\s,]+$/g, '') : '';
}
