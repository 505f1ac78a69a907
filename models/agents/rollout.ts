import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { Transcript } from './transcript.js';

/**
 * Follows a thread's rollout, which is Codex's name for its session file. Only this file shows the usage so far and how
 * full the provider account is.
 */
export class Rollout {
  readonly transcript = new Transcript();
  private path: string | undefined;
  private offset = 0;
  private reading: Promise<void> = Promise.resolve();

  constructor(private readonly home: string) {}

  /** Reads the new part of the file. A missing or unreadable file is treated as empty. */
  catchUp(thread: string | null): Promise<void> {
    this.reading = this.reading.then(() => this.read(thread)).catch(() => {});
    return this.reading;
  }

  private async read(thread: string | null): Promise<void> {
    if (!thread || !/^[\w-]+$/.test(thread)) return;
    this.path ??= await this.findFile(thread);
    if (!this.path) return;
    for await (const chunk of createReadStream(this.path, { start: this.offset })) {
      this.offset += chunk.length;
      this.transcript.write(chunk);
    }
  }

  private async findFile(thread: string): Promise<string | undefined> {
    const cwd = join(this.home, 'sessions');
    const paths = await glob(`**/rollout-*${thread}.jsonl`, { cwd, absolute: true, followSymbolicLinks: false });
    return paths[0];
  }
}
