import { afterEach, describe, expect, test, vi } from 'vitest';
import { SentenceCache } from '../../audio/cache.js';
import { voiceFor } from '../../audio/engines.js';
import { narrate } from '../../audio/narrate.js';
import { parseConfig } from '../../core/config/load.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { systemClock } from '../../core/time/clock.js';
import { folder, read, write } from '../support/files.js';
import { needs, pathWith, sleeper } from '../support/programs.js';
import { fakeService } from '../support/servers.js';
import { tone } from '../support/speech.js';

const parseVoice = (voice) => parseConfig(`voice: ${voice}`).voice;
const narrateWith = async (markdown, voice, root = folder(), signal = undefined) =>
  narrate(markdown, await voiceFor(parseVoice(JSON.stringify(voice)), root), NO_PROGRESS, signal);
const shell = (script) => ({ engine: 'command', run: ['sh', '-c', script, '{wav}'] });

afterEach(() => vi.unstubAllEnvs());

describe('the configuration', () => {
  test.each([
    ['', { engine: 'auto' }],
    ['Off', { engine: 'off' }],
    [
      '{ engine: command, run: [talk, -s, 150, "-o={wav}"] }',
      { engine: 'command', run: ['talk', '-s', '150', '-o={wav}'] },
    ],
  ])('reads %j', (written, voice) => {
    expect(parseVoice(written)).toEqual(voice);
  });

  test.each([
    ['{ engine: piper }', 'voice.engine must be auto, flite, command, openai or off'],
    ['{ engine: command }', 'voice.run is missing'],
    ['{ engine: command, run: [piper] }', 'voice.run must hold "{wav}"'],
    ['{ run: [piper, "{wav}"] }', 'voice.run is only for the engine command'],
    ['{ engine: openai, baseUrl: "http://127.0.0.1", voice: v }', 'voice.model is missing'],
    ['{ engine: openai, baseUrl: "http://me:pw@127.0.0.1", model: m, voice: v }', 'must hold no password'],
    ['{ engin: flite }', 'The nearest known key is "engine"'],
  ])('refuses %s', (written, message) => {
    expect(() => parseVoice(written)).toThrow(message);
  });
});

describe('the auto engine', () => {
  test.each([
    ['flite', 'is not installed', null],
    ['flite', 'lacks its voice', 'exit 1'],
    ['RHVoice-test', 'speaks', 'cp tone.wav "$4"'],
  ])('picks %s when RHVoice %s', async (name, _, script) => {
    const root = folder({ 'tone.wav': tone(), ...(script && { 'RHVoice-test': `#!/bin/sh\n${script}` }) });
    vi.stubEnv('PATH', `${root}:${pathWith('cp')}`);
    expect((await voiceFor({ engine: 'auto' }, root)).name).toBe(name);
  });
});

describe('a command voice', () => {
  test.each([
    ['voice.onnx', ['sh', 'speak.sh', '{wav}', 'voice.onnx']],
    ['voice.onnx', ['sh', 'speak.sh', '{wav}', '--model=voice.onnx']],
    ['voice.onnx', ['sh', '-c', 'sh speak.sh "$0" -m voice.onnx 2>> log', '{wav}']],
    ['voice.onnx.json', ['sh', 'speak.sh', '{wav}', 'voice.onnx']],
    ['model/weights', ['sh', 'speak.sh', '{wav}', 'model']],
  ])('reuses its sentences until %s is replaced, when it is run as %j', async (path, run) => {
    const root = folder({ 'tone.wav': tone(), 'speak.sh': 'cp tone.wav "$1"', [path]: 'old' });
    const cache = new SentenceCache(folder(), systemClock());
    const reused = async () =>
      (await narrate('Hello.', await voiceFor({ engine: 'command', run }, root), NO_PROGRESS, undefined, cache)).cached;
    await reused();
    expect(await reused()).toBe(1);
    write(root, { [path]: 'new' });
    expect(await reused()).toBe(0);
  });

  test('is run in the workspace, with the spoken form on its standard input', async () => {
    const root = folder({ 'tone.wav': tone() });
    await narrateWith('See card-3.', shell('cat > heard; cp tone.wav "$0"'), root);
    expect(read(root, 'heard')).toBe('See card 3.\n');
  });

  test.each([
    ['echo no model >&2; exit 3', /The voice \(sh\) .*3: no model\./],
    ['true', 'wrote no file at {wav}'],
    ['echo words > "$0"', 'other than an uncompressed WAV file'],
  ])('that does `%s` is named in the error', async (script, message) => {
    await expect(narrateWith('One. Two.', shell(script))).rejects.toThrow(message);
  });

  test('is ended by an interruption', async () => {
    const { run, sleeping } = sleeper();
    const interruption = new AbortController();
    const narration = narrateWith('One. Two. Three.', shell(run), folder(), interruption.signal);
    await expect.poll(sleeping).not.toEqual([]);
    interruption.abort();
    await expect(narration).rejects.toMatchObject({ code: 'interrupted' });
    await expect.poll(sleeping).toEqual([]);
  });

  describe('that is a real engine', () => {
    needs('flite');

    test('speaks', async () => {
      const { seconds } = await narrateWith('Two changes passed.', {
        engine: 'command',
        run: ['flite', '-o', '{wav}'],
      });
      expect(seconds).toBeGreaterThan(0.8);
    });
  });
});

describe('a speech server', () => {
  const voiceAt = ({ url }, keyEnv) => ({
    engine: 'openai',
    baseUrl: `${url}/v1`,
    model: 'kokoro',
    voice: 'bella',
    keyEnv,
  });

  test('is asked for a WAV with the configured key, and is asked again after a temporary error', async () => {
    vi.stubEnv('SPEECH_KEY', 'dummy-key');
    const server = await fakeService([503, '', { 'retry-after-ms': '1' }], [200, tone({ seconds: 2, rate: 24_000 })]);
    expect((await narrateWith('See card-3.', voiceAt(server, 'SPEECH_KEY'))).seconds).toBeCloseTo(2, 0);
    expect(server.requests[1]).toMatchObject({
      url: '/v1/audio/speech',
      headers: { authorization: 'Bearer dummy-key' },
      body: { model: 'kokoro', voice: 'bella', input: 'See card 3.', response_format: 'wav' },
    });
  });

  test('receives no value from the SDK’s environment variables', async () => {
    for (const name of ['API_KEY', 'ORG_ID', 'PROJECT_ID']) vi.stubEnv(`OPENAI_${name}`, 'dummy-other');
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-key: dummy-other');
    const server = await fakeService([200, tone()]);
    await narrateWith('One.', voiceAt(server));
    expect(JSON.stringify(server.requests)).not.toMatch(/dummy-other|authorization/);
  });

  test('is not called without its key', async () => {
    const server = await fakeService();
    await expect(narrateWith('One.', voiceAt(server, 'SPEECH_KEY'))).rejects.toThrow('needs a key in SPEECH_KEY');
    expect(server.requests).toEqual([]);
  });

  test('cannot leak the key into an error by quoting it', async () => {
    vi.stubEnv('SPEECH_KEY', 'dummy-key');
    const server = await fakeService([401, JSON.stringify({ error: { message: 'dummy-key is wrong' } })]);
    await expect(narrateWith('One.', voiceAt(server, 'SPEECH_KEY'))).rejects.toThrow('answered 401 [key] is wrong.');
  });

  test('cannot redirect the request to another address', async () => {
    const elsewhere = await fakeService([200, tone()]);
    const server = await fakeService([307, '', { location: elsewhere.url }]);
    await expect(narrateWith('One.', voiceAt(server))).rejects.toThrow('answered 307');
    expect(elsewhere.requests).toEqual([]);
  });
});
