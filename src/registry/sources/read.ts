import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Writable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { MINUTE } from '../../core/duration.js';
import { StewardError } from '../../core/errors.js';
import { checkSize, LIMITS, sayBytes } from '../../core/limits.js';
import { runProcess } from '../../core/process.js';
import type { Source } from '../../core/records/item.js';
import { sayEnding, succeeded } from '../../core/records/receipt.js';
import { clip, oneLine, readText, sha256, splitLines } from '../../core/text.js';
import { figure } from '../../core/words.js';
import { filesOf, isBacklog } from './files.js';
import { FORMATS } from './formats.js';
import { type ParseTask, parseTexts, type ThreadMessage } from './parse.js';
import type { Reading, Row } from './row.js';

/** A source's text, before it is parsed. Two with the same fingerprint read the same. */
export interface Fetched {
  texts: [file: string, text: string][];
  fingerprint: string;
}

const COMMAND_WITHIN = 5 * MINUTE;

/** Parsing more than this would hold up the lease's renewal, so it is done in a thread. */
const IN_A_THREAD_FROM = 4 * 1024 * 1024;

/** Gets all of a source, or throws and says why not. */
export async function fetchSource(root: string, source: Source, zone: string): Promise<Fetched> {
  const texts: Fetched['texts'] = source.isCommand
    ? [[clip(oneLine(source.path), 40), await outputOf(root, source.path)]]
    : readFiles(root, source);
  const digests = texts.map(([file, text]) => [file, sha256(text)]);
  return { texts, fingerprint: sha256(JSON.stringify([source.format, source.dateOrder, zone, digests])) };
}

function readFiles(root: string, source: Source): Fetched['texts'] {
  const files = filesOf(root, source);
  if (files.length === 0 && !(source.format === 'backlog' && isBacklog(resolve(root, source.path))))
    throw new StewardError('bad-source', `${source.path}: it holds no ${source.format} file.`);
  const bytes = files.reduce(
    (sum, file) => sum + (statSync(resolve(root, file), { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
  checkSize(source.path, bytes, LIMITS.sourceBytes);
  return files.map((file) => [file, readText(resolve(root, file), file, LIMITS.sourceBytes, 'bad-source')]);
}

/** The author listed it, and it needs their logins, so it runs as they would run it. */
async function outputOf(root: string, command: string): Promise<string> {
  const [name, overflow] = [`The command “${clip(oneLine(command), 60)}”`, new AbortController()];
  let bytes = 0;
  const counter = new Writable({
    write(chunk: Buffer, _, next) {
      bytes += chunk.length;
      if (bytes > LIMITS.sourceBytes) overflow.abort();
      next();
    },
  });
  const { ending, stdout, stderr } = await runProcess({
    ...{
      argv: ['/bin/sh', '-c', command],
      cwd: root,
      env: { ...process.env, NO_COLOR: '1' },
      timeoutMs: COMMAND_WITHIN,
      graceMs: 0,
    },
    ...{ signal: overflow.signal, keepBytes: LIMITS.sourceBytes / 2, echo: { stdout: counter } },
  });
  if (overflow.signal.aborted)
    throw new StewardError('too-large', `${name} printed more than the limit of ${sayBytes(LIMITS.sourceBytes)}.`);
  const said = splitLines(stderr.trim())[0];
  if (!succeeded(ending))
    throw new StewardError(
      'bad-source',
      `${name} ${sayEnding(ending)}${said ? `: ${clip(oneLine(said), 200).replace(/\.$/, '')}` : ''}.`,
    );
  return stdout.replace(/^\uFEFF/, '');
}

/** Gives every row, or throws and says where. */
export async function readSource(source: Source, { texts }: Fetched, zone: string, now: number): Promise<Reading> {
  let rows = 0;
  for (const [file, text] of texts) {
    // A row takes two characters at the least.
    rows += texts.length > 1 || text.length > 2 * LIMITS.sourceItems ? FORMATS[source.format].count(text, file) : 0;
    if (rows > LIMITS.sourceItems)
      throw new StewardError(
        'too-large',
        `${clip(source.path, 100)} holds more than the limit of ${figure(LIMITS.sourceItems)} items.`,
      );
  }
  const task: ParseTask = { texts, format: source.format, zone, now, dateOrder: source.dateOrder };
  if (texts.reduce((sum, [, text]) => sum + text.length, 0) < IN_A_THREAD_FROM) return parseTexts(task);

  const thread = new Worker(new URL('./parse-thread.js', import.meta.url), { workerData: task });
  return new Promise((done, failed) => {
    const parsed: Row[] = [];
    thread.on('error', failed).on('message', (message: ThreadMessage) => {
      if ('error' in message) failed(new StewardError(message.error.code, message.error.message));
      else if ('rest' in message) done({ ...message.rest, rows: parsed });
      else parsed.push(...message.rows);
    });
  });
}
