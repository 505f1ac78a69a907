import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { tryVoice } from '../../app/operations/doctor-voice.js';
import { systemServiceFor } from '../../app/operations/system-service.js';
import { SentenceCache } from '../../audio/cache.js';
import { narrateWithFallback } from '../../audio/fallback.js';
import { narrate } from '../../audio/narrate.js';
import { install } from '../../audio/piper/install.js';
import { voiceFolder } from '../../audio/piper/installed.js';
import { piperVoice } from '../../audio/piper/voice.js';
import { parseConfig } from '../../core/config/load.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { systemClock } from '../../core/time/clock.js';
import { workspaceAt } from '../../core/workspace.js';
import { voiceNews } from '../../reports/sections/voice.js';
import { eventsAfter } from '../../store/events.js';
import { folder, write } from '../support/files.js';
import { scriptedPackages } from '../support/piper.js';
import { needs } from '../support/programs.js';
import { open, runNight } from '../support/session.js';
import { tone } from '../support/speech.js';

const AUTO = { engine: 'auto' };
const { signal } = new AbortController();
const speak = (text, cache, config = AUTO) => narrateWithFallback(text, config, folder(), NO_PROGRESS, signal, cache);
const script = (code) => write(voiceFolder(), { 'model/a.onnx': code });

/** A quick voice to fall back to, in the place of RHVoice. */
function addSystemVoice() {
  const bin = folder({ 'tone.wav': tone(), 'RHVoice-test': '#!/bin/sh\ncp "$(dirname "$0")/tone.wav" "$4"' });
  vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
}

afterEach(() => vi.unstubAllEnvs());

describe('an installed voice', () => {
  needs('bzip2');
  beforeEach(async () => {
    vi.stubEnv('XDG_DATA_HOME', folder());
    addSystemVoice();
    await install((await scriptedPackages()).packages, voiceFolder(), NO_PROGRESS, signal);
  });

  test('auto prefers the neural voice, whatever else its engine prints, and a named engine is left alone', async () => {
    script('process.stdout.write("Loading.\\nno line end")');
    expect(await speak('One.')).toMatchObject({ voice: 'piper', fallback: null });
    expect(await speak('One.', undefined, { engine: 'flite' })).toMatchObject({ voice: 'flite', fallback: null });
  });

  test.each([
    ['crashes', () => script('process.kill(process.pid, "SIGKILL")'), 'was killed by SIGKILL'],
    ['exits as if it were done', () => script('process.exit(0)'), 'left out a sentence'],
    ['is silent', () => script('level = 0'), 'came out silent'],
    ['has lost a file', () => rmSync(join(voiceFolder(), 'model/tokens.txt')), 'model/tokens.txt is missing'],
    [
      'is another version',
      () => write(voiceFolder(), { 'sherpa-onnx-node/package.json': '{"version":"2.0.3"}' }),
      'is version 2.0.3',
    ],
  ])('the narration falls back and says why, if the engine %s', async (_, breakIt, why) => {
    breakIt();
    expect(await speak('One.')).toMatchObject({ voice: 'RHVoice-test', fallback: expect.stringContaining(why) });
  });

  test('an engine that hangs is ended, with the fault that leads to a fallback', async () => {
    script('for (;;);');
    await expect(narrate('One.', piperVoice(voiceFolder(), 300), NO_PROGRESS)).rejects.toMatchObject({
      code: 'unavailable',
      message: expect.stringContaining('said nothing'),
    });
  });

  test('two voices are never mixed, in a narration or through the cache', async () => {
    const cache = new SentenceCache(folder(), systemClock());
    const neural = await speak('One. Two.');
    await speak('One.', cache);
    script('if (text === "Two.") process.exit(1)');
    const fallenBack = await speak('One. Two.', cache);
    script('// repaired');
    expect((await speak('One. Two.', cache)).mp3.equals(neural.mp3)).toBe(true);
    rmSync(voiceFolder(), { recursive: true });
    expect(fallenBack.mp3.equals((await speak('One. Two.')).mp3)).toBe(true);
  });

  test('a fallback is in the report’s record, in the news and in doctor', async () => {
    script('process.exit(9)');
    const session = open(folder(), { voice: AUTO });
    expect((await runNight(session)).problems).toEqual([]);
    const events = eventsAfter(session.store, 0);
    expect(events.find(({ type }) => type === 'report.voiced')).toMatchObject({
      voice: 'RHVoice-test',
      fallback: 'The voice (piper) exited with status 9.',
    });
    expect(voiceNews({ events })).toMatchObject([{ text: expect.stringContaining('The neural voice broke') }]);
    expect(await tryVoice(AUTO, folder(), NO_PROGRESS, signal)).toMatchObject({
      result: 'fail',
      detail: expect.stringContaining('status 9'),
    });
  });
});

test('steward.yaml cannot say where a voice comes from', () => {
  for (const key of ['url', 'registry', 'sha256', 'folder'])
    expect(() => parseConfig(`voice: { ${key}: x }`)).toThrow(key);
});

test.each(['linux', 'darwin'])('the service on %s looks in the same data folder', (platform) => {
  vi.stubEnv('XDG_DATA_HOME', folder());
  expect(systemServiceFor(workspaceAt(folder()), platform).text).toContain(process.env.XDG_DATA_HOME);
});
