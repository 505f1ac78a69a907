import { mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { WAV_PLACE } from '../core/config/voice.js';
import { LIMITS, sayBytes } from '../core/limits.js';
import { runProcess } from '../core/process/run.js';
import { sayEnding, succeeded } from '../core/records/receipt.js';
import { clip, oneLine } from '../core/text/text.js';
import { MINUTE } from '../core/time/duration.js';
import { type Voice, voiceFault } from './voice.js';

/** Any program that reads text on standard input and writes a WAV file. It is run in `cwd`, once for each text. */
export function commandVoice(run: readonly string[], cwd: string): Voice {
  const name = basename(run[0] ?? '');

  async function say(text: string, wav: string, signal: AbortSignal): Promise<Uint8Array> {
    const { ending, stderr } = await runProcess({
      argv: run.map((word) => word.split(WAV_PLACE).join(wav)),
      cwd,
      env: process.env,
      input: `${text}\n`,
      timeoutMs: 5 * MINUTE,
      signal,
    });
    const said = clip(oneLine(stderr.trim().split('\n').at(-1) ?? ''), 200);
    const fault = (what: string): Error => voiceFault(name, said ? `${what}: ${said}` : what);
    if (!succeeded(ending)) throw fault(sayEnding(ending));
    const written = await stat(wav).catch(() => null);
    if (!written?.isFile()) throw fault(`wrote no file at ${WAV_PLACE}`);
    if (written.size > LIMITS.speechBytes) throw fault(`wrote over ${sayBytes(LIMITS.speechBytes)} for one sentence`);
    return readFile(wav);
  }

  return {
    name,
    identity: ['command', ...run],
    sampleRate: 24_000,
    async *speak(texts, signal) {
      for (const text of texts) {
        const folder = await mkdtemp(join(tmpdir(), 'steward-voice-'));
        yield await say(text, join(folder, 'speech.wav'), signal).finally(() =>
          rm(folder, { recursive: true, force: true }),
        );
      }
    },
  };
}
