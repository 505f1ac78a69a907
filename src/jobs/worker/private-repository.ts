import { join } from 'node:path';
import { SECOND } from '../../core/duration.js';
import { type GitOptions, git } from '../../core/git.js';
import type { Changes } from '../../core/records/order.js';

export const STEWARD_NAME = 'Steward';
export const STEWARD_EMAIL = 'steward@localhost';

/** One path that differs between two trees, with what the second has there. */
export interface Difference {
  path: string;
  how: Changes['files'][number]['how'];
  mode: string;
  object: string;
  /** It was added, deleted, or made executable or a link. */
  modeChanged: boolean;
}

const HOW: Record<string, Difference['how']> = { A: 'added', D: 'deleted' };

/**
 * The git folder that Steward keeps for one attempt. It reads no configuration but its own, so no filter, hook or
 * helper of the author's, or of a command's, can run through it. Work trees are folders beside it, known by name.
 */
export class PrivateRepository {
  readonly folder: string;

  constructor(private readonly scratch: string) {
    this.folder = join(scratch, 'git');
  }

  async borrowFrom(source: string): Promise<void> {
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
  }

  indexOf(workTree: string): string {
    return join(this.scratch, `${workTree}.index`);
  }

  run(args: readonly string[], workTree?: string, options: GitOptions = {}): Promise<string> {
    const cwd = join(this.scratch, workTree ?? '');
    const env = {
      GIT_DIR: this.folder,
      GIT_WORK_TREE: workTree && cwd,
      GIT_INDEX_FILE: this.indexOf(workTree ?? 'overlay'),
      GIT_CONFIG_NOSYSTEM: '1',
      HOME: this.folder,
      XDG_CONFIG_HOME: undefined,
      ...options.env,
    };
    return git(cwd, args, { ...options, env });
  }

  /** The tree of everything in a work tree that git does not ignore. */
  async snapshot(workTree: string): Promise<string> {
    await this.run(['add', '--all'], workTree);
    return this.run(['write-tree'], workTree);
  }

  async differences(from: string, to: string): Promise<Difference[]> {
    const raw = await this.run(['diff-tree', '-r', '-z', '--no-renames', from, to]);
    return [...raw.matchAll(/:(\d+) (\d+) \w+ (\w+) (\w)\0([^\0]+)\0/g)].map(
      ([, before, mode = '', object = '', status = '', path = '']) => {
        return { path, how: HOW[status] ?? 'modified', mode, object, modeChanged: before !== mode };
      },
    );
  }

  /** The tree that results from laying `differences` over a commit. */
  async overlay(commit: string, differences: readonly Difference[]): Promise<string> {
    const input = differences.map(({ mode, object, path }) => `${mode} ${object}\t${path}\0`).join('');
    await this.run(['read-tree', commit]);
    await this.run(['update-index', '-z', '--index-info'], undefined, { input });
    return this.run(['write-tree']);
  }

  commit(tree: string, parent: string, message: string, at: number): Promise<string> {
    const env: NodeJS.ProcessEnv = {};
    for (const role of ['AUTHOR', 'COMMITTER']) {
      env[`GIT_${role}_NAME`] = STEWARD_NAME;
      env[`GIT_${role}_EMAIL`] = STEWARD_EMAIL;
      env[`GIT_${role}_DATE`] = `@${Math.floor(at / SECOND)} +0000`;
    }
    return this.run(['commit-tree', tree, '-p', parent], undefined, { input: message, env });
  }

  async lineCounts(
    from: string,
    to: string,
    ...flags: string[]
  ): Promise<{ insertions: number; deletions: number; binary: number }> {
    const counts = { insertions: 0, deletions: 0, binary: 0 };
    const stat = await this.run(['diff-tree', '-r', '--no-renames', '--numstat', ...flags, from, to]);
    for (const [, added, removed] of stat.matchAll(/^(\d+|-)\t(\d+|-)\t/gm)) {
      if (added === '-') counts.binary += 1;
      counts.insertions += Number(added) || 0;
      counts.deletions += Number(removed) || 0;
    }
    return counts;
  }
}
