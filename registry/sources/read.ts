import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Writable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { builtFile } from '../../core/built.js';
import { environment } from '../../core/environment.js';
import { StewardError } from '../../core/errors.js';
import { whyScriptIsHeld } from '../../core/git/others-scripts.js';
import { checkSize, LIMITS, sayBytes } from '../../core/limits.js';
import { runProcess } from '../../core/process/run.js';
import type { Source } from '../../core/records/item.js';
import { sayEnding, succeeded } from '../../core/records/receipt.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { clip, oneLine, readBytes, sha256, splitLines } from '../../core/text/text.js';
import { MINUTE } from '../../core/time/duration.js';
import { filesOf, isBacklog } from './files.js';
import { parseSource, type ThreadMessage } from './parse.js';
import type { ParsedSource, ParseTask, Row } from './row.js';
import { refuseIfFrozen, statesOf } from './tracker-settings.js';

/**
 * A source's raw content. Parsing may transfer its buffers to a thread, so it can be parsed only once. Sources with the
 * same fingerprint give the same rows.
 */
export interface FetchedSource {
  files: [name: string, bytes: Uint8Array<ArrayBuffer>][];
  fingerprint: string;
  /** The source's own words for its states, with those from its tracker's settings. */
  states: Source['states'];
}

/** Raise it when the same bytes give other rows, so that every source is parsed again. */
const READER_VERSION = 6;

const COMMAND_TIMEOUT = 5 * MINUTE;

/** Parsing more than this would delay the lease's renewal, so it is done in a thread. */
const THREAD_THRESHOLD_BYTES = 2 * 1024 * 1024;

/** With less room for new objects, garbage is collected sooner, and a large source needs about a tenth less memory. */
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 6 };

/** Fetches a whole source, or throws with the cause. */
export async function fetchSource(root: string, source: Source, zone: string): Promise<FetchedSource> {
  refuseIfFrozen(root, source);
  const states = statesOf(root, source);
  const files: FetchedSource['files'] = source.isCommand
    ? [[clip(oneLine(source.path), 40), await outputOf(root, source.path)]]
    : readFiles(root, source);
  const digests = files.map(([name, bytes]) => [name, sha256(bytes)]);
  const { format, dateOrder, columns, origin } = source;
  // A warning says how to change a source, which depends on where it is listed.
  const settings = [READER_VERSION, format, dateOrder, states, columns, origin === 'config', zone];
  // The first part is the whole fingerprint in a store of format 1, so an upgrade is not taken for an edit.
  const parts = [[format, dateOrder, zone, digests], digests, settings];
  return { files, states, fingerprint: parts.map((part) => sha256(JSON.stringify(part))).join('/') };
}

/** Whether two fingerprints differ only in how the same bytes were to be read. */
export function differOnlyInSettings(a: string, b: string): boolean {
  const partsOfBytes = b.split('/', 2);
  return a !== b && a.split('/').some((part) => partsOfBytes.includes(part));
}

function readFiles(root: string, source: Source): FetchedSource['files'] {
  const files = filesOf(root, source);
  if (files.length === 0 && !(source.format === 'backlog' && isBacklog(resolve(root, source.path))))
    throw new StewardError('bad-source', `${source.path}: it holds no ${source.format} file.`);
  const bytes = files.reduce(
    (sum, file) => sum + (statSync(resolve(root, file), { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
  checkSize(source.path, bytes, LIMITS.sourceBytes);
  return files.map((file) => [file, readBytes(resolve(root, file), file, LIMITS.sourceBytes, 'bad-source')]);
}

/** The author configured this command and it needs their logins, so it runs with their environment and no sandbox. */
async function outputOf(root: string, command: string): Promise<Buffer<ArrayBuffer>> {
  const name = `The command “${clip(oneLine(redactorFor(root).redact(command)), 60)}”`;
  const held = await whyScriptIsHeld(command, root);
  if (held) throw new StewardError('bad-source', `${name} was not run: ${held}.`);
  const overflow = new AbortController();
  const chunks: Buffer[] = [];
  let bytes = 0;
  const collector = new Writable({
    write(chunk: Buffer, _, next) {
      bytes += chunk.length;
      if (bytes > LIMITS.sourceBytes) overflow.abort();
      else chunks.push(chunk);
      next();
    },
  });
  const { ending, stderr } = await runProcess({
    argv: ['/bin/sh', '-c', command],
    cwd: root,
    env: { ...environment(), NO_COLOR: '1' },
    timeoutMs: COMMAND_TIMEOUT,
    graceMs: 0,
    signal: overflow.signal,
    echo: { stdout: collector },
  });
  if (overflow.signal.aborted)
    throw new StewardError('too-large', `${name} printed more than the limit of ${sayBytes(LIMITS.sourceBytes)}.`);
  if (!succeeded(ending)) {
    const [firstLine] = splitLines(redactorFor(root).redact(stderr).trim());
    const detail = firstLine ? `: ${clip(oneLine(firstLine), 200).replace(/\.$/, '')}` : '';
    throw new StewardError('bad-source', `${name} ${sayEnding(ending)}${detail}.`);
  }
  return Buffer.concat(chunks);
}

/** Returns every row, or throws with the place of the error. */
export async function readSource(
  { path, format, dateOrder, columns }: Source,
  { files, states }: FetchedSource,
  zone: string,
  now: number,
): Promise<ParsedSource> {
  const task: ParseTask = { source: clip(path, 100), files, format, zone, now, dateOrder, states, columns };
  if (files.reduce((sum, [, bytes]) => sum + bytes.length, 0) < THREAD_THRESHOLD_BYTES) return parseSource(task);

  // Small buffers share their memory with others, and are copied.
  const transferList = files.flatMap(([, { buffer, length }]) => (buffer.byteLength === length ? buffer : []));
  const thread = new Worker(builtFile('bin/programs/parse-source.js'), {
    workerData: task,
    transferList,
    resourceLimits: THREAD_LIMITS,
  });
  return new Promise((done, failed) => {
    const parsed: Row[] = [];
    thread.on('error', failed).on('message', (message: ThreadMessage) => {
      if ('error' in message) failed(new StewardError(message.error.code, message.error.message));
      else if ('rest' in message) done({ ...message.rest, rows: parsed });
      else parsed.push(...message.rows);
    });
  });
}
