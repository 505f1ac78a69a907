import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { builtFile } from '../core/built.js';
import { runProcess } from '../core/process/run.js';
import { sayEnding, succeeded } from '../core/records/receipt.js';
import { DAY, MINUTE, SECOND } from '../core/time/duration.js';
import { type Voice, voiceFault } from './voice.js';

// The path points into dist, so it is also correct when this file runs from source.
const PROGRAM = builtFile('audio/flite-process.js');

/** Flite's `rms` voice, compiled to WebAssembly. It needs nothing installed, and no network. */
export const flite: Voice = {
  name: 'flite',
  identity: ['flite', 'rms'],
  sampleRate: 16_000,
  async *speak(texts, signal) {
    const stdout = new PassThrough();
    const finished = runProcess({
      argv: [process.execPath, '--expose-gc', PROGRAM],
      cwd: '/',
      env: {},
      input: JSON.stringify(texts),
      timeoutMs: Math.min(MINUTE + texts.length * 20 * SECOND, DAY),
      echo: { stdout },
      signal,
    }).finally(() => stdout.end());

    for await (const line of createInterface({ input: stdout })) {
      // A line without the final dot is incomplete: the process died while writing it.
      if (line.endsWith('.')) yield Buffer.from(line.slice(0, -1), 'base64');
    }
    const { ending, stderr } = await finished;
    if (succeeded(ending)) return;
    const errorLine = /^\w*Error\b.*/m.exec(stderr)?.[0];
    throw voiceFault('flite', `${sayEnding(ending)}${errorLine ? `: ${errorLine}` : ''}`);
  },
};
