import { Writable } from 'node:stream';
import { StewardError } from '../errors.js';
import { nearestFolderWith } from '../paths.js';
import { type ProcessResult, runProcess } from '../process/run.js';
import { sayEnding, succeeded } from '../records/receipt.js';
import { clip, oneLine } from '../text/text.js';
import { MINUTE } from '../time/duration.js';
import { gitEnvironment, SAFE_SETTINGS } from './environment.js';

export interface GitOptions {
  env?: NodeJS.ProcessEnv;
  input?: string;
  signal?: AbortSignal;
  outlives?: boolean;
  /** Also receives standard output, as bytes. */
  stdout?: Writable;
}

const KEEP_BYTES = 200 * 1024 * 1024;

/** Runs git without throwing, for callers that need the details of a failure. */
export function runGit(cwd: string, args: readonly string[], options: GitOptions): Promise<ProcessResult> {
  return runProcess({
    argv: ['git', ...SAFE_SETTINGS, ...args],
    cwd,
    env: { ...gitEnvironment(), ...options.env },
    input: options.input,
    signal: options.signal,
    outlives: options.outlives,
    ...(options.stdout && { echo: { stdout: options.stdout } }),
    timeoutMs: 10 * MINUTE,
    keepBytes: KEEP_BYTES,
  });
}

/** Runs git and returns its output without the last line break. Throws if git fails. */
export async function git(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<string> {
  const { ending, stdout, stderr, cut } = await runGit(cwd, args, options);
  if (succeeded(ending) && !cut) return stdout.replace(/\n$/, '');
  const cause = cut ? 'it printed too much to read' : clip(oneLine(stderr), 400) || `it ${sayEnding(ending)}`;
  throw new StewardError('git-failed', `git ${args[0]} failed: ${cause}`);
}

/** Runs git and returns its output, or null if git fails. Use it for commands that answer "no" by failing. */
export async function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<string | null> {
  const { ending, stdout } = await runGit(cwd, args, options);
  return succeeded(ending) ? stdout.replace(/\n$/, '') : null;
}

export async function readBlob(cwd: string, blob: string, options: GitOptions = {}): Promise<Buffer> {
  const chunks: Buffer[] = [];
  const stdout = new Writable({
    write(chunk: Buffer, _encoding, done) {
      chunks.push(chunk);
      done();
    },
  });
  await git(cwd, ['cat-file', 'blob', blob], { ...options, stdout });
  return Buffer.concat(chunks);
}

/** Splits what git prints with `-z`. */
export function splitNul(output: string): string[] {
  return output.split('\0').filter(Boolean);
}

/** Joins what git reads with `-z`. */
export function joinNul(parts: readonly string[]): string {
  return parts.map((part) => `${part}\0`).join('');
}

export interface Repository {
  top: string;
  /** The workspace's folder within the repository: empty, or ending in a slash. */
  prefix: string;
}

/** A cache, keyed by folder. An entry is refreshed when the nearest `.git` changes. */
const repositories = new Map<string, Repository>();

/**
 * The repository that contains `folder`. Null if there is none, or if git is not installed. Throws if git refuses to
 * open the repository.
 */
export async function findRepository(folder: string): Promise<Repository | null> {
  const nearest = nearestFolderWith(folder, ['.git']);
  const cached = repositories.get(folder);
  if (nearest === null) return null;
  if (cached?.top === nearest) return cached;
  const { ending, stdout, stderr } = await runGit(folder, ['rev-parse', '--show-toplevel', '--show-prefix'], {});
  const [top = '', prefix = ''] = stdout.split('\n');
  if (succeeded(ending)) {
    repositories.set(folder, { top, prefix });
    return { top, prefix };
  }
  const isGitMissing = ending.kind === 'exited' && ending.code === 127;
  if (stderr.includes('not a git repository') || isGitMissing) return null;
  throw new StewardError('git-failed', `git cannot open the workspace: ${clip(oneLine(stderr), 400)}`);
}

export function commitOf(folder: string, revision: string): Promise<string | null> {
  return tryGit(folder, ['rev-parse', '--verify', '--quiet', `${revision}^{commit}`]);
}

export async function isAncestor(folder: string, ancestor: string, commit: string): Promise<boolean> {
  return (await tryGit(folder, ['merge-base', '--is-ancestor', ancestor, commit])) !== null;
}

/** A repository's first commits, which identify its clones. Empty if git fails. */
export async function rootCommits(folder: string): Promise<string[]> {
  return (await tryGit(folder, ['rev-list', '--max-parents=0', 'HEAD']))?.split('\n') ?? [];
}
