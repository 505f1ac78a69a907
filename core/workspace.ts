import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { StewardError } from './errors.js';
import { ignoreContents, isAbsent, linkState, removeOldLink } from './state/link.js';
import { type StatePaths, stateInGitFolder } from './state/location.js';

export const CONFIG_FILE = 'steward.yaml';
export const CONSTITUTION_FILE = 'constitution.md';
export const STATE_FOLDER = '.steward';

/** Paths that no work may change, whatever the configuration says. */
export const ALWAYS_PROTECTED: readonly string[] = [CONFIG_FILE, CONSTITUTION_FILE, STATE_FOLDER];

/** The locations of a workspace's files. All paths are absolute. */
export interface Workspace extends StatePaths {
  database: string;
  token: string;
  /** The file with the token that gives access only to the podcast feed and its media. */
  feedToken: string;
  reports: string;
  /** The folder for each attempt's bundle and evidence. */
  attempts: string;
  /** The local worker's own folder. */
  worker: string;
  /** The list of temporary folders that are in use. */
  scratch: string;
  /** A file that is written to wake the lease holder. */
  doorbell: string;
  /** A file of environment variables, for when Steward is not started from a shell. */
  env: string;
  logs: string;
  /** A copy of the last valid configuration. It stays in force while steward.yaml is invalid. */
  lastGoodConfig: string;
  /** What of steward.yaml the author has written or allowed. */
  approvals: string;
}

export function workspaceAt(root: string): Workspace {
  return withState(root, stateInGitFolder(root) ?? join(root, STATE_FOLDER));
}

/** A workspace that keeps its state in `.steward` itself, even inside a repository. */
export function workspaceWithOwnState(root: string): Workspace {
  return withState(root, join(root, STATE_FOLDER));
}

function withState(root: string, state: string): Workspace {
  return {
    root,
    state,
    stateLink: join(root, STATE_FOLDER),
    database: join(state, 'steward.db'),
    token: join(state, 'token'),
    feedToken: join(state, 'feed-token'),
    reports: join(state, 'reports'),
    attempts: join(state, 'attempts'),
    worker: join(state, 'worker'),
    scratch: join(state, 'scratch'),
    doorbell: join(state, 'doorbell'),
    env: join(state, 'env'),
    logs: join(state, 'logs'),
    lastGoodConfig: join(state, 'last-good.yaml'),
    approvals: join(state, 'approved.json'),
  };
}

/** The folder that the author named, else the nearest one upward that looks like a workspace, else `cwd`. */
export function findWorkspace(cwd: string, named?: string): Workspace {
  if (named !== undefined) {
    const root = resolve(cwd, named);
    if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
      throw new StewardError('usage', `-C ${named}: there is no such folder.`);
    }
    return workspaceAt(realpathSync(root));
  }
  return nearestWorkspace(cwd) ?? workspaceAt(cwd);
}

function nearestWorkspace(folder: string): Workspace | null {
  const workspace = workspaceAt(folder);
  const signs = [join(folder, CONFIG_FILE), join(folder, '.git'), workspace.state];
  if (signs.some((path) => existsSync(path)) || !isAbsent(workspace.stateLink)) return workspace;
  return dirname(folder) === folder ? null : nearestWorkspace(dirname(folder));
}

/** Makes the state folder. Only the author can read it, and git ignores it. */
export function makeStateFolder(workspace: Workspace): void {
  if (!existsSync(workspace.state)) {
    removeOldLink(workspace);
    mkdirSync(workspace.state, { recursive: true, mode: 0o700 });
    linkState(workspace);
  }
  ignoreContents(workspace.state);
}

export function bundlePath(workspace: Workspace, attempt: string): string {
  return join(workspace.attempts, attempt, 'candidate.bundle');
}

export function evidenceFolder(workspace: Workspace, attempt: string): string {
  return join(workspace.attempts, attempt, 'evidence');
}
