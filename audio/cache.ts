import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../core/limits.js';
import { writeWhole } from '../core/paths.js';
import { sha256 } from '../core/text/text.js';
import type { Clock } from '../core/time/clock.js';
import type { Voice } from './voice.js';

/** Raise it when the loudness or the encoding changes, so that old clips are not joined to new ones. */
const FORMAT = 1;

/** Encoded sentences, a file each. It only saves time, so a folder that cannot be used is the same as an empty one. */
export class SentenceCache {
  constructor(
    private readonly folder: string,
    private readonly clock: Pick<Clock, 'real'>,
    private readonly mostBytes: number = LIMITS.speechCacheBytes,
  ) {}

  get(voice: Voice, text: string): Buffer | null {
    const path = this.pathOf(voice, text);
    const clip = ifPossible(() => readFileSync(path));
    if (clip) this.markUsed(path);
    return clip;
  }

  put(voice: Voice, text: string, clip: Buffer): void {
    const path = this.pathOf(voice, text);
    ifPossible(() => writeWhole(path, clip));
    this.markUsed(path);
  }

  /** Removes what was used longest ago, until the rest fits. */
  trim(): void {
    const files = (ifPossible(() => readdirSync(this.folder)) ?? []).flatMap((name) => {
      const path = join(this.folder, name);
      const stats = /^[0-9a-f]{64}\.mp3/.test(name) && ifPossible(() => statSync(path));
      return stats ? { path, size: stats.size, usedAt: stats.mtimeMs } : [];
    });
    let bytes = 0;
    for (const { path, size } of files.sort((a, b) => b.usedAt - a.usedAt)) {
      bytes += size;
      if (bytes > this.mostBytes) ifPossible(() => rmSync(path));
    }
  }

  private pathOf({ identity }: Voice, text: string): string {
    return join(this.folder, `${sha256(JSON.stringify([FORMAT, identity, text]))}.mp3`);
  }

  private markUsed(path: string): void {
    const now = new Date(this.clock.real());
    ifPossible(() => utimesSync(path, now, now));
  }
}

function ifPossible<Result>(act: () => Result): Result | null {
  try {
    return act();
  } catch {
    return null;
  }
}
