import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { shellLine } from '../../core/text/text.js';
import { cli, MAIN } from '../support/cli.js';
import { folder, read, write } from '../support/files.js';
import { needs } from '../support/programs.js';
import { cuesOf, tone } from '../support/speech.js';

const NARRATE = ['narrate', 'notes.md', '-o', 'out.mp3'];

/** A workspace whose voice is a script, which fails once tone.wav is gone. */
function workspaceWithToneVoice() {
  return folder({
    'notes.md': 'One. Two.',
    'tone.wav': tone(),
    'steward.yaml': 'redis: off\nsandbox: off\nvoice: { engine: command, run: [cp, tone.wav, "{wav}"] }',
  });
}

test('narrate writes the audio and the transcript, reuses sentences, and makes no workspace', async () => {
  const root = folder({ 'notes.md': '# Notes\n\nIt passed.' });
  const home = folder();
  const steward = cli(root, { HOME: home });
  const first = await steward.json(...NARRATE);
  expect(first).toMatchObject({ sentences: 2, cached: 0, chapters: [{ title: 'Notes', start: 0 }] });
  expect(cuesOf(read(root, 'out.vtt')).at(-1).end).toBeCloseTo(first.seconds);

  write(root, { 'notes.md': '# Notes\n\nIt failed.' });
  expect(await steward.run(...NARRATE)).toMatchObject({
    stdout: expect.stringContaining('Narrated 2 sentences, 1 from the cache.'),
    stderr: '',
  });
  expect(readdirSync(root).sort()).toEqual(['notes.md', 'out.mp3', 'out.vtt']);
  expect(readdirSync(join(home, '.cache/steward/speech'))).toHaveLength(3);
});

test('the night speaks with the configured voice, into the cache of its workspace', async () => {
  const root = workspaceWithToneVoice();
  const { report } = await cli(root).json('night');
  expect(read(report.transcript)).toContain('NOTE chapter 0.000 ');
  const clips = readdirSync(join(root, '.steward/speech')).map((name) => read(root, '.steward/speech', name));
  expect(new Set(clips).size).toBe(1);
});

test('a broken voice makes doctor and narrate fail, and the previous output is kept', async () => {
  const root = workspaceWithToneVoice();
  const steward = cli(root);
  const doctorOutput = async () => (await steward.run('--json', 'doctor')).stdout;
  await steward.json(...NARRATE);
  expect(await doctorOutput()).toContain('cp spoke for');

  write(root, { 'tone.wav': 'broken', 'notes.md': 'Three.' });
  expect(await doctorOutput()).toContain('The voice (cp) gave something other');
  expect(await steward.run(...NARRATE)).toMatchObject({ exit: 4, stderr: expect.stringContaining('The voice (cp)') });
  expect(read(root, 'out.vtt')).toContain('Two.');
});

test.each([
  ['gone.md', 'out.mp3', 'gone.md: there is no such file'],
  ['big.md', 'out.mp3', 'over the limit of 1 MB'],
  ['binary.md', 'out.mp3', 'not UTF-8 text'],
  ['empty.md', 'out.mp3', 'nothing to say'],
  ['notes.md', 'out.wav', 'must end in .mp3'],
  ['notes.md', 'no/out.mp3', 'There is no folder'],
  ['notes.md', 'folder.mp3', 'is not a regular file'],
  ['talk.vtt', 'talk.mp3', 'would be overwritten'],
])('narrate %s -o %s is refused', async (file, output, message) => {
  const root = folder({
    'notes.md': 'One.',
    'talk.vtt': 'One.',
    'empty.md': '...',
    'big.md': 'a'.repeat(2 ** 20 + 1),
    'binary.md': Buffer.from([0xff, 0xfe, 0x41]),
    'folder.mp3/file': '',
  });
  const { exit, stderr } = await cli(root).run('narrate', file, '-o', output);
  expect(exit).toBe(2);
  expect(stderr).toEqual(expect.stringContaining(message));
  expect(existsSync(join(root, 'out.vtt'))).toBe(false);
});

describe.runIf(process.platform === 'linux')('on a terminal', () => {
  needs('script');

  test('narrate draws a progress bar', async () => {
    const line = shellLine([process.execPath, MAIN, ...NARRATE]);
    const terminal = ['sh', '-c', 'script -qec "$0" /dev/null </dev/null', line];
    const { stdout } = await cli(workspaceWithToneVoice(), { XDG_CACHE_HOME: folder() }, terminal).run();
    expect(stdout).toMatch(/Narrating █{12}░{12} 50%/);
  });
});
