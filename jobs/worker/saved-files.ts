/** Keeps the changed files of a workspace without git, from one attempt to the next. */

import { lstat, mkdir, readFile, readlink, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { LIMITS } from '../../core/limits.js';
import { isInside } from '../../core/paths.js';

const SavedFile = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('deleted'), path: z.string() }),
  z.object({ kind: z.literal('link'), path: z.string(), target: z.string() }),
  z.object({ kind: z.literal('file'), path: z.string(), mode: z.number(), base64: z.string() }),
]);
export type SavedFile = z.infer<typeof SavedFile>;

/** This leaves room in the outcome for the encoding, and for evidence. */
const MOST_BYTES = LIMITS.outcomeBytes / 4;

/** Null if the files are too large to keep. */
export async function packFiles(folder: string, paths: readonly string[]): Promise<Buffer | null> {
  const saved: SavedFile[] = [];
  let bytes = 0;
  for (const path of paths) {
    const file = join(folder, path);
    const stats = isInside(folder, dirname(path)) ? await lstat(file).catch(() => null) : null;
    bytes += stats?.size ?? 0;
    if (bytes > MOST_BYTES) return null;
    if (stats?.isSymbolicLink()) saved.push({ kind: 'link', path, target: await readlink(file) });
    else if (stats?.isFile())
      saved.push({ kind: 'file', path, mode: stats.mode, base64: await readFile(file, 'base64') });
    else saved.push({ kind: 'deleted', path });
  }
  return Buffer.from(JSON.stringify(saved));
}

export function parseSavedFiles(packed: Buffer): SavedFile[] {
  return z.array(SavedFile).parse(JSON.parse(packed.toString()));
}

export async function unpackFiles(packed: Buffer, folder: string): Promise<void> {
  for (const saved of parseSavedFiles(packed)) {
    const file = join(folder, saved.path);
    if (!isInside(folder, dirname(saved.path)))
      throw new Error(`the folder of ${saved.path} has become a link out of the checkout`);
    await rm(file, { recursive: true, force: true });
    if (saved.kind === 'deleted') continue;
    await mkdir(dirname(file), { recursive: true });
    if (saved.kind === 'link') await symlink(saved.target, file);
    else await writeFile(file, saved.base64, { encoding: 'base64', mode: saved.mode });
  }
}
