import { existsSync, lstatSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { nearestFolderWith } from '../paths.js';
import { findRepository, git, splitNul } from './git.js';

/** Settings in the order that git reads them, so the last value of a key wins. */
export type GitConfig = [key: string, value: string][];

/** A repository's folders, and its configuration from every level, with includes followed. */
export interface RepositoryDetails {
  top: string;
  gitFolder: string;
  /** The git folder that all linked worktrees share. */
  commonFolder: string;
  config: GitConfig;
}

export async function readRepositoryDetails(folder: string): Promise<RepositoryDetails> {
  const [folders, listed] = await Promise.all([foldersOf(folder), git(folder, ['config', '--list', '-z'])]);
  return { ...folders, config: parseConfig(listed) };
}

async function foldersOf(folder: string): Promise<Omit<RepositoryDetails, 'config'>> {
  // The usual layout needs no call to git, once the repository has been found.
  const nearest = nearestFolderWith(folder, ['.git']);
  if (nearest !== null && nearest === (await findRepository(folder))?.top) {
    const gitFolder = join(nearest, '.git');
    if (lstatSync(gitFolder).isDirectory() && !existsSync(join(gitFolder, 'commondir')))
      return { top: nearest, gitFolder, commonFolder: gitFolder };
  }
  const listed = await git(folder, ['rev-parse', '--show-toplevel', '--absolute-git-dir', '--git-common-dir']);
  const [top = '', gitFolder = '', commonFolder = ''] = listed.split('\n');
  return { top, gitFolder, commonFolder: resolve(folder, commonFolder) };
}

/** Reads what `git config --list -z` prints. */
export function parseConfig(listed: string): GitConfig {
  return splitNul(listed).map((entry) => {
    const [key = '', ...lines] = entry.split('\n');
    return [key, lines.length === 0 ? 'true' : lines.join('\n')];
  });
}

/** git lists a key's section and name in lower case, so `key` must be written that way. */
export function configValue(config: GitConfig, key: string): string | undefined {
  return config.findLast(([name]) => name === key)?.[1];
}

export function isTrue(value: string | undefined): boolean {
  return /^(true|yes|on|1)$/i.test(value ?? '');
}

/** The text of a configuration file. */
export function formatConfig(config: GitConfig): string {
  const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  return config
    .map(([key, value]) => {
      const [, section, subsection, name] = /^([^.]+)\.(?:(.*)\.)?([^.]+)$/.exec(key) ?? [];
      const header = subsection === undefined ? section : `${section} ${quote(subsection)}`;
      return `[${header}]\n${name} = ${quote(value)}\n`;
    })
    .join('');
}

/** The keys whose values are the commands of filters and merge drivers. */
export const FILTER_COMMAND = /^filter\..+\.(clean|smudge|process)$/;
export const MERGE_DRIVER = /^merge\..+\.driver$/;
