import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import tar from 'tar-stream';
import { beforeEach } from 'vitest';
import { enginePackages, modelPackage } from '../../audio/piper/packages.js';
import { serveOnLoopback } from './network.js';

const ENGINE_TARBALLS = enginePackages('http://127.0.0.1').map(({ url }) =>
  fileURLToPath(new URL(`../../.voice-engine/${basename(url)}`, import.meta.url)),
);
const ESPEAK_DATA = readdirSync('/usr/lib')
  .map((name) => join('/usr/lib', name, 'espeak-ng-data'))
  .find(existsSync);

/** Like `needs`, for the real engine. */
export function needsRealEngine() {
  beforeEach(({ skip }) => {
    const problem =
      (!ESPEAK_DATA && 'espeak-ng-data is not installed') ||
      (!ENGINE_TARBALLS.every(existsSync) && 'sherpa-onnx-node is missing: run tests/support/fetch-voice-engine');
    if (problem && process.env.CI === 'true') throw new Error(problem);
    if (problem) skip(problem);
  });
}

export const sumOf = (bytes) => createHash('sha256').update(bytes).digest('hex');
export const bzip2 = (bytes) => execFileSync('bzip2', ['-1'], { input: bytes, maxBuffer: 1e8 });

/** An entry is a file's content, or a tar header. */
export function tarOf(entries) {
  const pack = tar.pack();
  for (const [name, entry] of Object.entries(entries)) {
    if (entry.type) pack.entry({ name, ...entry });
    else pack.entry({ name }, entry);
  }
  pack.finalize();
  return buffer(pack);
}

/** Serves files by their last name. A function is asked for the response. */
export async function serveFiles(files) {
  const requests = [];
  const { url } = await serveOnLoopback((request) => {
    requests.push(new URL(request.url).pathname);
    const file = files[basename(request.url)];
    return typeof file === 'function' ? file() : new Response(file, { status: file ? 200 : 404 });
  });
  return { url, requests };
}

export const realEngine = () => Object.fromEntries(ENGINE_TARBALLS.map((path) => [basename(path), readFileSync(path)]));

const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >> 7)]);

/** A protobuf message, from pairs of a field's number and its value. */
function message(...fields) {
  const parts = fields.map(([number, value]) => {
    if (typeof value === 'number') return Buffer.from([...varint(number << 3), ...varint(value)]);
    const bytes = Buffer.from(value);
    return Buffer.concat([Buffer.from([...varint((number << 3) | 2), ...varint(bytes.length)]), bytes]);
  });
  return Buffer.concat(parts);
}

/** An ONNX model with a Piper voice's inputs, which plays 256 samples of a tone for each token. */
function testModel() {
  const FLOAT = 1;
  const INT64 = 7;
  const dimension = (size) => [1, message([typeof size === 'number' ? 1 : 2, size])];
  const value = (name, type, shape) =>
    message([1, name], [2, message([1, message([1, type], [2, message(...shape.map(dimension))])])]);
  const constant = (name, type, data) => message([1, data.length], [2, type], [8, name], [9, data.buffer]);
  const node = (operator, inputs, output, ...rest) =>
    message(...inputs.map((input) => [1, input]), [2, output], [4, operator], ...rest);
  const ramp = Float32Array.from({ length: 256 }, (_, n) => n / 200);
  const graph = message(
    [1, node('Cast', ['input'], 'ids', [5, message([1, 'to'], [3, FLOAT], [20, 2])])],
    [1, node('Reshape', ['ids', 'columnShape'], 'column')],
    [1, node('Mul', ['column', 'ramp'], 'phases')],
    [1, node('Sin', ['phases'], 'waves')],
    [1, node('Reshape', ['waves', 'outputShape'], 'output')],
    [2, 'tones'],
    [5, constant('columnShape', INT64, BigInt64Array.of(-1n, 1n))],
    [5, constant('ramp', FLOAT, ramp)],
    [5, constant('outputShape', INT64, BigInt64Array.of(1n, 1n, -1n))],
    [11, value('input', INT64, [1, 'N'])],
    [11, value('input_lengths', INT64, [1])],
    [11, value('scales', FLOAT, [3])],
    [12, value('output', FLOAT, [1, 1, 'T'])],
  );
  // With `has_espeak`, text goes through espeak-ng as it does for a real voice.
  const metadata = {
    sample_rate: '22050',
    n_speakers: '1',
    language: 'English',
    comment: 'piper',
    voice: 'en-us',
    has_espeak: '1',
  };
  const properties = Object.entries(metadata).map(([key, text]) => [14, message([1, key], [2, text])]);
  return message([1, 8], [7, graph], [8, message([2, 13])], ...properties);
}

/** A voice's archive, with the test model and the English part of Debian's espeak-ng-data. */
export async function testVoice() {
  const symbols = [...'_^$ .,;:?!abcdefghijklmnopqrstuvwxyzæðŋɐɑɒɔəɚɛɜɡɪɹɾʃʊʌʒʔθᵻˈˌː'];
  const espeak = ['phontab', 'phonindex', 'phondata', 'intonations', 'en_dict', 'lang/gmw/en', 'lang/gmw/en-US'].map(
    (name) => [`voice/espeak-ng-data/${name}`, readFileSync(join(ESPEAK_DATA, name))],
  );
  const tokens = symbols.map((symbol, id) => `${symbol} ${id}\n`).join('');
  return bzip2(
    await tarOf({ 'voice/test.onnx': testModel(), 'voice/tokens.txt': tokens, ...Object.fromEntries(espeak) }),
  );
}

/** A scripted engine, which runs the JavaScript in its model file before each sentence. */
const SCRIPTED_ENGINE = `exports.OfflineTts = class {
  constructor({ model }) { this.script = require('node:fs').readFileSync(model.vits.model, 'utf8'); }
  generate({ text }) {
    let level = 0.3;
    eval(this.script);
    return { sampleRate: 22050, samples: Float32Array.from({ length: 4000 }, (_, n) => level * Math.sin(n / 8)) };
  }
};`;

export const VOICE_FILES = { 'v/a.onnx': '// speaks', 'v/tokens.txt': '_ 0', 'v/espeak-ng-data/phontab': 'x' };

/** The scripted engine and a voice, served on loopback. A test may change `files` to make the server misbehave. */
export async function scriptedPackages(voiceFiles = VOICE_FILES) {
  const manifest = JSON.stringify({ version: '1.13.8', scripts: { install: 'touch "$HOME/installed"' } });
  const archives = [
    gzipSync(await tarOf({ 'package/package.json': manifest, 'package/index.js': SCRIPTED_ENGINE })),
    gzipSync(await tarOf({ 'package/package.json': manifest, 'package/sherpa-onnx.node': 'x' })),
    bzip2(await tarOf(voiceFiles)),
  ];
  const files = {};
  const { url, requests } = await serveFiles(files);
  const packages = [...enginePackages(url), modelPackage(`${url}/voice.tar.bz2`)].map((pinned, index) => {
    files[basename(pinned.url)] = archives[index];
    return { ...pinned, sha256: sumOf(archives[index]), bytes: archives[index].length };
  });
  return { packages, files, requests };
}
