import { readdirSync, statSync, truncateSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SentenceCache } from '../../audio/cache.js';
import { flite } from '../../audio/flite.js';
import { narrate } from '../../audio/narrate.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { folder } from '../support/files.js';
import { needs } from '../support/programs.js';
import { cuesOf, inspectMp3, tone, toneVoice } from '../support/speech.js';

const narrateWith = (markdown, voice, cache) => narrate(markdown, voice, NO_PROGRESS, undefined, cache);

describe('the MP3', () => {
  needs('ffmpeg', 'ffprobe');

  test('has the duration and chapters of its transcript, and speech where each cue is', async () => {
    const { mp3, vtt, seconds, chapters } = await narrateWith(
      '# Good morning\n\nIt cost $2. Привет.\n\n## Café ☕\n\nShut.',
      flite,
    );
    const audio = inspectMp3(mp3);
    const cues = cuesOf(vtt);

    expect(cues.map(({ text }) => text)).toEqual(['Good morning', 'It cost $2.', 'Привет.', 'Café ☕', 'Shut.']);
    for (const length of [audio.duration, audio.decoded, cues.at(-1).end]) expect(length).toBeCloseTo(seconds, 1);
    expect(chapters).toEqual([
      { title: 'Good morning', start: 0 },
      { title: 'Café ☕', start: expect.closeTo(cues[3].start) },
    ]);
    expect(audio.title).toBe('Good morning');
    expect(audio.chapters).toEqual(chapters);
    expect(vtt).toContain(`\n\nNOTE chapter ${chapters[1].start.toFixed(3)} Café ☕\n\n00:`);
    for (const { start, end } of cues) expect(audio.peak(start, end)).toBeGreaterThan(0.2);
    expect(audio.peak(cues[2].end, cues[3].start)).toBeLessThan(0.01);
  });

  test('does not drift from the transcript over hundreds of sentences and chapters', async () => {
    const wav = tone({ seconds: 0.1, rate: 22_050 });
    const markdown = Array.from({ length: 300 }, (_, n) => `# Part ${n}`).join('\n');
    const { mp3, vtt } = await narrateWith(markdown, { ...toneVoice(() => wav), sampleRate: 24_000 });
    const audio = inspectMp3(mp3);
    expect(audio.decoded).toBeCloseTo(cuesOf(vtt).at(-1).end, 1);
    expect(audio.chapters).toHaveLength(300);
  });

  test('has the same loudness and length for each sentence, whatever its level, format and padding', async () => {
    const streamed = tone();
    for (const at of [4, 40]) streamed.writeUInt32LE(0xffffffff, at);
    const wavs = [
      tone({ level: 0.02 }),
      tone({ level: 0.9, silence: 2 }),
      tone({ rate: 44_100, channels: 2, depth: '24' }),
      tone({ rate: 8000, depth: '8' }),
      tone({ rate: 48_000, depth: '32f' }),
      streamed,
    ];
    const { mp3, vtt } = await narrateWith(
      [...wavs.keys()].join('\n\n'),
      toneVoice((text) => wavs[text]),
    );
    const audio = inspectMp3(mp3);
    const cues = cuesOf(vtt);
    expect(cues.map(({ start, end }) => audio.peak(start, end))).toEqual(wavs.map(() => expect.closeTo(0.15, 1)));
    expect(cues.map(({ start, end }) => end - start)).toEqual(wavs.map(() => expect.closeTo(0.6, 0)));
  });
});

test('text that looks like a flag or markup is treated as plain text', async () => {
  const { vtt } = await narrateWith('\\-o out\n\n# a \\<b\\> --> c', flite);
  expect(cuesOf(vtt).map(({ text }) => text)).toEqual(['-o out', 'a &lt;b&gt; --&gt; c']);
  expect(vtt).toMatch(/^NOTE chapter [\d.]+ a &lt;b&gt; --&gt; c$/m);
});

test('the pause is shortest between sentences, longer between paragraphs, and longest before a heading', async () => {
  const cues = cuesOf((await narrateWith('One. Two.\n\nThree.\n\n# Four', toneVoice())).vtt);
  const [sentence, paragraph, heading] = cues.slice(1).map(({ start }, n) => start - cues[n].end);
  expect(sentence).toBeGreaterThan(0);
  expect(paragraph).toBeGreaterThan(sentence);
  expect(heading).toBeGreaterThan(paragraph);
});

test.skipIf(availableParallelism() < 2)('sentences are synthesized in parallel, and kept in order', async () => {
  const voice = toneVoice(async (text) => {
    if (text === 'Long.') await expect.poll(() => voice.said).toContain('Short.');
    return tone({ seconds: text === 'Long.' ? 3 : 1 });
  });
  const cues = cuesOf((await narrateWith('Long. Short.', voice)).vtt);
  expect(cues.map(({ start, end }) => Math.round(end - start))).toEqual([3, 1]);
});

describe('the cache', () => {
  const cacheIn = (path, mostBytes) => {
    let now = 1e12;
    return new SentenceCache(path, { real: () => (now += 1000) }, mostBytes);
  };

  test('synthesizes only the changed sentence, and gives the same audio as a fresh run', async () => {
    const cache = cacheIn(folder());
    const voice = toneVoice();
    expect(await narrateWith('One. Two. One.', toneVoice(), cache)).toMatchObject({ sentences: 3, cached: 0 });
    const again = await narrateWith('One. Three. One.', voice, cache);
    expect(voice.said).toEqual(['Three.']);
    expect(again.cached).toBe(2);
    expect(again.mp3.equals((await narrateWith('One. Three. One.', toneVoice())).mp3)).toBe(true);
  });

  test('is not used for another voice, or when an entry is damaged', async () => {
    const path = folder();
    await narrateWith('One.', toneVoice(), cacheIn(path));
    truncateSync(join(path, readdirSync(path)[0]), 100);
    expect((await narrateWith('One.', toneVoice(), cacheIn(path))).cached).toBe(0);
    expect((await narrateWith('One.', toneVoice(), cacheIn(path))).cached).toBe(1);
    expect((await narrateWith('One.', toneVoice(undefined, ['other']), cacheIn(path))).cached).toBe(0);
  });

  test('drops the least recently used entry when it is full', async () => {
    const path = folder();
    await narrateWith('One.', toneVoice(), cacheIn(path));
    const cache = cacheIn(path, 2 * statSync(join(path, readdirSync(path)[0])).size);
    const voice = toneVoice();
    for (const text of ['Two.', 'One.', 'Three.', 'One.', 'Two.']) await narrateWith(text, voice, cache);
    expect(voice.said).toEqual(['Two.', 'Three.', 'Two.']);
    expect(readdirSync(path)).toHaveLength(2);
  });

  test('does not keep the silence of a broken voice', async () => {
    const cache = cacheIn(folder());
    await expect(
      narrateWith(
        'One.',
        toneVoice(() => tone({ level: 0 })),
        cache,
      ),
    ).rejects.toThrow('made only silence');
    expect((await narrateWith('One.', toneVoice(), cache)).cached).toBe(0);
  });

  test('is skipped when it cannot be written', async () => {
    const cache = cacheIn(join(folder({ file: '' }), 'file', 'speech'));
    expect(await narrateWith('One.', toneVoice(), cache)).toMatchObject({ sentences: 1, cached: 0 });
  });
});
