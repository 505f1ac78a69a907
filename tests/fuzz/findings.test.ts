/** What `npm run fuzz` has found, and others of the same kinds. */
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { folder } from '../support/files.js';
import { faultIn, READERS } from './readers.mjs';

const many = (text) => text.repeat(500_000 / text.length);
const keys = Array.from({ length: 80_000 }, (_, n) => `k${n}: a\n`).join('');

/** Unless it is read in linear time, a long input here takes minutes. The timeout only ends a hang. */
test.each([
  ['tap', 'deep indentation', 'ok 2 - later', `${many(' ')}$&`],
  ['junit', 'spaces in a collection failure', 'E   ', `E${many(' ')}`],
  ['junit', 'an open instruction', '?>', '>'],
  ['junit', 'deep nesting', '<skipped/>', '<a>'.repeat(500) + '</a>'.repeat(500)],
  ['cargo', 'a long folder name', 'target', many('a')],
  ['crontab', 'spaces after a code fence', '# Backups', `~~~${many(' ')}!`],
  ['backlog', 'spaces in the front matter', 'labels: ', `labels:${many(' ')}`],
  ['backlog', 'spaces in the status', 'To Do', `To${many(' ')}Do`],
  ['backlog', 'many keys', 'labels', `${keys}$&`],
  ['backlog', 'spaces in a comment', 'Soon', `a${many(' ')}b`],
  ['backlog', 'comments that never end', '<!-- COMMENTS:END -->', many('<!-- COMMENTS:BEGIN -->\n\n')],
  ['csv', 'empty lines', '\nA-2', `${many('\n').repeat(2)}$&`],
  ['github', 'a long number in an address', 'issues/1', `${many('1')}x`],
  ['todotxt', 'a long number for a date', '2026-02-01', many('1')],
])('%s survives %s', (reader, _, old, replacement) => {
  const [sample] = READERS[reader].samples;
  expect(sample).toContain(old);
  const read = () => faultIn(reader, sample.replace(old, replacement), folder());
  expect(runInNewContext('read()', { read }, { timeout: 30_000 })).toBeNull();
});

test.each(['\r', '\u2028'])('TAP is read past a line that holds %j', (character) => {
  const output = `TAP version 13\nok 1 - a\n10%${character}100%\nok 2 - b\n1..2\n`;
  expect(READERS.tap.read(output)).toMatchObject({ kind: 'listed', passed: 2 });
});

test('a table’s rows and faults keep their line numbers after empty lines', () => {
  const table = 'Title,Status\n\n \nPay,Open\n\n"Two\n\nlines",Open\n\n';
  expect(READERS.csv.read(table, folder()).map(({ line }) => line)).toEqual([4, 6]);
  expect(() => READERS.csv.read(`${table}"Open`, folder())).toThrow('tasks.csv:10: a quotation mark');
});

test('every sample is valid, so that the fuzzer gets past the first check', () => {
  for (const { samples, read } of Object.values(READERS))
    for (const sample of samples) expect(read(sample, folder())?.kind).not.toBe('unreadable');
});

test('a TAP failure may hold a value that refers to itself', () => {
  const output = 'TAP version 13\nnot ok 1 - a\n  ---\n  actual: &a [*a]\n  ...\n1..1\n';
  expect(READERS.tap.read(output)).toMatchObject({ kind: 'listed', cases: [{ title: 'a', result: 'fail' }] });
});
