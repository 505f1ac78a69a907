import { open, stat } from 'node:fs/promises';
import { glob } from 'tinyglobby';
import { HOUR } from '../../core/time/duration.js';
import { Transcript } from './transcript.js';

/**
 * How many bytes to read from the end of the file, where the newest records are. A larger size is tried only if no work
 * was found.
 */
const TAIL_SIZES = [128 * 1024, 2 * 1024 * 1024, 32 * 1024 * 1024];

/**
 * While a tool runs, the main conversation has no new records although the agent is working. After this long, the tool
 * is assumed dead.
 */
const MAX_TOOL_TIME = HOUR;

export interface Activity {
  /**
   * The time of the newest record of real work in the main conversation. File times are no use, because a sync tool
   * also touches idle files.
   */
  at: number;
  awaitsTool: boolean;
}

/** Null if the transcript shows no activity, or cannot be read. */
export async function lastActivity(path: string): Promise<Activity | null> {
  const file = await open(path).catch(() => null);
  if (!file) return null;
  try {
    const { size } = await file.stat();
    for (const length of TAIL_SIZES) {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(Math.min(size, length)), {
        position: Math.max(0, size - length),
      });
      const tail = new Transcript();
      tail.write(buffer.subarray(0, bytesRead));
      const { activeAt, toolUses, end } = tail.end().summary;
      if (activeAt !== null)
        return { at: activeAt, awaitsTool: end === null && [...toolUses.values()].at(-1)?.result === 'pending' };
      if (length >= size) break;
    }
    return null;
  } catch {
    return null;
  } finally {
    await file.close();
  }
}

/**
 * Watches the transcripts in some folders. Transcripts only grow, so a file with an unchanged size is not read again.
 */
export class ActivityWatch {
  private readonly cache = new Map<string, { size: number; activity: Activity | null }>();

  /**
   * When an agent last worked, according to these folders, or 0. A record dated over an hour in the future is ignored.
   */
  async activeAt(folders: readonly string[], now: number): Promise<number> {
    let newest = 0;
    for (const cwd of folders) {
      for (const path of await glob('**/*.jsonl', { cwd, absolute: true, dot: true, ignore: ['**/subagents/**'] })) {
        const size = (await stat(path).catch(() => null))?.size ?? 0;
        const cached = this.cache.get(path);
        const activity = cached?.size === size ? cached.activity : await lastActivity(path);
        this.cache.set(path, { size, activity });
        if (!activity || activity.at > now + HOUR) continue;
        const isToolRunning = activity.awaitsTool && now - activity.at < MAX_TOOL_TIME;
        newest = Math.max(newest, isToolRunning ? now : activity.at);
      }
    }
    return Math.min(newest, now);
  }
}
