/** Finds and reads the author's clones of submodules. A `.gitmodules` may be hostile, so no name in it is trusted. */

import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { configValue, parseConfig } from '../../../core/git/config.js';
import { type GitOptions, tryGit } from '../../../core/git/git.js';
import { isInside } from '../../../core/paths.js';
import { textOf } from '../lent/files.js';
import type { PrivateRepository } from '../private-repository.js';
import { SUBMODULE } from './entry.js';
import { historyIn, LIST_REFS, type SourceRepository } from './source.js';

export interface Submodule {
  name: string;
  path: string;
  url: string;
  commit: string;
}

/** The submodules that a commit both records and declares. git leaves any other empty too. */
export async function submodulesOf(repository: PrivateRepository, commit: string): Promise<Submodule[]> {
  const config = parseConfig(
    (await repository.tryRun(['config', '-z', '--no-includes', '--blob', `${commit}:.gitmodules`, '--list'])) ?? '',
  );
  if (config.length === 0) return [];
  const names = new Map(
    config.flatMap(([key, path]) => {
      const name = /^submodule\.(.+)\.path$/.exec(key)?.[1];
      return name && isSafeName(name) ? [[path.replace(/\/$/, ''), name] as const] : [];
    }),
  );
  return (await repository.entriesOf(commit)).flatMap(({ mode, path, object }) => {
    const name = names.get(path);
    if (mode !== SUBMODULE || name === undefined) return [];
    return { name, path, url: configValue(config, `submodule.${name}.url`) ?? '', commit: object };
  });
}

function isSafeName(name: string): boolean {
  return name.split(/[/\\]/).every((part) => !['', '.', '..'].includes(part));
}

/** The git folders that may hold a submodule. A linked worktree may have its own, or only the main one's. */
export function clonesOf(parent: SourceRepository, { name, path }: Submodule): string[] {
  const isClone = (folder: string): boolean => ['HEAD', 'objects'].every((entry) => existsSync(join(folder, entry)));
  const kept = [...new Set([parent.gitFolder, parent.commonFolder])]
    .map((folder) => join(folder, 'modules'))
    .flatMap((modules) => (isClone(join(modules, name)) && isInside(modules, name) ? join(modules, name) : []));
  if (kept.length > 0) return kept;
  // Any other repository in the author's folders is private, even if a commit calls it a submodule.
  const isRegistered = parent.config.some(([key]) => key === `submodule.${name}.url`);
  if (!isRegistered || !existsSync(parent.top) || !isInside(parent.top, path)) return [];
  return [gitFolderIn(join(parent.top, path))].filter(isClone);
}

function gitFolderIn(top: string): string {
  return resolve(top, /^gitdir: (.*)/.exec(textOf(join(top, '.git')) ?? '')?.[1] ?? '.git');
}

/** Only its settings and refs are listed there. Its objects are read through a git folder of Steward's own. */
export async function readClone(parent: SourceRepository, gitFolder: string, path: string): Promise<SourceRepository> {
  const options: GitOptions = { env: { GIT_DIR: gitFolder, GIT_WORK_TREE: gitFolder, GIT_ALLOW_PROTOCOL: '' } };
  const config = parseConfig((await tryGit(gitFolder, ['config', '--list', '-z'], options)) ?? '');
  return {
    top: join(parent.top, path),
    gitFolder,
    commonFolder: gitFolder,
    config,
    settings: { ...parent.settings, localAttributes: '' },
    ...historyIn(gitFolder, (await tryGit(gitFolder, LIST_REFS, options)) ?? ''),
  };
}
