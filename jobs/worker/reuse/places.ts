/**
 * Virtual environments, scripts and build folders record where they were made, and every checkout is somewhere else.
 * In text and in links, those paths are replaced when a set-up is reused. A set-up that records them in any other way
 * is not reused.
 */

import {
  chmodSync,
  constants,
  createReadStream,
  lstatSync,
  readFileSync,
  readlinkSync,
  rmSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { liesWithin } from '../../../core/paths.js';
import { namesIn } from '../lent/files.js';
import { walk } from './watch-setup.js';

/** A checkout's folders. The first three lie directly in `scratch`. */
export const Places = z.object({ top: z.string(), home: z.string(), lent: z.string(), scratch: z.string() });
export type Places = z.infer<typeof Places>;

/** Node's cache of compiled code, which it makes again. */
const COMPILE_CACHE = /^home\/.*\/(node-compile-cache|v8-compile-cache-\d+)$/;

const MOST_REWRITTEN_BYTES = 16 * 1024 * 1024;

/** Some tools, such as Yarn, reach the home folder by a relative path. */
function spellingsOf({ top, home, lent, scratch }: Places): string[] {
  const paths = [top, home, lent, scratch, `../${basename(home)}`, `../${basename(lent)}`];
  return paths.map((path) => Buffer.from(path).toString('latin1'));
}

/** Text is read as latin1, so that every other byte stays as it is. */
function moved(content: Buffer, from: Places, to: readonly string[]): Buffer {
  const old = spellingsOf(from);
  const pattern = new RegExp(old.map((path) => path.replace(/[^\w/]/g, '\\$&')).join('|'), 'g');
  const text = content.toString('latin1').replace(pattern, (path) => to[old.indexOf(path)] ?? path);
  return Buffer.from(text, 'latin1');
}

/**
 * The files and links in a saved set-up that name its places. Null if it cannot be moved. `folder` holds `top` and
 * `home`. Caches that would keep the old paths are removed from it.
 */
export async function filesNamingPlaces(folder: string, places: Places): Promise<string[] | null> {
  const naming: string[] = [];
  let isMovable = true;
  await walk(folder, async (path, stats) => {
    if (COMPILE_CACHE.test(path)) {
      rmSync(join(folder, path), { recursive: true });
      return false;
    }
    const need = isMovable ? await needOf(folder, path, stats, places) : 'to-stay';
    if (need === 'new-paths') naming.push(path);
    if (need === 'to-stay') isMovable = false;
    return isMovable;
  });
  if (!isMovable) return null;
  for (const path of naming.filter((name) => name.endsWith('.py'))) removeCompiled(join(folder, path));
  return naming;
}

/** What one entry needs in order to work somewhere else. */
async function needOf(
  folder: string,
  path: string,
  stats: Stats,
  places: Places,
): Promise<'nothing' | 'new-paths' | 'to-stay'> {
  const file = join(folder, path);
  const scratchName = basename(places.scratch);
  const isLink = stats.isSymbolicLink();
  if (path.includes(scratchName) || !(isLink || stats.isFile() || stats.isDirectory())) return 'to-stay';
  // Python corrects the path in compiled code as it loads it.
  if (stats.isDirectory() || /\/__pycache__\/[^/]+\.pyc$/.test(path)) return 'nothing';
  const signs = [scratchName, `../${basename(places.home)}`, `../${basename(places.lent)}`];
  if (stats.size > MOST_REWRITTEN_BYTES) return (await holdsAny(file, signs)) ? 'to-stay' : 'nothing';

  const content = isLink ? readlinkSync(file, 'buffer') : await readFile(file);
  // Pipenv, Hatch and Bazel keep a folder in the home folder, and find it by a hash of the checkout's path.
  if (path.startsWith('home/')) {
    const target = isLink && resolve(places.home, dirname(path.slice('home/'.length)), content.toString());
    if (content.includes(places.top) || (target && liesWithin(places.top, target))) return 'to-stay';
  }
  if (!signs.some((sign) => content.includes(sign))) return 'nothing';
  const blanks = spellingsOf(places).map(() => '');
  const hasOtherSpelling = moved(content, places, blanks).includes(scratchName);
  const isInReadOnlyFolder = (lstatSync(dirname(file)).mode & constants.S_IWUSR) === 0;
  return content.includes(0) || hasOtherSpelling || isInReadOnlyFolder ? 'to-stay' : 'new-paths';
}

/** Searches a file that is too large to hold in memory. */
async function holdsAny(file: string, signs: readonly string[]): Promise<boolean> {
  const overlap = Math.max(...signs.map(({ length }) => length));
  let text = '';
  for await (const chunk of createReadStream(file, 'latin1')) {
    text = text.slice(-overlap) + chunk;
    if (signs.some((sign) => text.includes(sign))) return true;
  }
  return false;
}

function removeCompiled(source: string): void {
  const cache = join(dirname(source), '__pycache__');
  if (!lstatSync(cache, { throwIfNoEntry: false })?.isDirectory()) return;
  for (const name of namesIn(cache)) if (name.startsWith(`${basename(source, '.py')}.`)) rmSync(join(cache, name));
}

/** Makes each of `paths` in `folder` name the new places. */
export function replacePlaces(folder: string, paths: readonly string[], from: Places, to: Places): void {
  for (const file of paths.map((path) => join(folder, path))) {
    const stats = lstatSync(file);
    const isLink = stats.isSymbolicLink();
    const content = moved(isLink ? readlinkSync(file, 'buffer') : readFileSync(file), from, spellingsOf(to));
    rmSync(file);
    if (isLink) symlinkSync(content, file);
    else {
      writeFileSync(file, content);
      chmodSync(file, stats.mode);
      utimesSync(file, stats.atimeMs / 1000, stats.mtimeMs / 1000);
    }
  }
}
