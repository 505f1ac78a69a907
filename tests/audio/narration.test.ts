import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { flite } from '../../src/audio/flite.js';
import { narrate } from '../../src/audio/narrate.js';
import { scriptFor } from '../../src/audio/script.js';
import { spokenForm } from '../../src/audio/spoken.js';
import { folder } from '../support/files.js';
import { needs } from '../support/programs.js';
import { NO_PROGRESS } from '../support/session.js';

test.each([
  ['Due 2026-08-05.', 'Due August 5, 2026.'],
  ['The café — closed', 'The cafe, closed'],
  ['See Card-3 and TODO.md', 'See Card 3 and to do dot M D'],
  ['Read https://www.example.com/a?b=c', 'Read a link to example dot com'],
  ['...', ''],
])('%j is said as %j', (written, said) => {
  expect(spokenForm(written)).toBe(said);
});

test('a script has the sentences, and leaves code and tables for the eye', () => {
  const script = scriptFor('# Title\n\nOne. **Two**.\n\n```\ncode\n```\n\n| a |\n| - |\n| 1 |\n\n- Three');
  expect(script.map(({ text }) => text)).toEqual(['Title', 'One.', 'Two.', 'Three']);
});

test('a sentence that looks like a flag or like markup is only spoken and shown', async () => {
  const { vtt, seconds } = await narrate('\\-o out\n\na \\<b\\> --> c', flite, NO_PROGRESS);
  expect(seconds).toBeGreaterThan(1);
  expect(vtt).toMatch(/^WEBVTT\n\n00:00:00\.000 --> [\d:.]+\n-o out\n\n[\d:.]+ --> [\d:.]+\na &lt;b&gt; --&gt; c\n$/);
});

describe('the MP3', () => {
  needs('ffmpeg');

  test('decodes to sound, as long as the transcript says', async () => {
    const { mp3, seconds } = await narrate('# Good morning\n\nTwo changes passed.', flite, NO_PROGRESS);
    const file = join(folder({ 'a.mp3': mp3 }), 'a.mp3');
    const pcm = execFileSync('ffmpeg', ['-v', 'error', '-i', file, '-f', 's16le', '-ar', '8000', '-']);
    const samples = Array.from({ length: pcm.length / 2 }, (_, n) => Math.abs(pcm.readInt16LE(2 * n)));
    expect(samples.length / 8000).toBeCloseTo(seconds, 0);
    expect(Math.max(...samples)).toBeGreaterThan(3000);
  });
});
