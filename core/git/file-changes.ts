import { succeeded } from '../records/receipt.js';
import { type GitOptions, runGit } from './git.js';

/** Lines that were replaced, with no context. `start` is the number of the old file's lines before them. */
export interface Hunk {
  start: number;
  removed: string[];
  added: string[];
}

export interface FileChange {
  status: 'added' | 'deleted' | 'changed';
  /** The paths are as git prints them, so an unusual one is quoted. They differ only for a rename. */
  oldPath: string;
  newPath: string;
  oldMode: string;
  newMode: string;
  oldBlob: string;
  newBlob: string;
  /** Empty for a binary file. */
  hunks: Hunk[];
}

/** What changed between two commits, by each file's old path. */
export type FileChanges = ReadonlyMap<string, FileChange>;

export interface Range {
  from: string;
  to: string;
}

/** A file's name is no pattern, and a partial clone must not fetch what it lacks. */
export const LOCAL_ONLY: GitOptions = { env: { GIT_LITERAL_PATHSPECS: '1', GIT_ALLOW_PROTOCOL: 'none' } };

const DIFF = ['diff-tree', '--stdin', '--always', '-r', '-M', '--raw', '-U0', '--full-index', '--no-textconv'];
/** More paths than this may not fit on a command line, so every file is compared. */
const MOST_PATHS = 500;
const STATUSES: Record<string, FileChange['status']> = { A: 'added', D: 'deleted' };

/** The changes of each range, from one git process. No `paths` means every file. Null if git lacks the files. */
export async function readFileChanges(
  top: string,
  ranges: readonly Range[],
  paths: readonly string[] = [],
): Promise<FileChanges[] | null> {
  const input = ranges.map(({ from, to }) => `${to} ${from}\n`).join('');
  const args = [...DIFF, '--', ...(paths.length > MOST_PATHS ? [] : paths)];
  const { ending, stdout, cut } = await runGit(top, args, { ...LOCAL_ONLY, input });
  if (!succeeded(ending) || cut) return null;
  const diffs = `\n${stdout}`.split(/\n[0-9a-f]{40,64}(?=\n)/).slice(1);
  return diffs.length === ranges.length ? diffs.map(parseDiff) : null;
}

function parseDiff(diff: string): FileChanges {
  const [list = '', ...patches] = diff.split('\ndiff --git ');
  // A patch is matched to its file by its blobs, which unlike names need no unquoting.
  const hunksByBlobs = new Map(patches.map((patch) => [/\nindex (\w+\.\.\w+)/.exec(patch)?.[1], parseHunks(patch)]));
  const changes = new Map<string, FileChange>();
  for (const line of list.split('\n').filter(Boolean)) {
    const [fields = '', oldPath = '', newPath = oldPath] = line.slice(1).split('\t');
    const [oldMode = '', newMode = '', oldBlob = '', newBlob = '', letter = ''] = fields.split(' ');
    const hunks = hunksByBlobs.get(`${oldBlob}..${newBlob}`) ?? [];
    const status = STATUSES[letter] ?? 'changed';
    changes.set(oldPath, { status, oldPath, newPath, oldMode, newMode, oldBlob, newBlob, hunks });
  }
  return changes;
}

function parseHunks(patch: string): Hunk[] {
  return patch
    .split('\n@@ -')
    .slice(1)
    .map((text) => {
      const [header = '', ...lines] = text.replaceAll('\n\\ ', '\\ ').split('\n');
      const withSign = (sign: string): string[] => lines.flatMap((line) => (line[0] === sign ? line.slice(1) : []));
      const removed = withSign('-');
      // git numbers an insertion by the line before it.
      const start = Number.parseInt(header, 10) - (removed.length > 0 ? 1 : 0);
      return { start, removed, added: withSign('+') };
    });
}
