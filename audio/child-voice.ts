import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { nodePath } from '../core/process/node-path.js';
import { runProcess } from '../core/process/run.js';
import { sayEnding, succeeded } from '../core/records/receipt.js';
import { clip, oneLine } from '../core/text/text.js';
import { DAY, sayDuration } from '../core/time/duration.js';
import { voiceFault } from './voice.js';

/** "RIFF" in base64. An engine may print lines of its own among the WAV files. */
const WAV_START = 'UklGR';

/** A Node program that reads sentences as JSON, and prints one line for each: a base64 WAV file and a dot. */
export interface SpeechProgram {
  name: string;
  nodeArguments: string[];
  /** After this long without a sentence, the program is taken to hang. */
  sentenceTimeoutMs: number;
}

/** Speaks in a child process, so that an engine that blocks, hangs or crashes cannot take Steward with it. */
export async function* speakInChild(
  { name, nodeArguments, sentenceTimeoutMs }: SpeechProgram,
  texts: readonly string[],
  signal: AbortSignal,
): AsyncIterable<Uint8Array> {
  const stdout = new PassThrough();
  const hang = new AbortController();
  const timer = setTimeout(() => hang.abort(), sentenceTimeoutMs);
  const finished = runProcess({
    argv: [nodePath(), ...nodeArguments],
    cwd: '/',
    env: {},
    input: JSON.stringify(texts),
    timeoutMs: DAY,
    echo: { stdout },
    signal: AbortSignal.any([signal, hang.signal]),
  }).finally(() => {
    clearTimeout(timer);
    stdout.end();
  });

  for await (const line of createInterface({ input: stdout })) {
    // A line without the final dot is incomplete: the process died while writing it.
    if (!line.startsWith(WAV_START) || !line.endsWith('.')) continue;
    timer.refresh();
    yield Buffer.from(line.slice(0, -1), 'base64');
  }
  const { ending, stderr } = await finished;
  if (succeeded(ending)) return;
  if (hang.signal.aborted) throw voiceFault(name, `said nothing for ${sayDuration(sentenceTimeoutMs)}, and was ended`);
  throw voiceFault(name, `${sayEnding(ending)}${crashCauseIn(stderr)}`);
}

/** A colon and the line that best says why a Node program died. Empty if it printed nothing. */
export function crashCauseIn(stderr: string): string {
  const cause = /^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr.trim().split('\n').at(-1);
  return cause ? `: ${clip(oneLine(cause), 200)}` : '';
}
