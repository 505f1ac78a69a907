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
import { cuesOf, hummer, probe, tone } from '../support/speech.js';

const spoken = (markdown, voice, cache) => narrate(markdown, voice, NO_PROGRESS, undefined, cache);

describe('the MP3', () => {
  needs('ffmpeg', 'ffprobe');

  test('has the duration and chapters of its transcript, and speech where each cue is', async () => {
    const { mp3, vtt, seconds, chapters } = await spoken(
      '# Good morning\n\nIt cost $2. Привет.\n\n## Café ☕\n\nShut.',
      flite,
    );
    const [heard, cues] = [probe(mp3), cuesOf(vtt)];

    expect(cues.map(({ text }) => text)).toEqual(['Good morning', 'It cost $2.', 'Привет.', 'Café ☕', 'Shut.']);
    for (const length of [heard.duration, heard.decoded, cues.at(-1).end]) expect(length).toBeCloseTo(seconds, 1);
    expect(chapters).toEqual([
      { title: 'Good morning', start: 0 },
      { title: 'Café ☕', start: expect.closeTo(cues[3].start) },
    ]);
    expect([heard.title, heard.chapters]).toEqual(['Good morning', chapters]);
    expect(vtt).toContain(`\n\nNOTE chapter ${chapters[1].start.toFixed(3)} Café ☕\n\n00:`);
    for (const { start, end } of cues) expect(heard.peak(start, end)).toBeGreaterThan(0.2);
    expect(heard.peak(cues[2].end, cues[3].start)).toBeLessThan(0.01);
  });

  test('does not drift from the transcript over hundreds of sentences and chapters', async () => {
    const wav = tone({ seconds: 0.1, rate: 22_050 });
    const markdown = Array.from({ length: 300 }, (_, n) => `# Part ${n}`).join('\n');
    const { mp3, vtt } = await spoken(markdown, { ...hummer(() => wav), sampleRate: 24_000 });
    const heard = probe(mp3);
    expect(heard.decoded).toBeCloseTo(cuesOf(vtt).at(-1).end, 1);
    expect(heard.chapters).toHaveLength(300);
  });

  test('is as loud, and as long, whatever the level, format and padding of each sentence', async () => {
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
    const { mp3, vtt } = await spoken(
      [...wavs.keys()].join('\n\n'),
      hummer((text) => wavs[text]),
    );
    const [heard, cues] = [probe(mp3), cuesOf(vtt)];
    expect(cues.map(({ start, end }) => heard.peak(start, end))).toEqual(wavs.map(() => expect.closeTo(0.15, 1)));
    expect(cues.map(({ start, end }) => end - start)).toEqual(wavs.map(() => expect.closeTo(0.6, 0)));
  });
});

test('text that looks like a flag or like markup is only spoken and shown', async () => {
  const { vtt } = await spoken('\\-o out\n\n# a \\<b\\> --> c', flite);
  expect(cuesOf(vtt).map(({ text }) => text)).toEqual(['-o out', 'a &lt;b&gt; --&gt; c']);
  expect(vtt).toMatch(/^NOTE chapter [\d.]+ a &lt;b&gt; --&gt; c$/m);
});

test('the pause grows from a sentence to a paragraph to a heading', async () => {
  const cues = cuesOf((await spoken('One. Two.\n\nThree.\n\n# Four', hummer())).vtt);
  const [sentence, paragraph, heading] = cues.slice(1).map(({ start }, n) => start - cues[n].end);
  expect([sentence > 0, paragraph > sentence, heading > paragraph]).toEqual([true, true, true]);
});

test.skipIf(availableParallelism() < 2)('sentences are made at once, and kept in order', async () => {
  const voice = hummer(async (text) => {
    if (text === 'Long.') await expect.poll(() => voice.said).toContain('Short.');
    return tone({ seconds: text === 'Long.' ? 3 : 1 });
  });
  const cues = cuesOf((await spoken('Long. Short.', voice)).vtt);
  expect(cues.map(({ start, end }) => Math.round(end - start))).toEqual([3, 1]);
});

describe('the cache', () => {
  const cacheIn = (path, mostBytes) => {
    let now = 1e12;
    return new SentenceCache(path, { real: () => (now += 1000) }, mostBytes);
  };

  test('leaves only a changed sentence to be said, and gives the same audio as a fresh run', async () => {
    const [cache, voice] = [cacheIn(folder()), hummer()];
    expect(await spoken('One. Two. One.', hummer(), cache)).toMatchObject({ sentences: 3, cached: 0 });
    const again = await spoken('One. Three. One.', voice, cache);
    expect([voice.said, again.cached]).toEqual([['Three.'], 2]);
    expect(again.mp3.equals((await spoken('One. Three. One.', hummer())).mp3)).toBe(true);
  });

  test('gives nothing to another voice, and nothing that is damaged', async () => {
    const path = folder();
    await spoken('One.', hummer(), cacheIn(path));
    truncateSync(join(path, readdirSync(path)[0]), 100);
    expect((await spoken('One.', hummer(), cacheIn(path))).cached).toBe(0);
    expect((await spoken('One.', hummer(), cacheIn(path))).cached).toBe(1);
    expect((await spoken('One.', hummer(undefined, ['other']), cacheIn(path))).cached).toBe(0);
  });

  test('drops what was used longest ago when it is full', async () => {
    const path = folder();
    await spoken('One.', hummer(), cacheIn(path));
    const [cache, voice] = [cacheIn(path, 2 * statSync(join(path, readdirSync(path)[0])).size), hummer()];
    for (const text of ['Two.', 'One.', 'Three.', 'One.', 'Two.']) await spoken(text, voice, cache);
    expect([voice.said, readdirSync(path).length]).toEqual([['Two.', 'Three.', 'Two.'], 2]);
  });

  test('does not keep the silence of a broken voice', async () => {
    const cache = cacheIn(folder());
    await expect(
      spoken(
        'One.',
        hummer(() => tone({ level: 0 })),
        cache,
      ),
    ).rejects.toThrow('made only silence');
    expect((await spoken('One.', hummer(), cache)).cached).toBe(0);
  });

  test('is done without where it cannot be written', async () => {
    const cache = cacheIn(join(folder({ file: '' }), 'file', 'speech'));
    expect(await spoken('One.', hummer(), cache)).toMatchObject({ sentences: 1, cached: 0 });
  });
});
