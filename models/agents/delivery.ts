import { closeSync, constants, openSync, readSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { type ProcessResult, runProcess } from '../../core/process/run.js';
import { sayEnding, succeeded } from '../../core/records/receipt.js';
import { MINUTE } from '../../core/time/duration.js';

/**
 * Runs a process with the brief on its standard input, and reports whether it read the whole brief. A successful write
 * proves nothing, because a pipe buffers a short brief even if nobody reads it. So this uses a named pipe, and checks
 * afterwards that the pipe is empty.
 */
export async function runWithBrief(
  brief: string,
  folder: string,
  run: (inputFile: number) => Promise<ProcessResult>,
): Promise<ProcessResult & { readAll: boolean }> {
  const path = join(folder, 'brief');
  const mkfifo = await runProcess({
    argv: ['mkfifo', path],
    cwd: folder,
    env: { PATH: '/usr/bin:/bin' },
    timeoutMs: MINUTE,
  });
  if (!succeeded(mkfifo.ending))
    throw new Error(`mkfifo, which makes the pipe for its brief, ${sayEnding(mkfifo.ending)}`);

  // Keep this order: it ensures that none of the three opens blocks while waiting for the other end.
  const unreadCheck = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = new Socket({ fd: openSync(path, constants.O_WRONLY), readable: false }).on('error', () => {});
  const input = openSync(path, constants.O_RDONLY);
  let isWritten = false;
  writer.write(brief, (error) => {
    isWritten = !error;
    writer.destroy();
  });
  try {
    const result = await run(input);
    return { ...result, readAll: isWritten && readSync(unreadCheck, Buffer.alloc(1)) === 0 };
  } finally {
    writer.destroy();
    for (const file of [input, unreadCheck]) closeSync(file);
  }
}
