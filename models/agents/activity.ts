import { open, stat } from 'node:fs/promises';
import { glob } from 'tinyglobby';
import { HOUR } from '../../core/time/duration.js';
import { Transcript } from './transcript.js';

/** The newest records are at the end. It reads further back only while it has found no work. */
const TAILS = [128 * 1024, 2 * 1024 * 1024, 32 * 1024 * 1024];

/** A tool that has not answered leaves the main chain quiet while the agent works. After this long, it is taken to be dead. */
const LONGEST_TOOL = HOUR;

export interface Activity {
  /** The newest main-chain record of real work. A file's times say nothing of that: a sync tool touches idle ones. */
  at: number;
  awaitsTool: boolean;
}

/** Null if there is none, or the file cannot be read. */
export async function lastActivity(path: string): Promise<Activity | null> {
  const file = await open(path).catch(() => null);
  if (!file) return null;
  try {
    const { size } = await file.stat();
    for (const length of TAILS) {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(Math.min(size, length)), {
        position: Math.max(0, size - length),
      });
      const tail = new Transcript();
      tail.write(buffer.subarray(0, bytesRead));
      const { activeAt, acts, end } = tail.end().account;
      if (activeAt !== null)
        return { at: activeAt, awaitsTool: end === null && [...acts.values()].at(-1)?.result === 'pending' };
      if (length >= size) break;
    }
    return null;
  } catch {
    return null;
  } finally {
    await file.close();
  }
}

/** Follows the transcripts in some folders. They are only ever added to, so one whose size is the same is not read again. */
export class ActivityWatch {
  private readonly known = new Map<string, { size: number; activity: Activity | null }>();

  /** When an agent there was last at work, or 0. A record from the future is not believed. */
  async activeAt(folders: readonly string[], now: number): Promise<number> {
    let newest = 0;
    for (const cwd of folders) {
      for (const path of await glob('**/*.jsonl', { cwd, absolute: true, dot: true, ignore: ['**/subagents/**'] })) {
        const size = (await stat(path).catch(() => null))?.size ?? 0;
        const before = this.known.get(path);
        const activity = before?.size === size ? before.activity : await lastActivity(path);
        this.known.set(path, { size, activity });
        if (!activity || activity.at > now + HOUR) continue;
        newest = Math.max(newest, activity.awaitsTool && now - activity.at < LONGEST_TOOL ? now : activity.at);
      }
    }
    return Math.min(newest, now);
  }
}
