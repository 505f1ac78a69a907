import { existsSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { clearDeadScratch, makeScratch } from '../../core/scratch.js';
import { folder } from '../support/files.js';

test.each([
  ['empty', '', tmpdir],
  ['cut short', '{"path":"/t', tmpdir],
  ['full of zeros, and beside its folder', '\0\0\0', (index) => index],
])('an old entry that a power cut left %s is removed with its folder', async (_, text, parentFor) => {
  const index = folder();
  const [torn, live] = [makeScratch(index, parentFor(index)), makeScratch(index)];
  const entryOf = ({ path }) => join(index, `${basename(path)}.json`);
  writeFileSync(entryOf(torn), text);
  expect(await clearDeadScratch(index), 'it may still be being written').toBe(0);

  for (const each of [torn, live]) utimesSync(entryOf(each), 0, 0);
  expect(await clearDeadScratch(index)).toBe(1);
  expect([existsSync(torn.path), existsSync(live.path)]).toEqual([false, true]);
  await live.remove();
  expect(readdirSync(index)).toEqual([]);
});
