import { cpSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { codeOf, StewardError } from '../../core/errors.js';
import { type GitOptions, git, runGit, tryGit } from '../../core/git/git.js';
import { checkSize, LIMITS } from '../../core/limits.js';
import { isInside } from '../../core/paths.js';
import { BUNDLED_REF, type Changes } from '../../core/records/order.js';
import { succeeded } from '../../core/records/receipt.js';
import { clip, oneLine } from '../../core/text/text.js';
import { SECOND } from '../../core/time/duration.js';

export const STEWARD_NAME = 'Steward';
export const STEWARD_EMAIL = 'steward@localhost';
export const STEWARD_GIT_IDENTITY: NodeJS.ProcessEnv = {
  GIT_AUTHOR_NAME: STEWARD_NAME,
  GIT_AUTHOR_EMAIL: STEWARD_EMAIL,
  GIT_COMMITTER_NAME: STEWARD_NAME,
  GIT_COMMITTER_EMAIL: STEWARD_EMAIL,
};

/** A path that differs between two trees, with its mode and object in the second tree. */
export interface Difference {
  path: string;
  how: Changes['files'][number]['how'];
  mode: string;
  object: string;
}

const CHANGE_BY_STATUS: Record<string, Difference['how']> = { A: 'added', D: 'deleted' };

/**
 * The git folder that Steward keeps for one attempt. It reads only its own configuration, so it never runs a filter,
 * hook or helper that the author or a command configured. Work trees are named folders next to it.
 */
export class PrivateRepository {
  readonly folder: string;
  /** The tree of each commit. */
  private readonly trees = new Map<string, string>();

  constructor(private readonly scratch: string) {
    this.folder = join(scratch, 'git');
  }

  async cloneShared(source: string): Promise<void> {
    await git(this.scratch, [
      'clone',
      '--quiet',
      '--bare',
      '--shared',
      '--template=',
      '-o',
      'origin',
      source,
      this.folder,
    ]);
    await this.run(['config', '--remove-section', 'remote.origin']);
    // Files that the author excludes in .git/info/exclude stay out of a candidate too.
    const excluded = join(this.objectFolders()[1] ?? '', '..', 'info', 'exclude');
    if (existsSync(excluded)) cpSync(excluded, join(this.folder, 'info', 'exclude'), { dereference: true });
  }

  /** Its own objects, then the workspace's, then any that the workspace borrows in turn. */
  objectFolders(): string[] {
    const folders = new Set([join(this.folder, 'objects')]);
    for (const folder of folders) {
      const list = join(folder, 'info', 'alternates');
      const lines = existsSync(list) ? readFileSync(list, 'utf8').split('\n') : [];
      for (const line of lines) if (line) folders.add(resolve(folder, line));
    }
    return [...folders];
  }

  async treeOf(commit: string): Promise<string> {
    const tree = this.trees.get(commit) ?? (await this.run(['rev-parse', '--verify', `${commit}^{tree}`]));
    this.trees.set(commit, tree);
    return tree;
  }

  hasCommit(commit: string): Promise<boolean> {
    return gitSucceeds(this.treeOf(commit));
  }

  contains(commit: string, ancestor: string): Promise<boolean> {
    return gitSucceeds(this.run(['merge-base', '--is-ancestor', ancestor, commit]));
  }

  /** Null if either is missing, or they share no history. */
  mergeBase(a: string, b: string): Promise<string | null> {
    return tryGit(this.scratch, ['merge-base', a, b], { env: this.environment() });
  }

  async tips(): Promise<string[]> {
    const newest = ['--count=50', '--sort=-committerdate', '--format=%(objectname)', 'refs/heads'];
    return (await this.run(['for-each-ref', ...newest])).split('\n').filter(Boolean);
  }

  async dropBranches(): Promise<void> {
    const listed = await this.run(['for-each-ref', '--format=delete %(refname)', 'refs/heads']);
    if (listed) await this.run(['update-ref', '--stdin'], undefined, { input: `${listed}\n` });
  }

  /**
   * Bundles a commit and its history, without the history of `have`. `what` names the bundle in the error if it is too
   * large.
   */
  async bundle(commit: string, have: readonly string[], what: string): Promise<Buffer> {
    const path = join(this.scratch, 'outgoing.bundle');
    await this.run(['update-ref', BUNDLED_REF, commit]);
    await this.run(['bundle', 'create', '--quiet', path, '--ignore-missing', BUNDLED_REF, '--not', ...have]);
    checkSize(what, statSync(path).size, LIMITS.outcomeBytes);
    return readFileSync(path);
  }

  async unbundle(bundle: Buffer): Promise<void> {
    const path = join(this.scratch, 'incoming.bundle');
    writeFileSync(path, bundle);
    await this.run(['bundle', 'unbundle', path]);
  }

  indexOf(workTree: string): string {
    return join(this.scratch, `${workTree}.index`);
  }

  run(args: readonly string[], workTree?: string, options: GitOptions = {}): Promise<string> {
    return git(join(this.scratch, workTree ?? ''), args, { ...options, env: this.environment(workTree, options) });
  }

  /** The tree that merging two commits gives, or the files in which they conflict. */
  async merge(ours: string, theirs: string): Promise<{ tree: string } | { conflicts: string[] }> {
    const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs];
    const { ending, stdout, stderr } = await runGit(this.scratch, args, { env: this.environment() });
    const [tree, ...conflicts] = stdout.split('\0').filter(Boolean);
    if (tree) return succeeded(ending) ? { tree } : { conflicts };
    throw new StewardError('git-failed', `git merge-tree, which needs git 2.38, failed: ${clip(oneLine(stderr), 200)}`);
  }

  private environment(workTree?: string, options: GitOptions = {}): NodeJS.ProcessEnv {
    const cwd = join(this.scratch, workTree ?? '');
    return {
      GIT_DIR: this.folder,
      GIT_WORK_TREE: workTree && cwd,
      GIT_INDEX_FILE: this.indexOf(workTree ?? 'overlay'),
      GIT_CONFIG_NOSYSTEM: '1',
      HOME: this.folder,
      XDG_CONFIG_HOME: undefined,
      ...options.env,
    };
  }

  /** The tree of everything in a work tree that git does not ignore. */
  async snapshot(workTree: string): Promise<string> {
    // git would look into a repository that a command made at a submodule's path, and obey its configuration.
    const top = join(this.scratch, workTree);
    const entries = await this.run(['ls-files', '--stage', '-z'], workTree);
    for (const [, path = ''] of entries.matchAll(/(?:^|\0)160000 \w+ \d\t([^\0]+)/g)) {
      if (isInside(top, path) && existsSync(join(top, path, '.git')))
        rmSync(join(top, path, '.git'), { recursive: true });
    }
    await this.run(['add', '--all'], workTree);
    return this.run(['write-tree'], workTree);
  }

  async differences(from: string, to: string): Promise<Difference[]> {
    const raw = await this.run(['diff-tree', '-r', '-z', '--no-renames', from, to]);
    return [...raw.matchAll(/:\d+ (\d+) \w+ (\w+) (\w)\0([^\0]+)\0/g)].map(
      ([, mode = '', object = '', status = '', path = '']) => ({
        path,
        how: CHANGE_BY_STATUS[status] ?? 'modified',
        mode,
        object,
      }),
    );
  }

  /** A file's whole text. Null if the commit has no file there. */
  async read(commit: string, path: string): Promise<string | null> {
    const { ending, stdout } = await runGit(this.scratch, ['cat-file', 'blob', `${commit}:${path}`], {
      env: this.environment(),
    });
    return succeeded(ending) ? stdout : null;
  }

  /** The tree that results from applying `differences` to a commit. */
  async overlay(commit: string, differences: readonly Difference[]): Promise<string> {
    const input = differences.map(({ mode, object, path }) => `${mode} ${object}\t${path}\0`).join('');
    await this.run(['read-tree', commit]);
    await this.run(['update-index', '-z', '--index-info'], undefined, { input });
    return this.run(['write-tree']);
  }

  async commit(tree: string, parents: readonly string[], message: string, at: number): Promise<string> {
    const date = `@${Math.floor(at / SECOND)} +0000`;
    const env = { ...STEWARD_GIT_IDENTITY, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const args = ['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])];
    const commit = await this.run(args, undefined, { input: message, env });
    this.trees.set(commit, tree);
    return commit;
  }

  /** The added lines of each file. A file that .gitattributes marks as binary is included too. */
  async addedLines(from: string, to: string): Promise<Map<string, string>> {
    const patch = await this.run(['diff-tree', '-r', '-M', '--text', '--unified=0', '--no-prefix', from, to]);
    return new Map(
      patch.split(/(?:^|\n)diff --git /).flatMap((section): [string, string][] => {
        const [header, ...added] = section.split('\n').filter((line) => line.startsWith('+'));
        return header ? [[header.slice('+++ '.length).trim(), added.map((line) => line.slice(1)).join('\n')]] : [];
      }),
    );
  }

  async lineCounts(from: string, to: string): Promise<{ insertions: number; deletions: number }> {
    const counts = { insertions: 0, deletions: 0 };
    const stat = await this.run(['diff-tree', '-r', '--no-renames', '--numstat', from, to]);
    for (const [, added, removed] of stat.matchAll(/^(\d+|-)\t(\d+|-)\t/gm)) {
      counts.insertions += Number(added) || 0;
      counts.deletions += Number(removed) || 0;
    }
    return counts;
  }
}

/** For a git command that answers "no" by failing. */
async function gitSucceeds(command: Promise<string>): Promise<boolean> {
  try {
    await command;
    return true;
  } catch (error) {
    if (codeOf(error) === 'git-failed') return false;
    throw error;
  }
}
