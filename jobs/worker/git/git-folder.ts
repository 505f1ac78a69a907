import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { formatConfig, type GitConfig } from '../../../core/git/config.js';
import { STEWARD_IDENTITY } from '../../../core/records/identity.js';
import type { Ref, SourceRepository } from './source.js';

export interface GitFolderContents {
  /** A commit, or `ref: NAME`. */
  head: string;
  refs: readonly Ref[];
  /** The object folders that it reads from. */
  alternates: readonly string[];
  config: GitConfig;
}

/** For commits that a command makes in its checkout. */
export const IDENTITY: GitConfig = [
  ['user.name', STEWARD_IDENTITY.name],
  ['user.email', STEWARD_IDENTITY.email],
];

/** These describe this machine's repository and file system, so they do not travel with an order. */
const LOCAL_KEYS = ['extensions.objectformat', 'core.ignorecase', 'core.precomposeunicode'];

/** The author's settings that decide how files are stored and written. */
export function storingConfigOf({ config, settings }: SourceRepository): GitConfig {
  return [...config.filter(([key]) => LOCAL_KEYS.includes(key)), ...settings.config];
}

/** Writes a git folder that stores and ignores files as the author's does. It has no remote, hook or command. */
export function writeGitFolder(folder: string, source: SourceRepository, contents: GitFolderContents): void {
  const { settings, shallow } = source;
  const { head, refs, alternates } = contents;
  const config: GitConfig = [
    ['core.repositoryformatversion', '1'],
    ['core.attributesfile', join(folder, 'info', 'global-attributes')],
    ...storingConfigOf(source),
    ...contents.config,
  ];
  const directRefs = refs.filter(({ target }) => !target);
  const symbolicRefs = refs.filter(({ target }) => target && directRefs.some(({ name }) => name === target));
  const files: [string, string][] = [
    ['HEAD', `${head}\n`],
    ['config', formatConfig(config)],
    ['packed-refs', directRefs.map(({ object, name }) => `${object} ${name}\n`).join('')],
    ...symbolicRefs.map(({ name, target }): [string, string] => [name, `ref: ${target}\n`]),
    ['objects/info/alternates', alternates.map((path) => `${path}\n`).join('')],
    ['info/exclude', settings.excludes],
    ['info/attributes', settings.localAttributes],
    ['info/global-attributes', settings.globalAttributes],
  ];
  if (shallow) files.push(['shallow', shallow]);
  for (const name of ['refs/heads', 'objects/pack']) mkdirSync(join(folder, name), { recursive: true });
  for (const [name, text] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
