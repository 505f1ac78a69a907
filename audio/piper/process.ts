/**
 * The program that `voice.ts` runs. On a bad model the engine aborts or exits without throwing, so it is never loaded
 * into Steward's own process.
 */
import { createRequire } from 'node:module';
import { json } from 'node:stream/consumers';
import anyAscii from 'any-ascii';
import wavefile from 'wavefile';
import { z } from 'zod';
import { normalizeLoudness } from '../loudness.js';

interface Engine {
  OfflineTts: new (config: object) => { generate(request: object): unknown };
}

const Sound = z.object({ samples: z.instanceof(Float32Array), sampleRate: z.number().positive() });

const [engineFolder = '', model, tokens, dataDir] = process.argv.slice(2);
const engine: Engine = createRequire(import.meta.url)(engineFolder);
// One thread, because several of these processes run at once.
const speaker = new engine.OfflineTts({ model: { vits: { model, tokens, dataDir }, numThreads: 1, provider: 'cpu' } });

for (const sentence of z.array(z.string()).parse(await json(process.stdin))) {
  // An English voice would name each letter of another alphabet, so those are transliterated.
  const sound = Sound.parse(speaker.generate({ text: anyAscii(sentence), sid: 0, speed: 1 }));
  const isAudible = sound.samples.every(Number.isFinite) && normalizeLoudness(sound).samples.length > 0;
  if (!isAudible) throw new Error('a sentence came out silent');
  const wav = new wavefile.WaveFile();
  wav.fromScratch(1, sound.sampleRate, '32f', sound.samples);
  await new Promise((resolve) =>
    process.stdout.write(`\n${Buffer.from(wav.toBuffer()).toString('base64')}.\n`, resolve),
  );
}
