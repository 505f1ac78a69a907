import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Writable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { builtFile } from '../../core/built.js';
import { StewardError } from '../../core/errors.js';
import { checkSize, LIMITS, sayBytes } from '../../core/limits.js';
import { runProcess } from '../../core/process/run.js';
import type { Source } from '../../core/records/item.js';
import { sayEnding, succeeded } from '../../core/records/receipt.js';
import { clip, oneLine, readBytes, sha256, splitLines } from '../../core/text/text.js';
import { MINUTE } from '../../core/time/duration.js';
import { filesOf, isBacklog } from './files.js';
import { parseSource, type ThreadMessage } from './parse.js';
import type { ParseTask, Reading, Row } from './row.js';

/** A source before it is parsed, which uses it up. Two with the same fingerprint read the same. */
export interface Fetched {
  files: [name: string, bytes: Uint8Array<ArrayBuffer>][];
  fingerprint: string;
}

const COMMAND_WITHIN = 5 * MINUTE;

/** Parsing more than this would hold up the lease's renewal, so it is done in a thread. */
const IN_A_THREAD_FROM = 2 * 1024 * 1024;

/** Gets all of a source, or throws and says why not. */
export async function fetchSource(root: string, source: Source, zone: string): Promise<Fetched> {
  const files: Fetched['files'] = source.isCommand
    ? [[clip(oneLine(source.path), 40), await outputOf(root, source.path)]]
    : readFiles(root, source);
  const digests = files.map(([name, bytes]) => [name, sha256(bytes)]);
  return { files, fingerprint: sha256(JSON.stringify([source.format, source.dateOrder, zone, digests])) };
}

function readFiles(root: string, source: Source): Fetched['files'] {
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

/** The author listed it, and it needs their logins, so it runs as they would run it. */
async function outputOf(root: string, command: string): Promise<Buffer<ArrayBuffer>> {
  const [name, overflow] = [`The command “${clip(oneLine(command), 60)}”`, new AbortController()];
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
    env: { ...process.env, NO_COLOR: '1' },
    timeoutMs: COMMAND_WITHIN,
    graceMs: 0,
    signal: overflow.signal,
    echo: { stdout: collector },
  });
  if (overflow.signal.aborted)
    throw new StewardError('too-large', `${name} printed more than the limit of ${sayBytes(LIMITS.sourceBytes)}.`);
  const said = splitLines(stderr.trim())[0];
  if (!succeeded(ending))
    throw new StewardError(
      'bad-source',
      `${name} ${sayEnding(ending)}${said ? `: ${clip(oneLine(said), 200).replace(/\.$/, '')}` : ''}.`,
    );
  return Buffer.concat(chunks);
}

/** Gives every row, or throws and says where. */
export async function readSource(
  { path, format, dateOrder }: Source,
  { files }: Fetched,
  zone: string,
  now: number,
): Promise<Reading> {
  const task: ParseTask = { source: clip(path, 100), files, format, zone, now, dateOrder };
  if (files.reduce((sum, [, bytes]) => sum + bytes.length, 0) < IN_A_THREAD_FROM) return parseSource(task);

  // Small buffers share their memory with others, and are copied.
  const transferList = files.flatMap(([, { buffer, length }]) => (buffer.byteLength === length ? buffer : []));
  const thread = new Worker(builtFile('registry/sources/parse-thread.js'), { workerData: task, transferList });
  return new Promise((done, failed) => {
    const parsed: Row[] = [];
    thread.on('error', failed).on('message', (message: ThreadMessage) => {
      if ('error' in message) failed(new StewardError(message.error.code, message.error.message));
      else if ('rest' in message) done({ ...message.rest, rows: parsed });
      else parsed.push(...message.rows);
    });
  });
}
