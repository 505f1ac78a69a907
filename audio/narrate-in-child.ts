import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { builtFile } from '../core/built.js';
import type { VoiceConfig } from '../core/config/voice.js';
import { ownEnvironment } from '../core/environment.js';
import { type ErrorCode, StewardError } from '../core/errors.js';
import { nodePath } from '../core/process/node-path.js';
import { runProcess } from '../core/process/run.js';
import type { Progress } from '../core/progress.js';
import { sayEnding } from '../core/records/receipt.js';
import { DAY, SECOND } from '../core/time/duration.js';
import { crashCauseIn } from './child-voice.js';
import type { Narration } from './narrate.js';

export interface NarrationRequest {
  markdown: string;
  voice: VoiceConfig;
  root: string;
  cacheFolder: string;
  /** The workspace's variables. They are not the child's own, because Node would obey a `NODE_OPTIONS` among them. */
  variables: NodeJS.ProcessEnv;
}

export type NarrationMessage =
  | { type: 'doing' | 'done'; text: string }
  | { type: 'audio'; base64: string }
  | { type: 'finished'; narration: Omit<Narration, 'mp3'> }
  | { type: 'failed'; code: ErrorCode; message: string };

/** Narrates in a child process, because a long-running one would never get back the memory that sound takes. */
export async function narrateInChild(
  request: NarrationRequest,
  progress: Progress,
  signal: AbortSignal,
): Promise<Narration> {
  const stdout = new PassThrough();
  const running = runProcess({
    argv: [nodePath(), builtFile('bin/narrate.cjs')],
    cwd: '/',
    env: ownEnvironment(),
    input: JSON.stringify(request),
    timeoutMs: DAY,
    // Longer than the child gives a voice to stop.
    graceMs: 5 * SECOND,
    echo: { stdout },
    signal,
  }).finally(() => stdout.end());

  const audio: Buffer[] = [];
  let last: NarrationMessage | undefined;
  for await (const line of createInterface({ input: stdout })) {
    const message = messageIn(line);
    if (message?.type === 'doing' || message?.type === 'done') progress[message.type](message.text);
    else if (message?.type === 'audio') audio.push(Buffer.from(message.base64, 'base64'));
    else last = message ?? last;
  }
  const { ending, stderr } = await running;
  if (last?.type === 'finished') return { ...last.narration, mp3: Buffer.concat(audio) };
  if (signal.aborted) throw new StewardError('interrupted', 'The narration was interrupted.');
  if (last?.type === 'failed') throw new StewardError(last.code, last.message);
  throw new StewardError('unavailable', `The process that narrates ${sayEnding(ending)}${crashCauseIn(stderr)}.`);
}

/** Null if the process died while writing the line, or if a library printed it. */
function messageIn(line: string): NarrationMessage | null {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}
