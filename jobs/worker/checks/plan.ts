import { posix } from 'node:path';
import { escapePath } from 'tinyglobby';
import type { Check } from '../../../core/records/commission.js';
import type { Changes, CommissionOrder } from '../../../core/records/order.js';
import type { ReceiptOf } from '../../../core/records/receipt.js';
import { globMatcher } from '../../../core/text/globs.js';
import { scriptsRunBy } from '../scripts.js';
import { type CheckoutFactory, type FileVersions, type TreeRecipe, wholeSide } from '../site.js';
import { changesDependencies, ecosystemOf, NODE_LOCKFILES, packagesChangedIn } from './dependencies.js';
import { type FileChange, isMixed, splitChange } from './mixed-files.js';
import { isRunnerSetting } from './runner-settings.js';
import { sayTestEdits } from './test-edits.js';

/** The trees for the two runs that mix the base and the candidate. Null for one that could tell nothing new. */
export interface CheckPlan {
  newTests: TreeRecipe | null;
  originalTests: TreeRecipe | null;
  receipt: ReceiptOf<'check-plan'>;
}

type ChangedFile = Changes['files'][number] & { change: FileChange; isSetting: boolean };

/** Sorts a change into its code and its tests. Added and deleted files count as much as edited ones. */
export async function planChecks(order: CommissionOrder, changes: Changes, site: CheckoutFactory): Promise<CheckPlan> {
  const versionsOf = async (path: string): Promise<FileVersions> => ({
    path,
    before: await site.read('base', path),
    after: await site.read('candidate', path),
  });
  const { isTest, isInTestFolder, isSetting } = matchersFor(order);
  const files: ChangedFile[] = [];
  const dependencies: FileVersions[] = [];
  for (const file of changes.files) {
    const { path } = file;
    const isPartlyCode =
      isMixed(path) && !isInTestFolder(path) && !isSetting(path) && !(path.endsWith('.rs') && isTest(path));
    const whole: FileChange = { to: isTest(path) || isSetting(path) ? 'tests' : 'code' };
    const change = isPartlyCode ? splitChange(await versionsOf(path)) : whole;
    files.push({ ...file, change, isSetting: isSetting(path) || ecosystemOf(path) !== null });
    const versions = ecosystemOf(path) && !isInTestFolder(path) ? await versionsOf(path) : null;
    if (versions && changesDependencies(versions)) dependencies.push(versions);
  }

  const tests = files.filter(({ change }) => change.to !== 'code');
  // The author has named a file that did not exist, and so has asked the work to write it.
  const isAskedFor = ({ path, how }: ChangedFile, check: Check): boolean =>
    how === 'added' && pathsIn(check).includes(path);
  const unasked = tests.filter((file) => !order.terms.checks.some((check) => isAskedFor(file, check)));
  const isAllTests = unasked.length === files.length && files.every(({ change }) => change.to === 'tests');
  const shown = unasked.filter(({ how, isSetting }) => how === 'modified' || (isSetting && how === 'added'));
  return {
    newTests: newTestsTree(files, dependencies),
    originalTests: unasked.length === 0 || isAllTests ? null : swapped('candidate', unasked),
    receipt: {
      type: 'check-plan',
      tests: unasked.map(({ path, how, isSetting }) => ({ path, how, isSetting })),
      isAllTests,
      text: await sayTestEdits(shown, site),
      suppliedChecks: order.terms.checks.flatMap((check) =>
        tests.some((file) => isAskedFor(file, check)) ? check.name : [],
      ),
      notInstalled: pythonNotInstalled(order, dependencies),
      staleLockfiles: await staleLockfiles(dependencies, changes, site),
    },
  };
}

function matchersFor({
  tests,
  terms,
  link,
}: CommissionOrder): Record<'isTest' | 'isInTestFolder' | 'isSetting', (path: string) => boolean> {
  const fromTop = (path: string): string => path.replace(/^(\.\.\/)+/, '');
  const matchesTests = globMatcher(tests);
  const scripts = terms.checks.flatMap(({ run }) => scriptsRunBy(run));
  // A file that is committed at a lent path would be used in place of the author's.
  const isLent = globMatcher(link.map(escapePath));
  return {
    isTest: (path) => scripts.includes(path) || matchesTests(fromTop(path)),
    isInTestFolder: (path) => matchesTests(posix.join(posix.dirname(fromTop(path)), '-')),
    isSetting: (path) => isRunnerSetting(fromTop(path)) || isLent(path),
  };
}

function pathsIn({ run }: Check): string[] {
  return [...scriptsRunBy(run), ...run.split(/::\S*|[\s;&|()<>'"]+/).map((word) => posix.normalize(word))];
}

/** One side, with the other's tests and settings. */
function swapped(from: TreeRecipe['from'], tests: readonly ChangedFile[]): TreeRecipe {
  const recipe = wholeSide(from);
  for (const { path, change } of tests) {
    if (change.to === 'both') recipe.write.set(path, from === 'base' ? change.oldCodeNewTests : change.newCodeOldTests);
    else recipe.take.push(path);
  }
  return recipe;
}

/** A test must fail for want of the change, and not for want of a package. So packages that the work adds go with its tests. */
function newTestsTree(files: readonly ChangedFile[], dependencies: readonly FileVersions[]): TreeRecipe | null {
  if (!files.some(({ change, how }) => change.to !== 'code' && how !== 'deleted')) return null;
  const { adds, removes } = packagesChangedIn(dependencies);
  // The old code needs the old packages and the new tests the new, so no tree would be fair to both.
  if (adds && removes) return null;
  const sorted = files.map(
    (file): ChangedFile => (adds && ecosystemOf(file.path) ? { ...file, change: { to: 'tests' } } : file),
  );
  if (sorted.every(({ change }) => change.to === 'tests')) return null;
  return swapped(
    'base',
    sorted.filter(({ change }) => change.to !== 'code'),
  );
}

const PYTHON_INSTALLER = /\b(pip3?|uv|poetry|pipenv|pdm|hatch|tox|nox|conda)\b/;

/** Python's packages live outside the checkout unless something installs them, and Steward cannot guess how. */
function pythonNotInstalled({ setup, link, terms }: CommissionOrder, dependencies: readonly FileVersions[]): string[] {
  const lendsPackages = link.some((path) => /(^|\/)\.?v?env\/?$/.test(path));
  const installs = setup !== null || terms.checks.some(({ run }) => PYTHON_INSTALLER.test(run));
  return installs && !lendsPackages
    ? []
    : dependencies.flatMap(({ path }) => (ecosystemOf(path) === 'python' ? path : []));
}

/** The lockfiles that were left as they are, beside a package.json whose dependencies changed. */
async function staleLockfiles(
  dependencies: readonly FileVersions[],
  { files }: Changes,
  site: CheckoutFactory,
): Promise<string[]> {
  const folders = dependencies.flatMap(({ path }) =>
    posix.basename(path) === 'package.json' ? posix.dirname(path) : [],
  );
  const stale: string[] = [];
  for (const path of folders.flatMap((folder) => NODE_LOCKFILES.map((name) => posix.join(folder, name)))) {
    if (!files.some((file) => file.path === path) && (await site.read('base', path)) !== null) stale.push(path);
  }
  return stale;
}
