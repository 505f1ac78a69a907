import { expect, test } from 'vitest';
import { countItems } from '../../store/items.js';
import { folder } from '../support/files.js';
import { cappedAt } from '../support/programs.js';
import { open } from '../support/session.js';
import { timed } from './timed.js';

const MB = 1024 * 1024;
const MILLION = 1_000_000;
const rows = (n, row) => Array.from({ length: n }, (_, at) => row(at + 1)).join('');

/** Rows of 4 KB, padded with spaces to the given size. */
const ofSize = (bytes) =>
  rows(
    60_000,
    (n) => `${JSON.stringify({ id: `b-${n}`, title: 'A task', description: 'Some words. '.repeat(365) })}\n`,
  ).padEnd(bytes, ' ');

const SOURCES = {
  'a.md': (n) => rows(n, (at) => `- [ ] Task ${at}\n`),
  'todo.txt': (n) => rows(n, (at) => `Task ${at}\n`),
  'a.jsonl': (n) => rows(n, (at) => `{"id":"b-${at}","title":"A task"}\n`),
  'a.json': (n) => `[${rows(n, (at) => `{"number":${at},"title":"A task"},`).slice(0, -1)}]`,
  'a.csv': (n) => `Title,Status\n${rows(n, (at) => `"Task ${at}",Open\n`)}`,
};

async function runWithMemoryCap(megabytes, files, ...args) {
  const session = open(folder(files));
  const ran = await timed({ ...session, wrapper: cappedAt(megabytes) }, ...args);
  console.log(
    `${args.join(' ')}: exit ${ran.exit} after ${ran.seconds.toFixed(1)} s, in ${ran.megabytes.toFixed(0)} MB`,
  );
  return { ...ran, items: countItems(session.store).open };
}

test.each([
  ...Object.entries(SOURCES).map(([name, text]) => [name, () => text(MILLION + 1)]),
  ['large.jsonl', () => ofSize(256 * MB + 1)],
])('%s, just past a limit, is refused', async (name, text) => {
  const { exit, stderr, seconds, items } = await runWithMemoryCap(1024, { [name]: text() }, 'import', name);
  expect(exit).toBe(2);
  expect(stderr).toMatch(/limit of (1,000,000 items|256 MB)/);
  expect(items).toBe(0);
  expect.soft(seconds).toBeLessThanOrEqual(2);
});

test.each([
  ['a.md', () => SOURCES['a.md'](MILLION), MILLION],
  ['large.jsonl', () => ofSize(256 * MB), 60_000],
])('%s, at a limit, is read', { timeout: 1_200_000 }, async (name, text, count) => {
  expect(await runWithMemoryCap(3072, { [name]: text() }, 'import', name)).toMatchObject({ exit: 0, items: count });
});

test('a text of 1 MB is narrated, and one byte more is refused', async () => {
  // Repeat one sentence, so that synthesis takes no time but many hours of audio must still be joined.
  const text = (bytes) => ({ 'long.md': ''.padEnd(bytes, 'The night went well, and all the work passed.\n\n') });
  const narrate = (bytes) => runWithMemoryCap(2048, text(bytes), 'narrate', 'long.md', '-o', 'long.mp3');
  expect(await narrate(MB + 1)).toMatchObject({ exit: 2, stderr: expect.stringContaining('limit of 1 MB') });
  expect(await narrate(MB)).toMatchObject({ exit: 0 });
});
