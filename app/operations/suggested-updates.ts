import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { StewardError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { readText } from '../../core/text/text.js';

/** A project's files, by their paths from the top of the workspace. */
export interface Project {
  root: string;
  has(path: string): boolean;
  /** Empty if the file is missing or cannot be read. */
  read(path: string): string;
  /** True if each checkout gets the project's Node packages. */
  hasNodePackages: boolean;
}

export function projectAt(root: string, hasNodePackages: boolean): Project {
  const has = (path: string): boolean => existsSync(join(root, path));
  const read = (path: string): string => {
    try {
      return has(path) ? readText(join(root, path), path, LIMITS.editedBytes, 'usage') : '';
    } catch (error) {
      // A suggestion is not worth stopping `init` for.
      if (error instanceof StewardError) return '';
      throw error;
    }
  };
  return { root, has, read, hasNodePackages };
}

export interface ChoreCommand {
  tool: string;
  run: string;
  /** For the command, or for its check. */
  needsNetwork: boolean;
  /** In place of the check "test". */
  check?: string | undefined;
}

export function nodeManagerOf({ has }: Project): 'pnpm' | 'yarn' | 'npm' | null {
  if (has('pnpm-lock.yaml')) return 'pnpm';
  if (has('yarn.lock')) return 'yarn';
  return has('package-lock.json') ? 'npm' : null;
}

/** Only `uv run` tests with the versions of the lockfile. */
export function uvCheckOf({ read }: Project): string | undefined {
  return read('uv.lock').includes('name = "pytest"') ? 'uv run --locked pytest' : undefined;
}

/** The commands that update a project's lockfiles, within the ranges that it allows. */
export function updatersIn(project: Project): ChoreCommand[] {
  const { has, read } = project;
  const manager = nodeManagerOf(project);
  // Yarn 2 dropped `upgrade`, and its `up` without -R would ignore the ranges.
  const yarn = read('yarn.lock').includes('__metadata:') ? "yarn up -R '*' '@*/*'" : 'yarn upgrade';
  const vendor = has('vendor/modules.txt') ? ' && go mod vendor' : '';
  const found = [
    manager && { tool: manager, run: manager === 'yarn' ? yarn : `${manager} update` },
    has('uv.lock') && { tool: 'uv', run: 'uv lock --upgrade', check: uvCheckOf(project) },
    has('Cargo.lock') && { tool: 'cargo', run: 'cargo update' },
    has('go.sum') && { tool: 'go', run: `go get -u -t ./... && go mod tidy${vendor}` },
  ];
  return found.flatMap((command) => (command ? { ...command, needsNetwork: true } : []));
}
