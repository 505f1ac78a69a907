import { expect, test } from 'vitest';
import { isSameLine, withRenames } from '../../models/tapes/variation.js';

test.each([
  ['file', '<untrusted-0123456789ab source="a.js">', '<untrusted-ba9876543210 source="a.js">'],
  ['output', '✔ adds (1.25ms)', '✔ adds (12.031ms)'],
  ['output', '    ✔ adds (45ms)', '    ✔ adds'],
  ['output', '3 passed in 0.02s', '3 passed in 1.40s'],
  ['output', 'Date:   Thu Jan 8 09:00:01 2026 +0000', 'Date:   Sun Feb 15 23:10:11 2026 +0100'],
  ['output', 'at file:///tmp/steward-aB3dE9/work/a.js:3', 'at file:///var/folders/x/T/steward-Zz01Qq/work/a.js:3'],
  ['output', 'at /home/ann/sums/node_modules/mocha/a.js', 'at /srv/sums/node_modules/mocha/a.js'],
  ['output', '1234567 Begin', 'c0ffee1 Begin'],
  ['other', 'ruling-3, on 2026-01-07', 'ruling-1, on 2026-03-01'],
])('in %s, "%s" is the same as "%s"', (kind, recorded, sent) => {
  expect(isSameLine(recorded, sent, kind, new Map())).toBe(true);
});

test.each([
  ['file', "1\tconst due = '2026-01-07';", "1\tconst due = '2026-01-08';"],
  ['file', "1\tconst colour = 'c0ffee00';", "1\tconst colour = 'c0ffee11';"],
  ['other', 'Wait 500 ms', 'Wait 900 ms'],
  ['output', '# fail 1', '# fail 0'],
  ['output', 'total 1234567', 'total 7654321'],
  ['output', 'at /tmp/steward-aB3dE9/work/a.js', 'at /tmp/steward-Zz01Qq/work/b.js'],
  ['other', 'See item-3', 'See card-3'],
])('in %s, "%s" differs from "%s"', (kind, recorded, sent) => {
  expect(isSameLine(recorded, sent, kind, new Map())).toBe(false);
});

test('a reply that uses a name from the recorded run gets this run’s', () => {
  const renames = new Map();
  isSameLine('abc1234 in artifact-0123456789abcdef', 'def5678 in artifact-fedcba9876543210', 'output', renames);
  expect(withRenames('abc1234 artifact-0123456789abcdef fff0000', renames)).toBe(
    'def5678 artifact-fedcba9876543210 fff0000',
  );
});
