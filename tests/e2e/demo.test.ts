import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { buildProject, prepareDemoFolder } from '../../app/demo/build.js';
import { cli } from '../support/cli.js';
import { folder, read } from '../support/files.js';

// The demo's night and its pages are in browser.test.ts.

test('the demo deletes an earlier demo', async () => {
  const root = folder();
  await buildProject(root, Date.now(), '');
  expect(readdirSync(prepareDemoFolder(root))).toEqual([]);
});

test('the demo never deletes a folder that it did not create', async () => {
  const root = folder({ 'thesis.txt': 'years of work' });
  expect((await cli(root).run('demo', '.', '--no-serve')).exit).toBe(2);
  expect(read(root, 'thesis.txt')).toBe('years of work');
});
