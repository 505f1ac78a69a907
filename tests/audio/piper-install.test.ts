import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import tar from 'tar-stream';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { install, isInstalled } from '../../audio/piper/install.js';
import { voiceFolder } from '../../audio/piper/installed.js';
import { enginePackages } from '../../audio/piper/packages.js';
import { unpack } from '../../audio/piper/unpack.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { cli } from '../support/cli.js';
import { folder, read, write } from '../support/files.js';
import {
  bzip2,
  needsRealEngine,
  realEngine,
  scriptedPackages,
  serveFiles,
  sumOf,
  testVoice,
  VOICE_FILES,
} from '../support/piper.js';
import { needs, pathWith } from '../support/programs.js';

const { signal } = new AbortController();
const installIn = (home, packages) => install(packages, join(home, 'steward/voice'), NO_PROGRESS, signal);
const filesIn = (home) =>
  readdirSync(home, { recursive: true })
    .sort()
    .map((name) => `${name} ${statSync(join(home, name)).ino}`);

needs('bzip2');
afterEach(() => vi.unstubAllEnvs());

describe('an install changes nothing', () => {
  const cutOff = (archive) => () =>
    new Response(archive.subarray(0, 50), { headers: { 'content-length': archive.length, connection: 'close' } });

  test.each([
    ['loses its connection', cutOff, 'cut off'],
    ['ends early', (archive) => archive.subarray(0, 50), 'cut off after 50 bytes'],
    ['has the wrong sum', (archive) => Buffer.alloc(archive.length), 'its SHA-256 sum is'],
    ['is too large', (archive) => Buffer.concat([archive, archive]), 'it is larger than'],
    ['is not found', () => undefined, 'the server answered 404'],
  ])('if a download %s', async (_, damage, message) => {
    const home = folder();
    const { packages, files } = await scriptedPackages();
    files['voice.tar.bz2'] = damage(files['voice.tar.bz2']);
    await expect(installIn(home, packages)).rejects.toThrow(message);
    expect(filesIn(home)).toEqual([]);
  });

  test.each([
    ['a path that climbs out', () => ({ 'v/../../../../../../out': 'x' }), 'leaves its folder'],
    ['an absolute path', (home) => ({ [`${home}/out`]: 'x' }), 'leaves its folder'],
    [
      'a link to outside',
      (home) => ({ 'v/l': { type: 'symlink', linkname: home }, 'v/l/out': 'x' }),
      'leaves its folder',
    ],
    ['a link that climbs out', () => ({ 'v/l': { type: 'symlink', linkname: '../..' } }), 'leaves its folder'],
    ['a hard link to outside', () => ({ 'v/l': { type: 'link', linkname: 'v/../../x' } }), 'leaves its folder'],
    ['a named pipe', () => ({ 'v/pipe': { type: 'fifo' } }), 'is not a file or folder'],
    ['a voice that cannot speak', () => ({ 'v/a.onnx': 'process.exit(255)' }), 'exited with status 255'],
  ])('if the archive holds %s', async (_, entries, message) => {
    const home = folder();
    const { packages } = await scriptedPackages({ ...VOICE_FILES, ...entries(home) });
    await expect(installIn(home, packages)).rejects.toThrow(message);
    expect(filesIn(home)).toEqual([]);
  });

  test('of a working voice, if its replacement fails', async () => {
    const home = folder();
    await installIn(home, (await scriptedPackages()).packages);
    const before = filesIn(home);
    const { packages } = await scriptedPackages({ ...VOICE_FILES, 'v/a.onnx': 'level = 0' });
    await expect(installIn(home, packages)).rejects.toThrow('came out silent');
    expect(filesIn(home)).toEqual(before);
  });

  test('and downloads nothing, without bzip2', async () => {
    const { packages, requests } = await scriptedPackages();
    vi.stubEnv('PATH', pathWith());
    await expect(installIn(folder(), packages)).rejects.toThrow('needs the program bzip2');
    expect(requests).toEqual([]);
  });
});

test('an archive that would unpack to too much is refused at its header', async () => {
  const pack = tar.pack();
  pack.entry({ name: 'v/huge', size: 2e9 });
  const root = folder({ 'a.tar.bz2': bzip2(pack.read()) });
  await expect(unpack(join(root, 'a.tar.bz2'), 'bzip2', join(root, 'out'), signal)).rejects.toThrow('unpacks to over');
});

test('an archive that is not bzip2 is refused', async () => {
  const root = folder({ 'a.tar.bz2': 'words' });
  await expect(unpack(join(root, 'a.tar.bz2'), 'bzip2', join(root, 'out'), signal)).rejects.toThrow('not a bzip2 file');
});

test('a link inside the archive becomes a copy', async () => {
  const home = folder();
  const { packages } = await scriptedPackages({ ...VOICE_FILES, 'v/l': { type: 'symlink', linkname: 'tokens.txt' } });
  await installIn(home, packages);
  rmSync(join(home, 'steward/voice/model/tokens.txt'));
  expect(read(home, 'steward/voice/model/l')).toBe('_ 0');
});

test('two installs at once leave one working voice, and run no install script', async () => {
  const home = folder();
  const { packages } = await scriptedPackages();
  await Promise.all([installIn(home, packages), installIn(home, packages)]);
  expect(readdirSync(join(home, 'steward'))).toEqual(['voice']);
  expect(await isInstalled(packages, join(home, 'steward/voice'), signal)).toBe(true);
  expect(existsSync(join(process.env.HOME, 'installed'))).toBe(false);
});

test('a platform with no engine is refused', () => {
  expect(() => enginePackages('http://127.0.0.1', 'linux-riscv64')).toThrow('no engine for linux-riscv64');
});

test('a relative data folder, which would be in the workspace, is ignored', () => {
  vi.stubEnv('XDG_DATA_HOME', 'data');
  expect(voiceFolder()).toBe(join(process.env.HOME, '.local/share/steward/voice'));
});

test('the engine comes from the author’s registry, and never from a repository’s', async () => {
  const { url, requests } = await serveFiles({});
  const HOME = folder({ '.npmrc': `registry=${url}/mine/` });
  const root = folder({ 'package.json': '{}', '.npmrc': `registry=${url}/theirs/` });
  const { packages } = await cli(root, { HOME }).json('voice', 'install', '--dry-run', '--url', `${url}/v.tar.bz2`);
  expect(packages[0].url).toBe(`${url}/mine/sherpa-onnx-node/-/sherpa-onnx-node-1.13.8.tgz`);
  expect(requests).toEqual([]);
});

test('Ctrl-C during a download changes nothing, and the licences were shown before it', async () => {
  const HOME = folder();
  const neverEnds = () => new Response(new ReadableStream({ start: (stream) => stream.enqueue(new Uint8Array(9)) }));
  const { url, requests } = await serveFiles({ 'sherpa-onnx-node-1.13.8.tgz': neverEnds });
  const { child, ended } = cli(folder(), { HOME }).start('voice', 'install', '--registry', url, '--url', `${url}/v`);
  await expect.poll(() => requests).toHaveLength(1);
  child.kill('SIGINT');
  const { exit, stderr } = await ended;
  expect(exit).toBe(4);
  expect(stderr).toMatch(/64\.1 MB.*espeak-ng.*GPL.*was interrupted/s);
  expect(filesIn(HOME)).toEqual([]);
});

describe('the real engine', () => {
  needsRealEngine();

  test('is installed once, speaks with the test model, falls back when that is damaged, and is repaired', async () => {
    const HOME = folder();
    const voice = await testVoice();
    const { url, requests } = await serveFiles({ ...realEngine(), 'test.tar.bz2': voice });
    const steward = cli(folder({ 'a.md': 'Two changes passed their checks.' }), { HOME });
    const sources = ['--registry', url, '--url', `${url}/test.tar.bz2`, '--sha256', sumOf(voice)];
    const narrate = () => steward.json('narrate', 'a.md', '-o', 'a.mp3');

    expect(await steward.json('voice', 'install', ...sources)).toMatchObject({ changed: true });
    const installed = filesIn(HOME);
    expect(await steward.json('voice', 'install', ...sources)).toMatchObject({ installed: true, changed: false });
    expect(filesIn(HOME)).toEqual(installed);
    expect(requests).toHaveLength(3);

    const narration = await narrate();
    expect(narration).toMatchObject({ voice: 'piper', fallback: null });
    expect(narration.seconds).toBeGreaterThan(0.6);

    write(HOME, { '.local/share/steward/voice/model/test.onnx': 'damaged' });
    rmSync(join(HOME, '.cache'), { recursive: true });
    expect(await narrate()).toMatchObject({ voice: 'flite', fallback: expect.stringContaining('piper') });
    expect((await steward.json('voice', 'list'))[0]).toMatchObject({ name: 'piper', state: 'broken', used: false });

    await steward.json('voice', 'install', ...sources);
    expect((await steward.json('voice', 'list'))[0]).toMatchObject({ state: 'works', used: true });
  });
});
