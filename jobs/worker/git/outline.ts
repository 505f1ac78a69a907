import { existsSync, readFileSync } from 'node:fs';
import type { GitSettings } from '../../../core/records/order.js';
import { type Difference, type Entry, SUBMODULE } from './entry.js';

export const ATTRIBUTES_FILE = /(^|\/)\.gitattributes$/i;

/** The few entries of a tree that need special care. Most trees have none, which saves asking git about them. */
export interface Outline {
  entryCount: number;
  attributesFiles: Entry[];
  submodules: Entry[];
}

/** The outline that was read last. A night's attempts mostly start from one base. */
let latest: { id: string; outline: Outline } | undefined;

/** `id` names a repository, and a tree or commit in it. */
export async function sharedOutline(id: string, readEntries: () => Promise<Entry[]>): Promise<Outline> {
  if (latest?.id === id) return latest.outline;
  const outline = outlineOf(await readEntries());
  // A copy, because a path that was cut from git's listing would keep the whole listing in memory.
  latest = { id, outline: structuredClone(outline) };
  return outline;
}

function outlineOf(entries: readonly Entry[]): Outline {
  return {
    entryCount: entries.length,
    attributesFiles: entries.filter(({ path, mode }) => mode !== SUBMODULE && ATTRIBUTES_FILE.test(path)),
    submodules: entries.filter(({ mode }) => mode === SUBMODULE),
  };
}

/** The outline of a tree after some changes. Null if they touch an entry that needs special care. */
export function outlineAfter(before: Outline, changes: readonly Difference[]): Outline | null {
  const submodules = new Set(before.submodules.map(({ path }) => path));
  if (changes.some(({ path, mode }) => mode === SUBMODULE || submodules.has(path) || ATTRIBUTES_FILE.test(path)))
    return null;
  const count = (how: Difference['how']): number => changes.filter((change) => change.how === how).length;
  return { ...before, entryCount: before.entryCount + count('added') - count('deleted') };
}

const SYSTEM_ATTRIBUTES = ['/etc/gitattributes', '/usr/local/etc/gitattributes', '/opt/homebrew/etc/gitattributes'];

/** The texts of the attribute files that apply to every tree. */
export function attributesOutsideTree({ globalAttributes, localAttributes }: GitSettings): string[] {
  const system = SYSTEM_ATTRIBUTES.filter((path) => existsSync(path)).map((path) => readFileSync(path, 'utf8'));
  return [...system, globalAttributes, localAttributes];
}
