import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { configValue, isTrue, type RepositoryDetails, readRepositoryDetails } from '../../../core/git/config.js';
import { git } from '../../../core/git/git.js';
import { readGitSettings } from '../../../core/git/settings.js';
import type { GitSettings } from '../../../core/records/order.js';

export interface Ref {
  name: string;
  object: string;
  /** The ref that a symbolic ref, such as origin/HEAD, points to. Otherwise empty. */
  target: string;
}

/** The author's repository, or a worker's clone of it. */
export interface SourceRepository extends RepositoryDetails {
  settings: GitSettings;
  /** Branches, tags and remote-tracking refs, without the branches of commissions. */
  refs: Ref[];
  /** The text of git's `shallow` file. Empty unless it is a shallow clone. */
  shallow: string;
  /** The packs that a partial clone has fetched. Empty unless it is a partial clone. */
  promisorPacks: string[];
}

export const LIST_REFS = [
  'for-each-ref',
  '--format=%(refname) %(objectname) %(symref)',
  'refs/heads',
  'refs/tags',
  'refs/remotes',
];

const COMMISSION_BRANCH = /^refs\/(heads|remotes\/[^/]+)\/steward\//;

export async function readSource(folder: string, settings?: GitSettings): Promise<SourceRepository> {
  const [details, listed] = await Promise.all([readRepositoryDetails(folder), git(folder, LIST_REFS)]);
  return {
    ...details,
    settings: settings ?? (await readGitSettings(details)),
    ...historyIn(details.commonFolder, listed),
  };
}

/** `listed` is what git printed for `LIST_REFS`. */
export function historyIn(
  gitFolder: string,
  listed: string,
): Pick<SourceRepository, 'refs' | 'shallow' | 'promisorPacks'> {
  const refs = [...listed.matchAll(/^([^ \n]+) (\w+) (.*)$/gm)]
    .map(([, name = '', object = '', target = '']) => ({ name, object, target }))
    .filter(({ name, target }) => !COMMISSION_BRANCH.test(name) && !COMMISSION_BRANCH.test(target));
  const shallow = join(gitFolder, 'shallow');
  const packs = join(gitFolder, 'objects', 'pack');
  return {
    refs,
    shallow: existsSync(shallow) ? readFileSync(shallow, 'utf8') : '',
    promisorPacks: existsSync(packs) ? readdirSync(packs).filter((name) => name.endsWith('.promisor')) : [],
  };
}

export function isPartialClone({ promisorPacks }: SourceRepository): boolean {
  return promisorPacks.length > 0;
}

/** A sparse checkout of a partial clone lacks files on purpose, and Steward's checkouts then lack the same ones. */
export function mayLackFiles(source: SourceRepository): boolean {
  return isPartialClone(source) && isTrue(configValue(source.config, 'core.sparsecheckout'));
}
