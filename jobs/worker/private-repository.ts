import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { StewardError } from '../../core/errors.js';
import { type GitConfig, MERGE_DRIVER } from '../../core/git/config.js';
import { type GitOptions, git, joinNul, readBlob, runGit, tryGit } from '../../core/git/git.js';
import { variablesFor } from '../../core/git/identity.js';
import { checkSize, LIMITS } from '../../core/limits.js';
import type { ProcessResult } from '../../core/process/run.js';
import { type Identity, STEWARD_IDENTITY } from '../../core/records/identity.js';
import { BUNDLED_REF } from '../../core/records/order.js';
import { succeeded } from '../../core/records/receipt.js';
import { SECOND } from '../../core/time/duration.js';
import type { Difference, Entry } from './git/entry.js';
import { writeGitFolder } from './git/git-folder.js';
import { type Outline, outlineAfter, sharedOutline } from './git/outline.js';
import { isPartialClone, type SourceRepository } from './git/source.js';

const CHANGE_BY_STATUS: Record<string, Difference['how']> = { A: 'added', D: 'deleted' };

/**
 * The git folder that Steward keeps for one attempt. It reads only its own configuration, so it never runs a filter,
 * hook or helper that the author or a command configured. Work trees are named folders next to it.
 */
export class PrivateRepository {
  readonly folder: string;
  // What git has said about objects, which never change. Each answer would otherwise cost a process.
  private readonly found = new Map<string, string>();
  private readonly outlines = new Map<string, Outline>();
  private readonly compared = new Map<string, Difference[]>();
  private readonly texts = new Map<string, string>();

  constructor(
    readonly scratch: string,
    readonly source: SourceRepository,
  ) {
    this.folder = join(scratch, 'git');
    // A merge driver that is not defined would fall back to a merge by lines, which the author has ruled out.
    const failingDrivers = source.config.flatMap(
      ([key]): GitConfig => (MERGE_DRIVER.test(key) ? [[key, 'false']] : []),
    );
    writeGitFolder(this.folder, source, {
      head: 'ref: refs/heads/none',
      refs: source.refs,
      alternates: [join(source.commonFolder, 'objects')],
      config: [['core.bare', 'true'], ...failingDrivers],
    });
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

  /** The id of the object that each name, such as `COMMIT^{tree}`, stands for. A missing one is left out. */
  async lookUp(names: readonly string[]): Promise<ReadonlyMap<string, string>> {
    const unknown = [...new Set(names)].filter((name) => !this.found.has(name));
    if (unknown.length === 0) return this.found;
    const input = unknown.map((name) => `${name}\n`).join('');
    const lines = (await this.run(['cat-file', '--batch-check=%(objectname)'], undefined, { input })).split('\n');
    for (const [index, name] of unknown.entries()) {
      const line = lines[index] ?? '';
      if (/^\w+$/.test(line)) this.found.set(name, line);
    }
    return this.found;
  }

  async treeOf(commit: string): Promise<string> {
    const tree = (await this.lookUp([treeName(commit)])).get(treeName(commit));
    if (tree === undefined) throw new StewardError('git-failed', `the repository lacks the commit ${commit}`);
    return tree;
  }

  async hasCommit(commit: string): Promise<boolean> {
    return (await this.lookUp([treeName(commit)])).has(treeName(commit));
  }

  /** A commit's tree if that is known, so that an answer about either serves for both. */
  private keyOf(commitOrTree: string): string {
    return this.found.get(treeName(commitOrTree)) ?? commitOrTree;
  }

  async outline(tree: string): Promise<Outline> {
    const key = this.keyOf(tree);
    const id = `${this.source.top} ${key}`;
    const outline = this.outlines.get(key) ?? (await sharedOutline(id, () => this.entriesOf(tree)));
    this.outlines.set(key, outline);
    return outline;
  }

  /** The text of some small blobs, run together with git's headers between them. A missing one gives no text. */
  async textOf(blobs: readonly string[]): Promise<string> {
    if (blobs.length === 0) return '';
    const input = blobs.map((blob) => `${blob}\n`).join('');
    const text = this.texts.get(input) ?? (await this.run(['cat-file', '--batch'], undefined, { input }));
    this.texts.set(input, text);
    return text;
  }

  async contains(commit: string, ancestor: string): Promise<boolean> {
    return (await this.tryRun(['merge-base', '--is-ancestor', ancestor, commit])) !== null;
  }

  /** Null if either is missing, or they share no history. */
  mergeBase(a: string, b: string): Promise<string | null> {
    return this.tryRun(['merge-base', a, b]);
  }

  async tips(): Promise<string[]> {
    const newest = ['--count=50', '--sort=-committerdate', '--format=%(objectname)', 'refs/heads'];
    return (await this.run(['for-each-ref', ...newest])).split('\n').filter(Boolean);
  }

  /**
   * Bundles a commit and its history, without the history of `have`. `what` names the bundle in the error if it is too
   * large.
   */
  async bundle(commit: string, have: readonly string[], what: string): Promise<Buffer> {
    const path = join(this.scratch, 'outgoing.bundle');
    const ref = join(this.folder, BUNDLED_REF);
    mkdirSync(dirname(ref), { recursive: true });
    writeFileSync(ref, `${commit}\n`);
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

  tryRun(args: readonly string[], input = ''): Promise<string | null> {
    return tryGit(this.scratch, args, { env: this.environment(), input });
  }

  runForResult(args: readonly string[], workTree?: string): Promise<ProcessResult> {
    return runGit(join(this.scratch, workTree ?? ''), args, { env: this.environment(workTree) });
  }

  private environment(workTree?: string, options: GitOptions = {}): NodeJS.ProcessEnv {
    const cwd = join(this.scratch, workTree ?? '');
    return {
      GIT_DIR: this.folder,
      GIT_WORK_TREE: workTree && cwd,
      GIT_INDEX_FILE: this.indexOf(workTree ?? 'overlay'),
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CONFIG_GLOBAL: undefined,
      HOME: this.folder,
      XDG_CONFIG_HOME: undefined,
      ...options.env,
    };
  }

  /** The entries of a work tree's index. */
  async entries(workTree: string): Promise<Entry[]> {
    const listed = await this.run(['ls-files', '--stage', '-z'], workTree);
    return parseEntries(listed, /(\d+) (\w+) \d\t([^\0]+)\0/g);
  }

  async entriesOf(tree: string): Promise<Entry[]> {
    return parseEntries(await this.run(['ls-tree', '-r', '-z', tree]), /(\d+) \w+ (\w+)\t([^\0]+)\0/g);
  }

  async stage(entries: readonly Entry[], workTree?: string): Promise<void> {
    if (entries.length === 0) return;
    const input = joinNul(entries.map(({ mode, object, path }) => `${mode} ${object}\t${path}`));
    await this.run(['update-index', '-z', '--index-info'], workTree, { input });
  }

  writeTree(workTree?: string): Promise<string> {
    return this.run(['write-tree', ...(isPartialClone(this.source) ? ['--missing-ok'] : [])], workTree);
  }

  readBlob(object: string): Promise<Buffer> {
    return readBlob(this.scratch, object, { env: this.environment() });
  }

  /** With `asFile`, the content gets the line endings and encoding that the attributes of that file ask for. */
  writeBlob(content: Buffer, asFile?: { workTree: string; path: string }): Promise<string> {
    const file = join(this.scratch, 'blob');
    writeFileSync(file, content);
    return this.run(['hash-object', '-w', asFile ? `--path=${asFile.path}` : '--no-filters', file], asFile?.workTree);
  }

  async differences(from: string, to: string): Promise<readonly Difference[]> {
    const fromKey = this.keyOf(from);
    const toKey = this.keyOf(to);
    if (fromKey === toKey) return [];
    const differences =
      this.compared.get(`${fromKey} ${toKey}`) ??
      parseDifferences(await this.run(['diff-tree', '-r', '-z', '--no-renames', from, to]));
    this.compared.set(`${fromKey} ${toKey}`, differences);
    const before = this.outlines.get(fromKey);
    const after = before && outlineAfter(before, differences);
    if (after) this.outlines.set(toKey, after);
    return differences;
  }

  /** A file's whole text. Null if the commit has no file there. */
  async read(commit: string, path: string): Promise<string | null> {
    const { ending, stdout } = await this.runForResult(['cat-file', 'blob', `${commit}:${path}`]);
    return succeeded(ending) ? stdout : null;
  }

  /** The tree that results from putting `entries` in a commit or tree. */
  async overlay(commit: string, entries: readonly Entry[]): Promise<string> {
    await this.run(['read-tree', commit]);
    await this.stage(entries);
    return this.writeTree();
  }

  async commit(
    tree: string,
    parents: readonly string[],
    message: string,
    at: number,
    author: Identity = this.source.settings.identity ?? STEWARD_IDENTITY,
  ): Promise<string> {
    const date = `@${Math.floor(at / SECOND)} +0000`;
    const env = { ...variablesFor(author), GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const args = ['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])];
    const commit = await this.run(args, undefined, { input: message, env });
    this.found.set(treeName(commit), tree);
    return commit;
  }
}

export function treeName(commit: string): string {
  return `${commit}^{tree}`;
}

function parseDifferences(raw: string): Difference[] {
  return [...raw.matchAll(/:\d+ (\d+) \w+ (\w+) (\w)\0([^\0]+)\0/g)].map(
    ([, mode = '', object = '', status = '', path = '']) => ({
      path,
      how: CHANGE_BY_STATUS[status] ?? 'modified',
      mode,
      object,
    }),
  );
}

function parseEntries(listed: string, pattern: RegExp): Entry[] {
  return [...listed.matchAll(pattern)].map(([, mode = '', object = '', path = '']) => ({ path, mode, object }));
}
