import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { GitBase } from '../../../core/records/order.js';
import type { PrivateRepository } from '../private-repository.js';
import { addCachedHistory } from './history-cache.js';
import { writePack } from './pack.js';
import type { Ref } from './source.js';

type Base = Pick<GitBase, 'commit' | 'branch'>;

/** All the history that an attempt's checkouts can read. */
export interface History {
  /** Holds `objects`, and the `lfs` folder that git-lfs looks for next to it. */
  folder: string;
  refs: Ref[];
}

/**
 * Copies what the base and the visible refs reach. The author's own object folder cannot be lent, because it also holds
 * the stash, what was staged or amended away, and the work of other commissions.
 */
export async function copyHistory(
  repository: PrivateRepository,
  base: Base,
  isBlind: boolean,
  cacheFolder: string,
  folder = join(repository.scratch, 'history'),
): Promise<History> {
  const packs = join(folder, 'objects', 'pack');
  mkdirSync(packs, { recursive: true });
  const refs = await withoutBroken(repository, isBlind ? await refsUpTo(repository, base) : repository.source.refs);
  // A base that holds unmerged work is left out of the cache, because the next attempt could not use it.
  const lastingTips = [...refs.map(({ object }) => object), ...(isBlind || refs.length === 0 ? [base.commit] : [])];
  const tips = [...new Set(lastingTips)];
  const included = await addCachedHistory(repository, tips, cacheFolder, packs);
  await writePack(repository, packs, [base.commit, ...tips], included);
  return { folder, refs };
}

/** One ref that points to a lost object must not stop all work. */
async function withoutBroken(repository: PrivateRepository, refs: Ref[]): Promise<Ref[]> {
  const found = await repository.lookUp(refs.map(({ object }) => object));
  return refs.filter(({ object }) => found.has(object));
}

/** The refs of a trial's cell: no branch, and nothing newer than the base, since that may hold another cell's answer. */
async function refsUpTo(repository: PrivateRepository, { commit, branch }: Base): Promise<Ref[]> {
  const args = ['for-each-ref', '--format=%(refname)', '--merged', commit, 'refs/tags', 'refs/remotes'];
  const older = new Set((await repository.run(args)).split('\n'));
  return repository.source.refs.flatMap((ref) => {
    if (older.has(ref.name)) return ref;
    const isUpstream = [ref.name, ref.target].includes(`refs/remotes/origin/${branch}`);
    return isUpstream ? { ...ref, object: commit } : [];
  });
}
