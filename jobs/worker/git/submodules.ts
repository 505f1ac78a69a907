import { StewardError } from '../../../core/errors.js';
import { splitNul } from '../../../core/git/git.js';
import { objectId, type SandboxMode } from '../../../core/records/order.js';
import { someOf } from '../../../core/text/words.js';
import type { Entry, PrivateRepository } from '../private-repository.js';
import { entryAt } from '../setup/files.js';
import { runConfined } from './confined.js';
import { holdsFiles, REMOVED, SUBMODULE } from './nested.js';

/** Prints the commit of a repository that has no uncommitted change, if that commit is `$1` or came from its remote. */
const PRINT_PUBLISHED_COMMIT = `export GIT_DIR=.git
  commit=$(git rev-parse HEAD) && test -z "$(git status --porcelain)" &&
  { test "$commit" = "$1" || test -n "$(git for-each-ref --contains HEAD refs/remotes)"; } && echo "$commit"`;

export interface WorkSnapshot {
  /** The work's folder, and the tree of its files. In that tree a submodule that holds files is a plain folder. */
  top: string;
  tree: string;
  /** What the work changed in it. */
  written: readonly Entry[];
}

/** What the work changed, with each submodule as the id of its commit. Throws if that would lose a file or a commit. */
export async function withSubmodules(
  repository: PrivateRepository,
  base: string,
  { top, tree, written }: WorkSnapshot,
  sandbox: SandboxMode,
): Promise<readonly Entry[]> {
  const inBase = (await repository.entriesOf(base)).filter(({ mode }) => mode === SUBMODULE);
  const changesList = written.some(({ path }) => path === '.gitmodules');
  const before = changesList ? await declaredIn(repository, base) : new Map<string, string>();
  const after = changesList ? await declaredIn(repository, tree) : before;
  const added = [...after.keys()].filter((path) => !before.has(path));

  let entries = written;
  for (const path of new Set([...inBase.map((entry) => entry.path), ...added])) {
    const isInIt = (entry: Entry): boolean => `${entry.path}/`.startsWith(`${path}/`);
    const changed = written.filter(isInIt);
    const old = inBase.find((entry) => entry.path === path);
    const movedFrom = inBase.find((entry) => before.has(entry.path) && before.get(entry.path) === after.get(path));
    const isRemoved = !entryAt(top, path)?.isDirectory() || (before.has(path) && !after.has(path));
    if (old && !isRemoved && changed.length === 0) continue;
    let replacement: Entry[];
    if (isRemoved) {
      if (!old) continue;
      replacement = [{ ...old, mode: REMOVED }, ...(await repository.entriesOf(tree)).filter(isInIt)];
    } else if (!holdsFiles(top, path)) {
      const carried = changed.filter(({ mode }) => mode === SUBMODULE);
      replacement = [...(movedFrom ? [{ ...movedFrom, path }] : []), ...carried];
    } else {
      const isPlainFolder = !old && !entryAt(top, `${path}/.git`);
      if (isPlainFolder) continue;
      const object = await publishedCommit(top, path, (old ?? movedFrom)?.object, sandbox);
      if (object === null) throw wouldBeLost(path, old ? changed : null);
      replacement = [{ path, mode: SUBMODULE, object }];
    }
    entries = [...entries.filter((entry) => !isInIt(entry)), ...replacement];
  }
  return entries;
}

/** The name of each submodule in a tree's `.gitmodules`, by its path. */
async function declaredIn(repository: PrivateRepository, tree: string): Promise<Map<string, string>> {
  const args = ['config', '-z', '--blob', `${tree}:.gitmodules`, '--get-regexp', '^submodule\\..*\\.path$'];
  return new Map(
    splitNul((await repository.tryRun(args)) ?? '').map((entry) => {
      const [name = '', path = ''] = entry.split('\n');
      return [path.replace(/\/$/, ''), name];
    }),
  );
}

/** The work may have written that repository's configuration, which can name programs. */
async function publishedCommit(
  top: string,
  path: string,
  known: string | undefined,
  sandbox: SandboxMode,
): Promise<string | null> {
  const access = { cwd: `${top}/${path}`, read: [top], write: [] };
  const { stdout } = await runConfined(sandbox, PRINT_PUBLISHED_COMMIT, [known ?? ''], access);
  return objectId.safeParse(stdout.trim()).data ?? null;
}

/** `changed` is null for a new submodule. */
function wouldBeLost(path: string, changed: readonly Entry[] | null): StewardError {
  const files = changed?.map((entry) => entry.path).filter((file) => file !== path) ?? [];
  const what = changed
    ? `it changes ${someOf(files, 3) || 'files'} in the submodule ${path}, which a commit here cannot hold. Make that change in the submodule’s own repository`
    : `it adds the submodule ${path} with files or a commit that its remote does not have, so they would be lost`;
  return new StewardError('refused', what);
}
