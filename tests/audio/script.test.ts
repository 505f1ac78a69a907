import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scriptFor } from '../../audio/script.js';
import { spokenForm } from '../../audio/spoken.js';
import { readProse } from '../../core/text/text.js';
import { folder } from '../support/files.js';

const textsOf = (markdown) => scriptFor(markdown).map(({ text }) => text);

test.each([
  ['Due 2026-08-05.', 'Due August 5th, 2026.'],
  ['2026-08-22T14:07:33Z', 'August 22nd, 2026 at 2:07 in the afternoon and 33 seconds U-T-C'],
  ['2026-13-45', '2026-13-45'],
  ['21:00–05:30', '9 in the evening to 5:30 in the morning'],
  ['00:00, 12:00, 10:00, 10:45', "midnight, noon, 10 o'clock, 10:45"],
  ['3pm or 09:30 a.m. today', '3 P-M or 9:30 A-M today'],
  ['$1.50, $0.07, $1, $1,200.00', '1 dollar and 50 cents, 7 cents, 1 dollar, 1,200 dollars'],
  ['€3.5M, £0.01, $0.004, 5 €', '3.5 million euros, 1 penny, 0.004 dollars, 5 euros'],
  ['$5-$10, or $2/day', '5 dollars to 10 dollars, or 2 dollars per day'],
  ['2,164 items, 300k tokens, 69%', '2,164 items, 300 thousand tokens, 69 percent'],
  ['17-19 points, 53/53, -3, ~40', '17 to 19 points, 53 of 53, minus 3, about 40'],
  ['1h30m, 1d, 250 ms, 12MB/s', '1 hour 30 minutes, 1 day, 250 milliseconds, 12 megabytes per second'],
  ['1.6x at 21°C in the 1990s', '1.6 times at 21 degrees Celsius in the 1990s'],
  ['GPT-5.6 and v1.2.3', 'GPT-5.6 and version 1 point 2 point 3'],
  ['Card-3, commission-12.2, #45', 'Card 3, commission 12, attempt 2, number 45'],
  ['Commit a3f9c21d defaced 1234567', 'Commit A-3-F-9 defaced 1234567'],
  ['In src/a/run.ts:42', 'In src slash a slash run dot T-S, line 42'],
  ['~/notes/TODO.md and /etc/hosts', 'notes slash to do dot M-D and etc slash hosts'],
  ['one/two/three/four/data.json', 'data dot jason in four'],
  ['Read https://me:secret@www.example.com/a?b=c.', 'Read a link to example dot com.'],
  ['Mail bo@example.org', 'Mail bo at example dot org'],
  ['Flags, e.g. --force, maxCards etc.', 'Flags, for example, force, max Cards et cetera.'],
  ['The café in Łódź — closed (again). 🎉', 'The cafe in Lodz, closed, again.'],
  ['re\u0301sume\u0301', 'resume'],
  ['x >= 3 & a -> b', 'x at least 3 and a to b'],
  ['...', ''],
])('%j is said as %j', (written, said) => {
  expect(spokenForm(written)).toBe(said);
});

test('a script has the sentences as written, without markup, front matter or fenced code', () => {
  const markdown = [
    '---\ntitle: x\n---',
    '# One. Title',
    'Ask Dr. Lee. **Then** see [the\npage](https://example.com) &amp; `a&amp;b`.',
    '```\ncode\n```',
    '<!-- aside -->',
    '<p>In HTML.</p>',
    '    Indented prose.',
    '- [x] Listed\n  > and quoted',
  ];
  expect(textsOf(markdown.join('\n\n'))).toEqual([
    'One. Title',
    'Ask Dr. Lee.',
    'Then see the page & a&amp;b.',
    'In HTML.',
    'Indented prose.',
    'Listed',
    'and quoted',
  ]);
});

test('a table is read by row, each cell with its title', () => {
  expect(scriptFor('| Seat | Used |\n| - | - |\n| main | 40% |\n| spare | – |')).toMatchObject([
    { text: 'Seat: main; Used: 40%', spoken: ['Seat: main; Used: 40 percent'] },
    { text: 'Seat: spare' },
  ]);
});

test('a paragraph of any length keeps its sentences whole', () => {
  const sentences = Array.from({ length: 2000 }, (_, n) => `This is sentence ${n}.`);
  expect(textsOf(sentences.join(' '))).toEqual(sentences);
});

test('a very long sentence stays one line, and is given to the voice in pieces', () => {
  const sentence = `${'and so it goes on, '.repeat(500)}to the end.`;
  const [{ text, spoken }, ...others] = scriptFor(sentence);
  expect(text).toEqual(sentence);
  expect(others).toEqual([]);
  expect(Math.max(...spoken.map(({ length }) => length))).toBeLessThanOrEqual(400);
  expect(spoken.join(', ')).toBe(sentence);
});

test('for any text, a script line has no line break, and the voice gets only words and punctuation', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), (markdown) => {
      for (const { text, spoken } of scriptFor(markdown)) {
        expect(text).toMatch(/^.+$/);
        expect(spoken.join(' ')).toMatch(/^[\p{L}\p{M}\d .,;:?!'-]+$/u);
      }
    }),
  );
});

test.each(['\r', '\r\n', ' \t\n'])('front matter is not read aloud, with %j at the end of each line', (end) => {
  const root = folder({ 'a.md': ['', '---', 'date: 2026-01-06', '---', '#\u00a0Title'].join(end) });
  expect(scriptFor(readProse(join(root, 'a.md'), 'a.md'))).toMatchObject([{ chapter: 'Title' }]);
});
