import { type ChangedFile, type FileVersion, MODES } from '../diff/changed-file.js';
import type { Range } from './file-changes.js';
import { parsePointer } from './lfs.js';
import type { ObjectReader } from './object-reader.js';

/** Neither the author's settings nor the change's own may leave anything out. */
export const SHOW_EVERYTHING = ['--no-ext-diff', '--no-textconv', '--ignore-submodules=none'];

const HOW_BY_STATUS: Record<string, ChangedFile['how']> = { A: 'added', D: 'deleted', R: 'renamed', C: 'copied' };

/** An LFS pointer has this many bytes, by the digits of its size and its line endings. */
const POINTER_BYTES = { least: 126, most: 145 };

/** Every file that differs between two commits, in git's order. No patch is read. */
export async function listChangedFiles(reader: ObjectReader, { from, to }: Range): Promise<ChangedFile[]> {
  const flags = ['-r', '-z', '-C', '--raw', '--numstat', ...SHOW_EVERYTHING];
  const files = parseListing(await reader.run(['diff-tree', ...flags, from, to]));
  const versions = files.flatMap(({ before, after }) => [before, after]).filter(isBlob);
  const sizes = await reader.sizesOf(versions.map(({ object }) => object));
  for (const version of versions) version.bytes = sizes.get(version.object) ?? 0;

  const mayBePointers = versions.filter(({ bytes }) => bytes >= POINTER_BYTES.least && bytes <= POINTER_BYTES.most);
  const contents = await reader.contentsOf(mayBePointers.map(({ object }) => object));
  for (const version of mayBePointers) version.lfs = parsePointer(contents.get(version.object) ?? Buffer.alloc(0));
  return files;
}

export function isBlob(version: FileVersion | null): version is FileVersion {
  return version !== null && version.mode !== MODES.submodule;
}

/** Git prints every file's modes and paths, and then every file's line counts in the same order. */
function parseListing(listing: string): ChangedFile[] {
  const fields = listing.split('\0').reverse();
  const next = (): string => fields.pop() ?? '';
  const files: ChangedFile[] = [];
  while (fields.at(-1)?.startsWith(':')) {
    const [oldMode = '', newMode = '', oldObject = '', newObject = '', status = ''] = next().slice(1).split(' ');
    const how = HOW_BY_STATUS[status.charAt(0)] ?? 'modified';
    const oldPath = next();
    const path = hasTwoPaths(how) ? next() : oldPath;
    const before = how === 'added' ? null : { path: oldPath, mode: oldMode, object: oldObject, bytes: 0, lfs: null };
    const after = how === 'deleted' ? null : { path, mode: newMode, object: newObject, bytes: 0, lfs: null };
    files.push({ path, how, before, after, lines: null });
  }
  for (const file of files) {
    const [added, removed] = next().split('\t');
    if (added !== '-') file.lines = { added: Number(added), removed: Number(removed) };
    if (hasTwoPaths(file.how)) fields.splice(-2);
  }
  return files;
}

function hasTwoPaths(how: ChangedFile['how']): boolean {
  return how === 'renamed' || how === 'copied';
}
