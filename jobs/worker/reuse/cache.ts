/**
 * What a night reuses is kept in the worker's folder, which no command in the sandbox can see. An entry is a folder
 * that is renamed into place when it is whole, and out of place before it is deleted.
 */

import { existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { makeFolder } from '../../../core/paths.js';
import { makeScratch } from '../../../core/scratch.js';
import type { Clock } from '../../../core/time/clock.js';
import type { WorkerFolders } from '../folders.js';
import { isSameNight, Moment, momentOf } from './age.js';
import { removeIfAbandoned, takeLock } from './lock.js';

/** How many entries of each kind are kept. A set-up may take gigabytes. */
const MOST_ENTRIES = { results: 100, setups: 4 };
type Kind = keyof typeof MOST_ENTRIES;

const ENTRY_FILE = 'entry.json';
const KEY = /^[0-9a-f]{64}$/;

/** An entry with no value bars its key for the night. */
const Entry = z.object({ made: Moment, id: z.string(), value: z.unknown() });
type Entry = z.infer<typeof Entry>;

export interface Found<Value> {
  value: Value;
  at: number;
  /** Holds the files that were saved with it. */
  folder: string;
  /** False once it has been replaced or deleted. Files that were copied from it meanwhile may be incomplete. */
  isIntact(): boolean;
}

/** A cache that cannot be read or written is an empty one. It never fails an attempt. */
export class NightCache {
  private readonly folder: string;

  constructor(
    private readonly folders: Pick<WorkerFolders, 'home' | 'scratchList'>,
    private readonly kind: Kind,
    private readonly clock: Clock,
  ) {
    this.folder = join(folders.home, 'reuse', kind);
  }

  find<Value>(key: string, schema: z.ZodType<Value>): Found<Value> | null {
    const entry = this.read(key);
    const value = entry && schema.safeParse(entry.value).data;
    if (!entry || !value) return null;
    const isIntact = (): boolean => this.read(key)?.id === entry.id;
    return { value, at: entry.made.at, folder: join(this.folder, key), isIntact };
  }

  isBarred(key: string): boolean {
    return this.read(key)?.value === null;
  }

  /** Runs `task` while no other attempt runs one for this key. Nobody waits for a key that is barred. */
  async oneAtATime<Result>(
    key: string,
    waitMs: number,
    signal: AbortSignal,
    task: () => Promise<Result>,
  ): Promise<Result> {
    const release = await takeLock(join(this.folder, `${key}.lock`), waitMs, this.clock, signal);
    const isBarred = this.isBarred(key);
    if (isBarred) release();
    try {
      return await task();
    } finally {
      if (!isBarred) release();
    }
  }

  /** `fill` writes the entry's files and returns its value, or null to bar the key. A bar is never replaced. */
  async save(key: string, fill: (folder: string) => Promise<object | null>): Promise<void> {
    const made = momentOf(this.clock);
    await this.withScratch(async (scratch) => {
      const [files, bar] = [join(scratch, 'files'), join(scratch, 'bar')];
      for (const folder of [files, bar]) makeFolder(folder);
      const value = await fill(files);
      const folder = value ? files : bar;
      writeFileSync(join(folder, ENTRY_FILE), JSON.stringify({ made, id: scratch, value } satisfies Entry));
      if (this.isBarred(key)) return;
      const place = join(this.folder, key);
      if (existsSync(place)) renameSync(place, join(scratch, 'replaced'));
      renameSync(folder, place);
    });
    await this.removeOld();
  }

  bar(key: string): Promise<void> {
    return this.save(key, async () => null);
  }

  async removeOld(): Promise<void> {
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    for (const name of names) if (name.endsWith('.lock')) removeIfAbandoned(join(this.folder, name));
    const entries = names.filter((name) => KEY.test(name)).map((key) => ({ key, entry: this.read(key) }));
    const newestFirst = entries
      .flatMap(({ key, entry }) =>
        entry?.value ? { key, made: statSync(join(this.folder, key), { throwIfNoEntry: false })?.ctimeMs ?? 0 } : [],
      )
      .sort((a, b) => b.made - a.made);
    const old = [...entries.filter(({ entry }) => !entry), ...newestFirst.slice(MOST_ENTRIES[this.kind])];
    if (old.length === 0) return;
    await this.withScratch(async (scratch) => {
      for (const { key } of old) renameSync(join(this.folder, key), join(scratch, key));
    });
  }

  /** Null unless it is from this night. */
  private read(key: string): Entry | null {
    try {
      const entry = Entry.parse(JSON.parse(readFileSync(join(this.folder, key, ENTRY_FILE), 'utf8')));
      return isSameNight(entry.made, momentOf(this.clock)) ? entry : null;
    } catch {
      return null;
    }
  }

  /** A temporary folder beside the entries. If this process is killed, it is removed with its checkouts. */
  private async withScratch(task: (scratch: string) => Promise<void>): Promise<void> {
    try {
      makeFolder(this.folder, 0o700);
      const scratch = makeScratch(this.folders.scratchList, this.folder);
      await task(scratch.path).finally(scratch.remove);
    } catch {
      // The disk is full, or another attempt has just changed the same entry.
    }
  }
}

export async function removeOldEntries(folders: WorkerFolders, clock: Clock): Promise<void> {
  for (const kind of ['results', 'setups'] as const) await new NightCache(folders, kind, clock).removeOld();
}
