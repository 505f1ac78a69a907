import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { narrateWithFallback } from '../../audio/fallback.js';
import { narrateInChild } from '../../audio/narrate-in-child.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { folder, read } from '../support/files.js';
import { sleeper } from '../support/programs.js';
import { tone } from '../support/speech.js';

const TEXT = '# Café\n\nOne. Two.';
const shell = (script) => ({ engine: 'command', run: ['sh', '-c', script, '{wav}'] });

function inChild(voice, root, { progress = NO_PROGRESS, signal = new AbortController().signal, variables } = {}) {
  const request = { markdown: TEXT, voice, root, cacheFolder: folder(), variables: { ...process.env, ...variables } };
  return narrateInChild(request, progress, signal);
}

test('a child gives the same narration as this process, and reports its progress', async () => {
  const root = folder({ 'tone.wav': tone({ seconds: 4 }) });
  const voice = shell('cp tone.wav "$0"');
  const steps = [];
  const narration = await inChild(voice, root, { progress: { ...NO_PROGRESS, doing: (text) => steps.push(text) } });
  const { mp3, ...rest } = await narrateWithFallback(TEXT, voice, root, NO_PROGRESS);
  expect(narration).toMatchObject(rest);
  expect(narration.mp3.equals(mp3)).toBe(true);
  expect(steps.at(-1)).toMatch(/^Narrating █+ 100%$/);
});

test('the workspace’s variables reach the voice but not Node, and the voice’s error comes back', async () => {
  const variables = { REASON: 'hoarse', NODE_OPTIONS: '--no-such-option' };
  await expect(inChild(shell('echo $REASON >&2; exit 1'), folder(), { variables })).rejects.toMatchObject({
    code: 'unavailable',
    message: expect.stringMatching(/^The voice \(sh\) .*: hoarse\.$/),
  });
});

test('an interruption ends the voice, and removes its temporary folder', async () => {
  const { run, sleeping } = sleeper();
  const root = folder();
  const interruption = new AbortController();
  const narration = inChild(shell(`dirname "$0" >> folders; ${run}`), root, { signal: interruption.signal });
  await expect.poll(sleeping).not.toEqual([]);
  interruption.abort();
  await expect(narration).rejects.toMatchObject({ code: 'interrupted' });
  await expect.poll(sleeping).toEqual([]);
  expect(read(join(root, 'folders')).trim().split('\n').filter(existsSync)).toEqual([]);
});

test('a child that dies is an error that says how', async () => {
  await expect(inChild(shell('kill -KILL $PPID'), folder())).rejects.toMatchObject({
    code: 'unavailable',
    message: expect.stringMatching(/^The process that narrates .*SIGKILL/),
  });
});
