import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readClauses } from '../../constitution/clauses.js';
import { clause } from '../support/rulings.js';

const CLEAN = `# Constitution\n\nMy terms.\n${clause('Read the docs', 'allow: [network]\nkinds: [research, audit]')}`;
const parsedClauses = (text) => readClauses(text).map(({ id, provisions, fault }) => ({ id, provisions, fault }));

test('each heading is a clause, and its effects block gives its provisions', () => {
  expect(parsedClauses(CLEAN)).toMatchObject([
    {
      id: 'read-the-docs',
      fault: null,
      provisions: [{ decision: 'allow', effect: 'network', kinds: ['research', 'audit'] }],
    },
  ]);
});

test.each([
  ['other letter case', CLEAN.replace('allow: [network]', 'Allow: [Network]').replace('effects', 'Effects')],
  ['no brackets', CLEAN.replace('[network]', 'network').replace('[research, audit]', 'research; audit')],
  ['a list by dashes', CLEAN.replace('[network]', '\n  - network')],
  ['"grant" for "allow"', CLEAN.replace('allow', 'grant')],
  ['a block marked as YAML', CLEAN.replace('effects', 'yaml')],
  ['no space after the hashes', CLEAN.replace('## R', '##R')],
  ['no title', CLEAN.slice(CLEAN.indexOf('##'))],
  ['an underlined heading', CLEAN.replace('## Read the docs', 'Read the docs\n---')],
])('a file with %s is read the same as the clean file', (_, text) => {
  expect(parsedClauses(text)).toEqual(parsedClauses(CLEAN));
});

test('changed line endings and blank lines do not amend a clause, but a changed word does', () => {
  const hashOf = (text) => readClauses(text)[0].hash;
  expect(hashOf(CLEAN.replaceAll('\n\n', '\n\n\n').replaceAll('\n', '  \r\n'))).toBe(hashOf(CLEAN));
  expect(hashOf(CLEAN.replace('good', 'bad'))).not.toBe(hashOf(CLEAN));
});

test.each([
  [clause('A', 'allow: [netwrk]'), 'constitution.md:2: in “A”, there is no effect "netwrk"'],
  [clause('A', 'allow: [network]\nwhen: [x]'), 'there is no key "when"'],
  [clause('A', 'allow: [network]\njobs: []'), '"jobs" names nothing'],
  [clause('A', 'allow: [send]\ndeny: [send]'), 'both allows and denies send'],
  [clause('A', 'allow: [network]\nhosts: [https://docs.rs/]'), 'is not a host name'],
  [clause('A', 'allow: [network]\nhosts: [*.docs.rs]'), 'put quotes around'],
  ['## A\n\ndeny: [network]\n', 'not enforced outside a block'],
  ['```effects\ndeny: [network]\n```\n', 'needs a heading'],
  [clause('A', 'deny: [send]') + clause('a', 'allow: [send]'), 'an earlier clause is also headed'],
])('an invalid or misleading clause reports its fault (%#)', (text, fault) => {
  expect(readClauses(text).at(-1).fault).toContain(fault);
});

test('the reader never throws, whatever the text', () => {
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom('# ', '## ', '\n', '```', '```effects\n', 'allow:', 'deny: [', 'network', '*a', '---'),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => Array.isArray(readClauses(pieces.join('')))),
    { seed: 5, numRuns: 500 },
  );
});

test('a heading with no text under it is a clause, unless it only groups subheadings', () => {
  expect(
    readClauses('# Constitution\n## Never add a dependency\n## Style\n### Tabs\nNone.\n').map(({ id }) => id),
  ).toEqual(['never-add-a-dependency', 'tabs']);
});
