/**
 * Packing a long history takes seconds, so one pack is kept: all that one commit reaches. It is used only for a base
 * that descends from that commit, and so holds nothing that the base does not.
 */

import { randomUUID } from 'node:crypto';
import { constants } from 'node:fs';
import { copyFile, link, mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { GitBase } from '../../../core/records/order.js';
import { sha256 } from '../../../core/text/text.js';
import type { PrivateRepository } from '../private-repository.js';
import { writePack } from './pack.js';

/** Newer commits are packed for each attempt. Past this many, the cache is made again. */
const MOST_COMMITS_BEHIND = 500;

/** Puts most of the base's history in the empty folder `packs`. Returns the commit whose history that is. */
export async function addCachedHistory(
  repository: PrivateRepository,
  base: GitBase,
  cacheFolder: string,
  packs: string,
): Promise<string> {
  // A shallow or partial clone can gain objects that an old commit reaches.
  const { shallow, promisorPacks } = repository.source;
  const extent = sha256([shallow, ...promisorPacks].join('\n')).slice(0, 16);
  const entries = await readdir(cacheFolder).catch(() => []);
  for (const entry of entries) {
    const [commit = '', entryExtent] = entry.split('.');
    const isUsable = entryExtent === extent && (await isRecentAncestor(repository, commit, base.commit));
    if (isUsable && (await copyPack(join(cacheFolder, entry), packs))) return commit;
  }

  const commit = (await repository.mergeBase(`refs/heads/${base.branch}`, base.commit)) ?? base.commit;
  await writePack(repository, packs, [commit], null);
  const partial = join(cacheFolder, randomUUID());
  try {
    for (const entry of entries) await rm(join(cacheFolder, entry), { recursive: true, force: true });
    await mkdir(partial, { recursive: true });
    if (await copyPack(packs, partial)) await rename(partial, join(cacheFolder, `${commit}.${extent}`));
  } catch {
    // Another attempt is writing the cache, or the disk is full. This attempt already has its pack.
  }
  await rm(partial, { recursive: true, force: true });
  return commit;
}

async function isRecentAncestor(repository: PrivateRepository, commit: string, base: string): Promise<boolean> {
  if (commit === base) return true;
  const counts = await repository.tryRun(['rev-list', '--count', '--left-right', `${commit}...${base}`]);
  const [ahead, behind] = counts?.split('\t') ?? [];
  return ahead === '0' && Number(behind) <= MOST_COMMITS_BEHIND;
}

/** False, with nothing left in `to`, if the pack cannot be copied whole. Another attempt may be removing it. */
async function copyPack(from: string, to: string): Promise<boolean> {
  const name = (await readdir(from).catch(() => [])).find((file) => file.endsWith('.pack'));
  if (name === undefined) return false;
  const files = [name, name.replace(/pack$/, 'idx')];
  try {
    for (const file of files) await linkOrCopy(join(from, file), join(to, file));
    return true;
  } catch {
    for (const file of files) await rm(join(to, file), { force: true });
    return false;
  }
}

/** For files that are never changed. */
export async function linkOrCopy(from: string, to: string): Promise<void> {
  await link(from, to).catch(async () => {
    await copyFile(from, to, constants.COPYFILE_FICLONE);
    const file = await open(to);
    await file.sync().finally(() => file.close());
  });
}
