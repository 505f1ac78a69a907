import { StewardError } from '../../../core/errors.js';
import { splitNul } from '../../../core/git/git.js';
import { objectId, type SandboxMode } from '../../../core/records/order.js';
import { someOf } from '../../../core/text/words.js';
import type { PrivateRepository } from '../private-repository.js';
import { entryAt } from '../setup/files.js';
import { runConfined } from './confined.js';
import { type Entry, REMOVED, SUBMODULE } from './entry.js';
import { holdsFiles } from './nested.js';

/** Prints the commit of a repository that has no uncommitted change, if that commit is an argument or came from its remote. */
const PRINT_PUBLISHED_COMMIT = `export GIT_DIR=.git
  commit=$(git rev-parse HEAD) && test -z "$(git status --porcelain)" &&
  case " $* " in *" $commit "*) ;; *) test -n "$(git for-each-ref --contains HEAD refs/remotes)" ;; esac && echo "$commit"`;

/** Prints a line for each folder: its commit, or nothing. */
const PRINT_COMMITS = 'for path; do git --git-dir="$path/.git" rev-parse --verify --quiet HEAD || echo; done';

/** The work's folder, and what git needs to run in its submodules. */
export interface WorkPlace {
  top: string;
  history: string;
  sandbox: SandboxMode;
}

export interface WorkSnapshot {
  /** The tree of the work's files. In that tree a submodule that holds files is a plain folder. */
  tree: string;
  /** What the work changed in it. */
  written: readonly Entry[];
  /** The earlier work that it began with. */
  carried: string | null;
  /** The commit that each submodule was at after the set-up. */
  startCommits: ReadonlyMap<string, string>;
}

/** The commit that each of the base's submodules is at in the work's folder. One that is empty is left out. */
export async function checkedOutCommits(
  repository: PrivateRepository,
  base: string,
  { top, history, sandbox }: WorkPlace,
): Promise<Map<string, string>> {
  const entries = entryAt(top, '.gitmodules') ? await submodulesIn(repository, base) : [];
  const paths = entries.map(({ path }) => path).filter((path) => holdsFiles(top, path));
  if (paths.length === 0) return new Map();
  const { stdout } = await runConfined(sandbox, PRINT_COMMITS, paths, { cwd: top, read: [top, history], write: [] });
  const commits = stdout.split('\n');
  return new Map(paths.map((path, index) => [path, commits[index] ?? '']));
}

async function submodulesIn(repository: PrivateRepository, commit: string): Promise<Entry[]> {
  return (await repository.outline(commit)).submodules;
}

/** What the work changed, with each submodule as the id of its commit. Throws if that would lose a file or a commit. */
export async function withSubmodules(
  repository: PrivateRepository,
  base: string,
  { tree, written, carried, startCommits }: WorkSnapshot,
  place: WorkPlace,
): Promise<readonly Entry[]> {
  const { top } = place;
  const inBase = await submodulesIn(repository, base);
  const inCarried = carried ? await submodulesIn(repository, carried) : [];
  const commits = await checkedOutCommits(repository, base, place);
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
    // Two commits may have the same files.
    const isAtOtherCommit = startCommits.has(path) && commits.has(path) && commits.get(path) !== startCommits.get(path);
    if (old && !isRemoved && changed.length === 0 && !isAtOtherCommit) continue;
    let replacement: Entry[];
    if (isRemoved) {
      if (!old) continue;
      replacement = [{ ...old, mode: REMOVED }, ...(await repository.entriesOf(tree)).filter(isInIt)];
    } else if (!holdsFiles(top, path)) {
      const pointers = changed.filter(({ mode }) => mode === SUBMODULE);
      replacement = [...(movedFrom ? [{ ...movedFrom, path }] : []), ...pointers];
    } else {
      const isPlainFolder = !old && !entryAt(top, `${path}/.git`);
      if (isPlainFolder) continue;
      const known = [old ?? movedFrom, inCarried.find(isInIt)].flatMap((entry) => entry?.object ?? []);
      const object = await publishedCommit(place, path, known);
      if (object === null) throw wouldBeLost(path, old ? changed : null);
      replacement = [{ path, mode: SUBMODULE, object }];
    }
    entries = [...entries.filter((entry) => !isInIt(entry)), ...replacement];
  }
  return entries;
}

/** The name of each submodule in a tree's `.gitmodules`, by its path. */
async function declaredIn(repository: PrivateRepository, tree: string): Promise<Map<string, string>> {
  const args = [
    'config',
    '-z',
    '--no-includes',
    '--blob',
    `${tree}:.gitmodules`,
    '--get-regexp',
    '^submodule\\..*\\.path$',
  ];
  return new Map(
    splitNul((await repository.tryRun(args)) ?? '').map((entry) => {
      const [name = '', path = ''] = entry.split('\n');
      return [path.replace(/\/$/, ''), name];
    }),
  );
}

/** The work may have written that repository's configuration, which can name programs. */
async function publishedCommit(
  { top, history, sandbox }: WorkPlace,
  path: string,
  known: readonly string[],
): Promise<string | null> {
  const access = { cwd: `${top}/${path}`, read: [top, history], write: [] };
  const { stdout } = await runConfined(sandbox, PRINT_PUBLISHED_COMMIT, known, access);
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
