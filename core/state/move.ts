/** Moves files into a state folder. Nothing is overwritten, and a move that was interrupted can be made again. */

import {
  closeSync,
  copyFileSync,
  existsSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { codeOf } from '../errors.js';
import { liesWithin } from '../paths.js';
import { isAbsent, linkText } from './link.js';

/** The files and links under `folder`, relative to it. Links are not followed. */
export function filesUnder(folder: string, prefix = ''): string[] {
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    const path = join(prefix, entry.name);
    return entry.isDirectory() ? filesUnder(folder, path) : path;
  });
}

/** Returns false, with nothing changed, if `to` is on another file system. */
export function tryRename(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (codeOf(error) === 'EXDEV') return false;
    throw error;
  }
}

/** Moves a file or a link. Between file systems, the original is removed only when its copy is on the disk. */
export function moveFile(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
  if (tryRename(from, to)) return;
  const text = linkText(from);
  if (text === null) {
    const partial = `${to}.partial`;
    rmSync(partial, { force: true });
    copyFileSync(from, partial);
    flush(partial);
    renameSync(partial, to);
  } else symlinkSync(text, to);
  flush(dirname(to));
  rmSync(from);
}

function flush(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function isSameFile(one: string, other: string): boolean {
  if (isAbsent(one) || isAbsent(other)) return false;
  if (linkText(one) !== null) return linkText(one) === linkText(other);
  const isComparable = lstatSync(other).isFile() && lstatSync(one).size === lstatSync(other).size;
  return isComparable && readFileSync(one).equals(readFileSync(other));
}

/** A new folder, in the state folder, for files that others have taken the place of. */
export function makeReplacedFolder(state: string): string {
  return mkdtempSync(join(state, 'replaced-'));
}

/** Moves those of `paths` that exist to a new folder in the state folder. */
export function setAside(state: string, paths: readonly string[]): void {
  const existing = paths.filter((path) => existsSync(path));
  if (existing.length === 0) return;
  const folder = makeReplacedFolder(state);
  for (const path of existing) renameSync(path, join(folder, basename(path)));
}

/** If `link` is relative and leads out of `folder`, such as `env -> ../.env`, it is made absolute so that it can move. */
export function makeLinkAbsolute(folder: string, link: string): void {
  const text = linkText(link);
  if (text === null || isAbsolute(text)) return;
  const target = resolve(dirname(link), text);
  if (liesWithin(folder, target)) return;
  rmSync(`${link}.partial`, { force: true });
  symlinkSync(target, `${link}.partial`);
  renameSync(`${link}.partial`, link);
}

export function removeEmptyFolders(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) removeEmptyFolders(join(folder, entry.name));
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}
