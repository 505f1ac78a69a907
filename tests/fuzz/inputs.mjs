/** Makes inputs from valid samples. All chance comes from the seed. */
import { createHash } from 'node:crypto';

const DELIMITERS = [
  ...' \t\n\r,;:."\'`\\/()[]{}<>#*-_=@%&|$~!?+^01aA',
  '  ',
  '\n\n',
  ' \n',
  '\u2028',
  '\u00a0',
  '\u0301',
];
const ODD_TEXTS = [
  '',
  '\0',
  '\ufeff',
  '\ud800',
  '\x1b[',
  '\x1b]',
  '__proto__',
  'constructor',
  '$&',
  '😀',
  '&a [*a]',
  '&#0;',
];
const ODD_VALUES = [
  '0',
  '-1',
  '00',
  '13',
  '31',
  '99999',
  '9'.repeat(25),
  '1e999',
  '0.5',
  'null',
  '[]',
  '{}',
  '""',
  'true',
];
const PAIRS = [
  ['[', ']'],
  ['(', ')'],
  ['{"a":', '}'],
  ['<a>', '</a>'],
  ['<testsuite>', '</testsuite>'],
  ['$(', ')'],
];

function chanceFrom(seed) {
  let draws = 0;
  const below = (n) => createHash('sha1').update(`${seed} ${draws++}`).digest().readUInt32BE() % n;
  return { below, pick: (all) => all[below(all.length)] };
}

/** A word, a number, a quoted text, a line or a few characters, as the text before it, itself and the text after. */
function cut(text, { below, pick }) {
  const pattern = pick([/\w+/g, /\d+/g, /"[^"\n]*"/g, /.*\n/g, /\W/g, /\s/g, /\S+\s/g, /\{[^{}]*\},?/g, null]);
  const matches = pattern ? [...text.matchAll(pattern)] : [];
  const match = matches.length > 0 ? pick(matches) : null;
  const start = match?.index ?? below(text.length + 1);
  const end = start + (match?.[0].length ?? below(12));
  return [text.slice(0, start), text.slice(start, end), text.slice(end)];
}

/** A sample with up to four small changes. */
export function mutated(samples, seed) {
  const chance = chanceFrom(seed);
  const { below, pick } = chance;
  let text = pick(samples);
  for (let left = 1 + below(4); left > 0; left -= 1) {
    const [before, part, after] = cut(text, chance);
    const other = pick([pick(DELIMITERS), pick(ODD_TEXTS), pick(ODD_VALUES), pick(ODD_VALUES), cut(text, chance)[1]]);
    text = below(12) === 0 ? before : before + pick([other, other, part + other]) + after;
  }
  return text;
}

/** A sample in which one thing is repeated or nested. `at` gives it at about any size, to show how the cost grows. */
export function stretched(samples, seed) {
  const chance = chanceFrom(seed);
  const { pick } = chance;
  const [before, part, rest] = cut(pick(samples), chance);
  const after = pick([rest, rest, `x${rest}`, part + rest]);
  const [open, close] = pick(PAIRS);
  const delimiter = pick(DELIMITERS);
  const [how, unitAt, closing = ''] = pick([
    ['repeated', () => part || ' '],
    ['repeated', () => part || ' '],
    ['repeated', () => delimiter],
    ['repeated', () => ' '],
    ['repeated', () => part + delimiter],
    ['numbered', (n) => (/\d/.test(part) ? part.replace(/\d+/, n) : part + n)],
    ['indented', (n) => `${' '.repeat(n)}${part.trim()}\n`],
    ['nested', () => open, close],
  ]);
  return {
    name: `${JSON.stringify(unitAt(1))} ${how} after ${JSON.stringify(before.slice(-30))}`,
    at(size) {
      let middle = '';
      let n = 0;
      for (; middle.length + n * closing.length < size; n += 1) middle += unitAt(n);
      return before + middle + closing.repeat(n) + after;
    },
  };
}
