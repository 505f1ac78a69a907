import type { Rule } from './rule.js';

/** Symbols that are said wherever they stand. One that begins another comes after it. */
const WORDS: [symbols: RegExp, words: string][] = [
  [/!==?|=\/=|<>|[≠≢]/g, 'is not'],
  [/!~/g, 'does not match'],
  [/=~/g, 'matches'],
  [/<[-=]+>|[↔⇔]/g, 'to and from'],
  [/-+>|=>|[→⇒⟶]/g, 'to'],
  [/<-+|←/g, 'from'],
  [/<<(?= ?\d)/g, 'shifted left by'],
  [/>>(?= ?\d)/g, 'shifted right by'],
  [/>=|[≥⩾≧]/g, 'at least'],
  [/<=|[≤⩽≦]/g, 'at most'],
  [/≯/g, 'not more than'],
  [/≮/g, 'not less than'],
  [/≱/g, 'not at least'],
  [/≰/g, 'not at most'],
  [/[∉⊄⊈]/g, 'not in'],
  [/[∈⊂⊆]/g, 'in'],
  [/[≉≇≁]/g, 'is not about'],
  [/~=|[≈≅≃]|~(?= ?[−+]?\d)/g, 'about'],
  [/(?<![<>])>(?!>)|≫/g, 'more than'],
  [/(?<!<)<(?!<)|≪/g, 'less than'],
  [/¬|(?<![\p{L}\d?.)\]]["'”’!]*)!(?=!*[\p{L}\d(_$])/gu, 'not'],
  [/\^(?==)/g, 'exclusive or'],
  [/[±∓]/g, 'plus or minus'],
  [/[−➖]|-(?==)/g, 'minus'],
  [/(?<=\b\w+)--(?=$|[\s;,.)])/g, 'minus minus'],
  [/[+➕]/g, 'plus'],
  [/(?<=[\w)]) ?(?:\^|\*\*(?= ?[−\d(]))(?! ?$|=)(?<! \^(?=\d))/g, 'to the power of'],
  [/[×✕⋅]|\*(?==)|(?<=[\w)]) \* (?=[\w(−])|(?<=[\w)])\*(?=[\w(−])/g, 'times'],
  [/÷|\/(?==)|(?<=[\d)]|\b[a-z]) \/ (?=[\d(−]|[a-z]\b)/g, 'divided by'],
  [/(?<!=)={1,3}(?!=)|≡/g, 'equals'],
  [/\|\||∨/g, 'or'],
  [/&+|∧/g, 'and'],
  [/√/g, 'the square root of'],
  [/∞/g, 'infinity'],
  [/‰/g, 'per thousand'],
  [/[↑▲⬆]/g, 'up'],
  [/[↓▼⬇]/g, 'down'],
  [/@/g, 'at'],
  [/[☑☒]|(?<!\S)\[[xX]\]/g, 'done:'],
  [/[☐⬜]|(?<!\S)\[ \]/g, 'not done:'],
  [/[✓✔✅👍]/gu, 'yes'],
  [/[✗✘❌✖❎🚫⛔👎]/gu, 'no'],
  [/⚠/g, 'warning:'],
];

const OPERAND = String.raw`(?:\d[\d.,]*|[a-z])`;

const TERM = String.raw`[\w.$€£¥()]+`;
const OPERATOR = '(?:[!<>=]?=|[<>+*≠≤≥])';

function isAscending(left: string, right: string): boolean {
  return Number.parseFloat(left.replaceAll(',', '')) < Number.parseFloat(right.replaceAll(',', ''));
}

/** A hyphen is most often a pause or part of a name. These rules run before dates and ids gain figures of their own. */
export const SUBTRACTION_RULES: Rule[] = [
  [
    new RegExp(`(?<= ${OPERATOR} ${TERM}(?: - ${TERM})*) - | - (?=${TERM}(?: - ${TERM})* ${OPERATOR} )`, 'g'),
    () => ' − ',
  ],
  [/(?<=[)\]])-(?=\d+(?![\w-]))/g, () => ' − '],
  // With no spaces, only a sum that is given its result is sure: in x=5-10 or 5-10>x a range may be meant.
  [/(?<=(?<![\w.,:#/-])\d[\d.]*)-(?=\d[\d.]* ?={1,3} ?[-−]?\d)/g, () => ' − '],
  [
    /(?<=\p{Sc}(\d[\d.,]*)) [-–] (?=\p{Sc}(\d[\d.,]*\b)(?![.,]?\d| ?(?:[kmbt]|bn|thousand|[a-z]+illion)\b))/giu,
    (written, left = '', right = '') => (isAscending(left, right) ? written : ' − '),
  ],
  [/(?<=[=<>≠≤≥*] ?)(?<!\w=)(?<!<)-(?=[a-z(])/gi, () => '−'],
  [/(?<=(?<![\w'’./-])[ijknxy])-(?=\d+(?![\w-]))/g, () => ' − '],
  [
    new RegExp(String.raw`(?<![\w'’.,:#/-])(${OPERAND}) [-–] (?=(${OPERAND})(?![\w'’:-]))`, 'g'),
    (written, left = '', right = '') => {
      if (right === 'a') return written;
      return `${left} ${isAscending(left, right) ? 'to' : '−'} `;
    },
  ],
];

export const OPERATOR_RULES: Rule[] = [
  // Angle brackets around a name, as in Vec<String> or <div>, are no comparison.
  [
    /<(\/?[a-z][\w.@-]*(?:, ?\w+)*(?:<\w+>)?(?:\[\])?\/?)>(?![\d=])/gi,
    (_, name = '') => ` ${name.replace(/[<>]/g, ' ')} `,
  ],
  ...WORDS.map(([symbols, words]): Rule => [symbols, () => ` ${words} `]),
];
