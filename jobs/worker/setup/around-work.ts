/**
 * The set-up has the network, and runs whatever the checkout tells it to. So it runs on the author's files first, and
 * the work is put in afterwards:
 *
 * 1. If the set-up read nothing that the work changed, its result stands.
 * 2. Otherwise Steward fetches any new dependencies, and the set-up runs again on the work's files, with no network.
 */

import { readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { filesNamedBy } from '../../../core/git/named-paths.js';
import { LIMITS } from '../../../core/limits.js';
import { fullPath, isInside, liesWithin } from '../../../core/paths.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import { type ProcessRun, succeeded } from '../../../core/records/receipt.js';
import { removeFolder } from '../../../core/scratch.js';
import { someOf } from '../../../core/text/words.js';
import type { Checkout, UnmergedWork } from '../checkout-factory.js';
import { ecosystemOf } from '../checks/dependencies.js';
import { isRunnerSetting } from '../checks/runner-settings.js';
import type { SandboxedCheckout } from '../sandboxed-checkout.js';
import { changedDependencyFiles, fetchDependencies, whyNotFetched } from './fetch.js';
import { entryAt, installedPackagesIn, isFree, moveEntries } from './files.js';
import { failedToInstall, finishSetup, notStarted, type SetupResult, type SetupSteps } from './steps.js';

const SUBMODULE_REPOSITORIES = '.git/modules';

export interface SetupAroundWork {
  order: CommissionOrder;
  checkout: Checkout;
  work: UnmergedWork;
  steps: SetupSteps;
  /** The paths that are lent to the checkout. */
  links: readonly string[];
  /** Lends those paths to the files that are now at the checkout's place. */
  open(): Promise<SandboxedCheckout>;
  /** Runs the steps with the network, or reuses such a run. `used` lists the work's paths that they read or wrote. */
  setUpAuthorsFiles(online: SandboxedCheckout, authors: Checkout): Promise<{ setup: ProcessRun; used: string[] }>;
}

export async function setUpAroundWork(task: SetupAroundWork): Promise<SetupResult> {
  const { order, checkout, work, steps, links, open } = task;
  const { top, cwd } = checkout;
  // Virtual environments and the like record their own path, so the author's files take the checkout's place.
  const aside = `${top}-aside`;
  const withoutWork = await work.createWithout();
  await removeFolder(aside);
  renameSync(top, aside);
  renameSync(withoutWork.top, top);
  const online = await open();

  const changed = changedDependencyFiles(work.paths, top, aside);
  const refusal = whyNotFetched(order, changed);
  if (refusal) return { sandboxed: online, setup: notStarted('', refusal) };
  const command = steps.setup ?? '';
  const lookedUp = namesLookedUpBy(command, cwd);
  const unseen = work.paths.filter(
    (path) => isNamedBy(command, path) || addsOneOf(lookedUp, path, top) || mayMatterUnseen(path, top, aside),
  );
  const onlyFetches = steps.setup === null && changed.length > 0;
  const ran = onlyFetches ? null : await task.setUpAuthorsFiles(online, { ...withoutWork, top, cwd });
  const first = ran?.setup ?? null;
  const used = [...new Set([...unseen, ...(ran?.used ?? [])])];
  // With these, `git submodule update` needs no network.
  moveEntries(fetchedRepositories(SUBMODULE_REPOSITORIES, top, aside), top, aside);
  if (first && (first.ending.kind === 'stopped' || used.length === 0)) {
    if (used.length === 0) moveEntries([...work.paths, '.git'], aside, top);
    await work.remove(aside);
    return { sandboxed: online, setup: first };
  }

  const fetched = await fetchDependencies(online, steps, changed);
  // Only installed packages are kept. Anything else may have been built from the author's code, and not the work's.
  const lent = links.map((link) => fullPath(cwd, link));
  const packages = installedPackagesIn(top).filter((path) => !lent.includes(join(top, path)) && isFree(aside, path));
  moveEntries(packages, top, aside);
  await work.remove(top);
  renameSync(aside, top);
  const offline = await open();
  const { setup } = await finishSetup(offline, steps, fetched, (command) => offline.runFromCache(command));
  return { sandboxed: offline, setup: explainFailure(setup, first, fetched, used) };
}

/** The submodules' git folders that the set-up has made. Those that the work's checkout has are at the work's commits. */
function fetchedRepositories(path: string, authors: string, works: string): string[] {
  if (!entryAt(authors, path)?.isDirectory()) return [];
  if (isFree(works, path)) return [path];
  const inner = entryAt(works, `${path}/HEAD`) ? ['modules'] : readdirSync(join(authors, path));
  return inner.flatMap((name) => fetchedRepositories(`${path}/${name}`, authors, works));
}

/** A command may only test a file that it names, or take every file from git's history. Neither shows as a read. */
export function isNamedBy(command: string, path: string): boolean {
  return /\bgit (archive|worktree)\b/.test(command) || wordsOf(command).includes(basename(path));
}

function wordsOf(text: string): string[] {
  return text.split(/[\s;&|()<>'"=/]+/);
}

/** The words of a command and of the shell scripts that it names. patch-package looks for `patches` unasked. */
export function namesLookedUpBy(command: string, cwd: string): Set<string> {
  const scripts = filesNamedBy(command, cwd)
    .filter((file) => liesWithin(cwd, file) && statSync(file).size <= LIMITS.editedBytes)
    .map((file) => ({ file, text: readFileSync(file, 'utf8') }))
    .filter(({ file, text }) => file.endsWith('.sh') || text.startsWith('#!'));
  const code = [command, ...scripts.map(({ text }) => text.replace(/^\s*#.*/gm, ''))].join('\n');
  return new Set(['patches', ...wordsOf(code)]);
}

/** Looking for a file or folder that is not there leaves no sign. */
function addsOneOf(names: ReadonlySet<string>, path: string, authors: string): boolean {
  const parts = path.split('/');
  return parts.some((name, index) => names.has(name) && !entryAt(authors, parts.slice(0, index + 1).join('/')));
}

/**
 * Changes that the set-up may depend on with no sign of it: a new file that tools look up by name, and a file that has
 * become a folder or lies in a lent one.
 */
function mayMatterUnseen(path: string, authors: string, works: string): boolean {
  if (!isInside(authors, dirname(path))) return true;
  if (entryAt(authors, path)?.isDirectory() || entryAt(works, path)?.isDirectory()) return true;
  const isFoundByName = ecosystemOf(path) !== null || isRunnerSetting(path) || path.endsWith('binding.gyp');
  return isFoundByName && !entryAt(authors, path);
}

function explainFailure(
  offline: ProcessRun,
  online: ProcessRun | null,
  fetched: ProcessRun | null,
  used: readonly string[],
): ProcessRun {
  const { ending } = offline;
  if (succeeded(ending) || ending.kind === 'stopped' || ending.kind === 'not-started') return offline;
  if (online && !succeeded(online.ending)) return online;
  const remedy = 'If that needs the network, commission the work with --effect network';
  if (fetched && !succeeded(fetched.ending)) return failedToInstall(fetched, remedy);
  return {
    ...offline,
    hint: `The work changed ${someOf(used, 3)}, which the set-up uses, so it ran without the network. ${remedy}`,
  };
}
