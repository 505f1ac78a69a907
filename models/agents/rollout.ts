import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { Transcript } from './transcript.js';

/** Follows the file that Codex keeps of a thread. Only there does it say what it has used so far, and how full the account is. */
export class Rollout {
  readonly transcript = new Transcript();
  private path: string | undefined;
  private offset = 0;
  private reading: Promise<void> = Promise.resolve();

  constructor(private readonly home: string) {}

  /** Reads what is new. A file that is not there yet, or cannot be read, has nothing. */
  catchUp(thread: string | null): Promise<void> {
    this.reading = this.reading.then(() => this.read(thread)).catch(() => {});
    return this.reading;
  }

  private async read(thread: string | null): Promise<void> {
    if (!thread || !/^[\w-]+$/.test(thread)) return;
    this.path ??= (
      await glob(`**/rollout-*${thread}.jsonl`, {
        cwd: join(this.home, 'sessions'),
        absolute: true,
        followSymbolicLinks: false,
      })
    )[0];
    for await (const chunk of this.path ? createReadStream(this.path, { start: this.offset }) : []) {
      this.offset += chunk.length;
      this.transcript.write(chunk);
    }
  }
}
