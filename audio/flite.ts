import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { builtFile } from '../core/built.js';
import { runProcess } from '../core/process/run.js';
import { sayEnding, succeeded } from '../core/records/receipt.js';
import { DAY, MINUTE, SECOND } from '../core/time/duration.js';
import { type Voice, voiceFault } from './voice.js';

// By way of dist, so that the path also holds when this file is run from src.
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
      // Without its closing mark, a line was cut short by the death of the process.
      if (line.endsWith('.')) yield Buffer.from(line.slice(0, -1), 'base64');
    }
    const { ending, stderr } = await finished;
    if (succeeded(ending)) return;
    const said = /^\w*Error\b.*/m.exec(stderr)?.[0];
    throw voiceFault('flite', `${sayEnding(ending)}${said ? `: ${said}` : ''}`);
  },
};
