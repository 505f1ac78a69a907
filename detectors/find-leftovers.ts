import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { tryGit } from '../core/git/git.js';
import { liesWithin, nearestFolderWith } from '../core/paths.js';
import { allProcesses, readProcessStat } from '../core/process/identity.js';
import { splitLines } from '../core/text/text.js';
import { SECOND } from '../core/time/duration.js';
import type { Workspace } from '../core/workspace.js';
import { ActivityWatch } from '../models/agents/activity.js';
import { sourcePath } from '../registry/sources/files.js';
import { findOwnWork } from './find-at-risk.js';
import type { Leftovers } from './inputs.js';

const AGENTS = /^(claude|codex|aider|gemini|opencode)$/;

/** Linux counts a process's start in hundredths of a second. */
const TICK_MS = 10;

/**
 * Lists the processes that run in the workspace, and the workspace's other checkouts. Processes are found only on
 * systems that have /proc. A transcript that cannot be read counts as idle.
 */
export async function findLeftovers(
  workspace: Workspace,
  transcripts: readonly string[],
  now: number,
  base?: string,
): Promise<Leftovers> {
  const { root } = workspace;
  const worktrees = await worktreesOf(root);
  const folders = [root, ...worktrees.map(({ path }) => path)];
  const processes = allProcesses().flatMap((pid) => leftoverProcess(pid, folders, now) ?? []);
  const kept = globSync('*', { cwd: join(workspace.worker, 'kept'), onlyDirectories: true, absolute: true });
  const canCheckActivity = transcripts.length > 0 && processes.some(({ kind }) => kind === 'agent');
  const ownWork = await findOwnWork(root, now, base);
  return {
    processes,
    ...(ownWork && { ownWork }),
    checkouts: [
      ...worktrees,
      ...kept.map((path) => ({ path: sourcePath(root, path), kind: 'kept', usedAt: null, unsaved: null }) as const),
    ],
    agentsActiveAt: canCheckActivity ? await new ActivityWatch().activeAt(transcripts, now) : null,
  };
}

function leftoverProcess(pid: number, folders: readonly string[], now: number): Leftovers['processes'][number] | null {
  try {
    const cwd = readlinkSync(`/proc/${pid}/cwd`);
    const record = folders.some((folder) => liesWithin(folder, cwd)) ? readProcessStat(pid) : null;
    if (!record || record.zombie || pid === process.pid) return null;
    const argv = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
    const agent = [record.name, ...argv.slice(0, 2).map((arg) => basename(arg))].find((name) => AGENTS.test(name));
    // A service, a terminal multiplexer and Steward itself are meant to outlive their parent process.
    const isLongLived =
      /\.service$/m.test(readFileSync(`/proc/${pid}/cgroup`, 'utf8')) ||
      /^(tmux|screen|steward)/i.test(record.name) ||
      argv[1] === process.argv[1];
    const isOrphan = !isLongLived && (record.parent === 1 || readProcessStat(record.parent)?.name === 'systemd');
    const age = Number.parseFloat(readFileSync('/proc/uptime', 'utf8')) * SECOND - Number(record.startedAt) * TICK_MS;
    if (!agent && !isOrphan) return null;
    return { pid, name: agent ?? record.name, kind: agent ? 'agent' : 'orphan', startedAt: now - age };
  } catch {
    // The process has exited, or belongs to another user.
    return null;
  }
}

/** Git lists worktrees in `.git/worktrees`, so most sweeps need not run git. If `.git` is a file, only git can tell. */
function mayHaveWorktrees(root: string): boolean {
  const top = nearestFolderWith(root, ['.git']);
  return top !== null && (existsSync(join(top, '.git', 'worktrees')) || !existsSync(join(top, '.git', 'HEAD')));
}

/**
 * Every worktree except the workspace itself and the repository's main one. The time of last use comes from the reflog.
 */
async function worktreesOf(root: string): Promise<Leftovers['checkouts']> {
  if (!mayHaveWorktrees(root)) return [];
  const listed = (await tryGit(root, ['worktree', 'list', '--porcelain'])) ?? '';
  const paths = [...listed.matchAll(/^worktree (.+)$/gm)].flatMap(([, path]) => path ?? []).slice(1);
  const found: Leftovers['checkouts'] = [];
  const isWorkspace = (path: string): boolean => liesWithin(path, root) && existsSync(join(path, '.git'));
  const others = paths.filter((path) => existsSync(path) && !isWorkspace(path));
  for (const path of others) {
    const reflog = await tryGit(path, ['log', '--walk-reflogs', '-1', '--date=unix', '--format=%gd', 'HEAD']);
    const seconds = /\{(\d+)\}/.exec(reflog ?? '')?.[1];
    const status = await tryGit(path, ['status', '--porcelain']);
    found.push({
      path,
      kind: 'worktree',
      usedAt: seconds ? Number(seconds) * SECOND : null,
      unsaved: status === null ? null : splitLines(status).filter(Boolean).length,
    });
  }
  return found;
}
