import { closeSync, constants, openSync, readSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { type Finished, runProcess } from '../../core/process/run.js';
import { sayEnding, succeeded } from '../../core/records/receipt.js';
import { MINUTE } from '../../core/time/duration.js';

/**
 * Gives a process its brief, and tells whether it read that to the end. A write that succeeds shows nothing, since a pipe
 * takes a short brief whole whether or not anyone reads. So the pipe is a named one, and is looked into afterwards.
 */
export async function delivering(
  brief: string,
  folder: string,
  run: (inputFile: number) => Promise<Finished>,
): Promise<Finished & { readAll: boolean }> {
  const path = join(folder, 'brief');
  const made = await runProcess({
    argv: ['mkfifo', path],
    cwd: folder,
    env: { PATH: '/usr/bin:/bin' },
    timeoutMs: MINUTE,
  });
  if (!succeeded(made.ending)) throw new Error(`mkfifo, which makes the pipe for its brief, ${sayEnding(made.ending)}`);

  // In this order, none of the three waits for the other end.
  const remainder = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = new Socket({ fd: openSync(path, constants.O_WRONLY), readable: false }).on('error', () => {});
  const input = openSync(path, constants.O_RDONLY);
  let isWritten = false;
  writer.write(brief, (error) => {
    isWritten = !error;
    writer.destroy();
  });
  try {
    const finished = await run(input);
    return { ...finished, readAll: isWritten && readSync(remainder, Buffer.alloc(1)) === 0 };
  } finally {
    writer.destroy();
    for (const file of [input, remainder]) closeSync(file);
  }
}
