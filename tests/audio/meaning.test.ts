import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scriptFor } from '../../audio/script.js';

const said = (markdown) =>
  scriptFor(markdown)
    .flatMap(({ spoken }) => spoken)
    .join(' | ');

describe.each(
  Object.entries({
    signs: [
      ['$-20, -$3.50, -.5', 'minus 20 dollars, minus 3 dollars and 50 cents, minus 0.5'],
      ['x=-1, x = -y, "-3", –5°C', 'x equals minus 1, x equals minus y, minus 3, minus 5 degrees Celsius'],
      ['-5--3, +/-2, 1e-5', 'minus 5 to minus 3, plus or minus 2, 1 times 10 to the power of minus 5'],
      ['5 - 3, 10 - 20 items, n-1', '5 minus 3, 10 to 20 items, n minus 1'],
      ['5-3=2, but size=5-10', '5 minus 3 equals 2, but size equals 5 to 10'],
      ['$10 - $4, $4 - $10', '10 dollars minus 4 dollars, 4 dollars to 10 dollars'],
      ['`len(items)-1`', 'len, items, minus 1'],
      ['$500 - $2k', '500 dollars to 2 thousand dollars'],
      ['On 2026-08-05 - 3 tests failed', 'On August 5th, 2026, 3 tests failed'],
      ['about ~5-~10', 'about about 5 to about 10'],
    ],
    operators: [
      ['`status != ok` or a ≠ b', 'status is not ok or a is not b'],
      ['`!ready || !!x`', 'not ready or not not x'],
      ['Stop!!Now', 'Stop!!Now'],
      ['spent < budget, a>b, a <b and c> d', 'spent less than budget, a more than b, a less than b and c more than d'],
      ['left = total - used', 'left equals total minus used'],
      ['2*3*4, 10², 8 / 2, 3/2', '2 times 3 times 4, 10 to the power of 2, 8 divided by 2, 3 over 2'],
      ['Vec<String> w/o a <script> tag is not safe', 'Vec String without a script tag is not safe'],
    ],
    currencies: [
      ['¥500, ₹1, ₽20, 50¢', '500 yen, 1 rupee, 20 rubles, 50 cents'],
      ['CA$5, 20 EUR, €1.234,50', '5 Canadian dollars, 20 euros, 1,234 euros and 50 cents'],
      ['$5-10k, 5-10€', '5 to 10 thousand dollars, 5 to 10 euros'],
      ["CHF 1'000", '1,000 Swiss francs'],
      ['PHP 8 reads $HOME', 'PHP 8 reads HOME'],
    ],
    durations: [
      ['00:04:12, 36:00:00', '4 minutes 12 seconds, 36 hours'],
      ['took 12:30:00, took 4:12', 'took 12 hours 30 minutes, took 4 minutes 12 seconds'],
      ['at 00:04:00, planned for 09:30', 'at 12:04 at night, planned for 9:30 in the morning'],
      ['PT1H30M, 1m30.5s, 50µs', '1 hour 30 minutes, 1 minute 30.5 seconds, 50 microseconds'],
    ],
    'dates and zones': [
      ['2026-08-05T21:00:00-07:00', 'August 5th, 2026 at 9 in the evening U-T-C minus 7'],
      ['09:30 +0530', '9:30 in the morning U-T-C plus 5 hours 30 minutes'],
      ['21:00 GMT-5, 14:00 PST', '9 in the evening U-T-C minus 5, 2 in the afternoon P-S-T'],
      ['2026-08-05 21:00-07:00', 'August 5th, 2026 at 9 in the evening to 7 in the morning'],
      ['for 2026-08, 1999-2004', 'for August 2026, 1999 to 2004'],
    ],
    'struck text, boxes and comments': [
      ['Ship ~~on Friday~~ on Monday.', 'Ship on Monday. | Crossed out: on Friday'],
      ['Due M\u0336a\u0336y\u0336 June', 'Due June | Crossed out: May'],
      ['<s>Stop. Delete it.</s> Wait.', 'Wait. | Crossed out: Stop; Delete it.'],
      ['<del>\n\nShip it.\n\n- Tell Ann\n\n</del>\n\nWait.', 'Crossed out: Ship it. | Crossed out: Tell Ann | Wait.'],
      ['| Due |\n| - |\n| ~~May~~ June |', 'Due: June | Crossed out: Due: May'],
      ['- [x] rotate\n- [ ] delete\n- [-] move', 'Done: rotate | Not done: delete | Cancelled: move'],
      ['<!-- a > b --> Do not deploy.', 'Do not deploy.'],
      ['<div>Keep <!-- x > not --> this</div>\n\nAnd %% not %% this.\n\n%%\nA\n\nB\n%%', 'Keep this | And this.'],
      ['A `<!-- mark -->` stays', expect.stringContaining('mark')],
    ],
    'commits and tests': [
      ['Commit 1234567, a3f9c21..b4e8d32', 'Commit 1-2-3-4, A-3-F-9 to B-4-E-8'],
      ['"fix(tui): no crash", feat!: new keys', 'fix in T-U-I: no crash, breaking feature: new keys'],
      ['run.test.ts > parser > reads x > 3', 'run dot test, parser, reads x more than 3'],
      ['The test "Parser > reads nothing" fails', 'The test Parser, reads nothing fails'],
      ['TestFoo::test_parseHTTPRequest', 'Test Foo, test parse HTTP Request'],
    ],
  }),
)('%s', (_, rows) => {
  test.each(rows)('%j is said as %j', (written, expected) => {
    expect(said(written)).toEqual(expected);
  });
});

/** Each part of a sentence is its written form, and the negations, signs and figures that must be heard, in order. */
const part = (written, ...heard) => ({ written, heard });
const from = (...values) => fc.constantFrom(...values);
const whole = fc.integer({ min: 1, max: 99_999 }).map(String);
const figure = fc.oneof(
  whole,
  fc.integer({ min: 1000, max: 1e9 }).map((n) => n.toLocaleString('en')),
  fc.tuple(fc.nat(99), fc.integer({ min: 1001, max: 9999 })).map((digits) => digits.join('.')),
);
const sixtieths = fc.integer({ min: 1, max: 59 });
const padded = (n) => String(n).padStart(2, '0');
const sign = from(part(''), part('-', 'minus'), part('−', 'minus'), part('–', 'minus'), part('+', 'plus'));
const currency = from('$', '€', '£', '¥', '₹', 'CA$');
const unit = from('', '%', 'k', 'ms', 'h', ' MB', '°C', 'x', '€', ' USD', '/day');
const name = from('count', 'spent', 'max_size', 'x');
const comparison = from(
  ...['!=', '!==', '≠', '<>'].map((symbol) => part(symbol, 'not')),
  part('<', 'less'),
  part('>', 'more'),
  part('<=', 'most'),
  part('≥', 'least'),
  part('==', 'equals'),
);
const built = (arbitraries, build) => fc.tuple(...arbitraries).map((values) => build(...values));

const parts = fc.oneof(
  from('not', 'no', 'never', "isn't", 'cannot', 'without').map((word) => part(word, word)),
  built([name, from('!', '¬')], (word, not) => part(`${not}${word}`, 'not')),
  built([sign, figure, unit], (s, n, u) => part(`${s.written}${n}${u}`, ...s.heard, n)),
  built([sign, currency, figure], (s, c, n) => part(`${s.written}${c}${n}`, ...s.heard, n)),
  built([currency, sign, figure], (c, s, n) => part(`${c}${s.written}${n}`, ...s.heard, n)),
  built([fc.oneof(currency, from('')), whole, from('-', '–'), whole], (c, a, dash, b) =>
    part(`${c}${a}${dash}${b}k`, a, b),
  ),
  built([name, comparison, from('', ' '), sign, figure], (word, op, space, s, n) =>
    part([word, op.written, s.written + n].join(space), ...op.heard, ...s.heard, n),
  ),
  built([sixtieths, sixtieths, sixtieths], (...times) =>
    part(`took ${times.map(padded).join(':')}`, ...times.map(String)),
  ),
  built([sixtieths, sixtieths, from('minus', 'plus'), fc.integer({ min: 1, max: 12 })], (m, s, direction, offset) =>
    part(
      `2031-03-09T08:${padded(m)}:${padded(s)}${direction === 'plus' ? '+' : '-'}${padded(offset)}:00`,
      ...['9', '2031', '8', padded(m), String(s), direction, String(offset)],
    ),
  ),
);
const wrapped = built([parts, from('_', '(_)', '`_`', '**_**', '"_"', '[_](a)')], ({ written, heard }, around) =>
  part(around.split('_').join(written), ...heard),
);
const HEARD = /\b(?:not|no|never|isn't|cannot|without|minus|plus|less|more|most|least|equals)\b|\d+(?:[.,]\d+)*/g;

test('no negation, sign or figure is lost, added or moved', () => {
  const sentences = fc.tuple(
    from('', '# ', '> ', '1. '),
    fc.array(wrapped, { minLength: 1, maxLength: 6 }),
    from(' and ', ', then ', '; ', ', ', '. Then '),
  );
  fc.assert(
    fc.property(sentences, ([start, all, joint]) => {
      const markdown = `${start}We saw ${all.map(({ written }) => written).join(joint)}.`;
      expect(said(markdown).match(HEARD), `${markdown}\n${said(markdown)}`).toEqual(all.flatMap(({ heard }) => heard));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
