import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../core/limits.js';
import { writeAtomically } from '../core/paths.js';
import { sha256 } from '../core/text/text.js';
import type { Clock } from '../core/time/clock.js';
import type { Voice } from './voice.js';

/** Increase this when the loudness or the encoding changes, so that old clips are not joined to new ones. */
const FORMAT_VERSION = 1;

/** Stores encoded sentences, one per file. The cache only saves time, so an unusable folder counts as empty. */
export class SentenceCache {
  constructor(
    private readonly folder: string,
    private readonly clock: Pick<Clock, 'real'>,
    private readonly maxBytes: number = LIMITS.speechCacheBytes,
  ) {}

  get(voice: Voice, text: string): Buffer | null {
    const path = this.pathOf(voice, text);
    const clip = tryOrNull(() => readFileSync(path));
    if (clip) this.markUsed(path);
    return clip;
  }

  put(voice: Voice, text: string, clip: Buffer): void {
    const path = this.pathOf(voice, text);
    tryOrNull(() => writeAtomically(path, clip));
    this.markUsed(path);
  }

  /** Removes the least recently used clips until the cache fits its size limit. */
  trim(): void {
    const files = (tryOrNull(() => readdirSync(this.folder)) ?? []).flatMap((name) => {
      const path = join(this.folder, name);
      if (!/^[0-9a-f]{64}\.mp3/.test(name)) return [];
      const stats = tryOrNull(() => statSync(path));
      return stats ? { path, size: stats.size, usedAt: stats.mtimeMs } : [];
    });
    let bytes = 0;
    for (const { path, size } of files.sort((a, b) => b.usedAt - a.usedAt)) {
      bytes += size;
      if (bytes > this.maxBytes) tryOrNull(() => rmSync(path));
    }
  }

  private pathOf({ identity }: Voice, text: string): string {
    return join(this.folder, `${sha256(JSON.stringify([FORMAT_VERSION, identity, text]))}.mp3`);
  }

  private markUsed(path: string): void {
    const now = new Date(this.clock.real());
    tryOrNull(() => utimesSync(path, now, now));
  }
}

function tryOrNull<Result>(action: () => Result): Result | null {
  try {
    return action();
  } catch {
    return null;
  }
}
