import { posix } from 'node:path';
import { escapePath } from 'tinyglobby';
import type { Check } from '../../../core/records/commission.js';
import type { Changes, CommissionOrder } from '../../../core/records/order.js';
import type { ReceiptOf } from '../../../core/records/receipt.js';
import type { Redactor } from '../../../core/secrets/redactor.js';
import { globMatcher } from '../../../core/text/globs.js';
import { type CheckoutFactory, type FileVersions, recipeForSide, type TreeRecipe } from '../checkout-factory.js';
import { scriptsRunBy } from '../scripts.js';
import { changesDependencies, ecosystemOf, NODE_LOCKFILES, packagesChangedIn } from './dependencies.js';
import { type FileChange, isMixed, splitChange } from './mixed-files.js';
import { isRunnerSetting } from './runner-settings.js';
import { sayTestEdits } from './test-edits.js';

/** The trees for the two runs that mix the base and the candidate. A tree is null if its run would show nothing new. */
export interface CheckPlan {
  newTests: TreeRecipe | null;
  originalTests: TreeRecipe | null;
  receipt: ReceiptOf<'check-plan'>;
}

type ChangedFile = Changes['files'][number] & { change: FileChange; isSetting: boolean };

/** Splits a change into code and tests. Added and deleted files count as much as edited ones. */
export async function planChecks(
  order: CommissionOrder,
  changes: Changes,
  checkouts: CheckoutFactory,
  redactor: Redactor,
): Promise<CheckPlan> {
  const versionsOf = async (path: string): Promise<FileVersions> => ({
    path,
    before: await checkouts.read('base', path),
    after: await checkouts.read('candidate', path),
  });
  const { isTest, isInTestFolder, isSetting } = matchersFor(order);
  const files: ChangedFile[] = [];
  const dependencies: FileVersions[] = [];
  for (const file of changes.files) {
    const { path } = file;
    const isPartlyCode =
      isMixed(path) && !isInTestFolder(path) && !isSetting(path) && !(path.endsWith('.rs') && isTest(path));
    const wholeFileChange: FileChange = { to: isTest(path) || isSetting(path) ? 'tests' : 'code' };
    const change = isPartlyCode ? splitChange(await versionsOf(path)) : wholeFileChange;
    files.push({ ...file, change, isSetting: isSetting(path) || ecosystemOf(path) !== null });
    const versions = ecosystemOf(path) && !isInTestFolder(path) ? await versionsOf(path) : null;
    if (versions && changesDependencies(versions)) dependencies.push(versions);
  }

  const tests = files.filter(({ change }) => change.to !== 'code');
  // If a check names a file that did not exist, the author has asked the work to write that file.
  const isRequestedBy = ({ path, how }: ChangedFile, check: Check): boolean =>
    how === 'added' && pathsIn(check).includes(path);
  const unrequested = tests.filter((file) => !order.terms.checks.some((check) => isRequestedBy(file, check)));
  const isAllTests = unrequested.length === files.length && files.every(({ change }) => change.to === 'tests');
  const shown = unrequested.filter(({ how, isSetting }) => how === 'modified' || (isSetting && how === 'added'));
  return {
    newTests: newTestsTree(files, dependencies),
    originalTests: unrequested.length === 0 || isAllTests ? null : withTestsOfOtherSide('candidate', unrequested),
    receipt: {
      type: 'check-plan',
      tests: unrequested.map(({ path, how, isSetting }) => ({ path, how, isSetting })),
      isAllTests,
      text: await sayTestEdits(shown, checkouts, redactor),
      suppliedChecks: order.terms.checks.flatMap((check) =>
        tests.some((file) => isRequestedBy(file, check)) ? check.name : [],
      ),
      notInstalled: pythonNotInstalled(order, dependencies),
      staleLockfiles: await staleLockfiles(dependencies, changes, checkouts),
    },
  };
}

export function matchersFor({
  tests,
  terms,
  link,
}: CommissionOrder): Record<'isTest' | 'isInTestFolder' | 'isSetting', (path: string) => boolean> {
  const withoutParentPrefix = (path: string): string => path.replace(/^(\.\.\/)+/, '');
  const matchesTests = globMatcher(tests);
  const scripts = terms.checks.flatMap(({ run }) => scriptsRunBy(run));
  // A file committed at a linked path would be used in place of the author's, so it counts as a setting.
  const isLinked = globMatcher(link.map(escapePath));
  return {
    isTest: (path) => scripts.includes(path) || matchesTests(withoutParentPrefix(path)),
    isInTestFolder: (path) => matchesTests(posix.join(posix.dirname(withoutParentPrefix(path)), '-')),
    isSetting: (path) => isRunnerSetting(withoutParentPrefix(path)) || isLinked(path),
  };
}

function pathsIn({ run }: Check): string[] {
  return [...scriptsRunBy(run), ...run.split(/::\S*|[\s;&|()<>'"]+/).map((word) => posix.normalize(word))];
}

/** A tree with the code of one side, and the tests and settings of the other. */
function withTestsOfOtherSide(from: TreeRecipe['from'], tests: readonly ChangedFile[]): TreeRecipe {
  const recipe = recipeForSide(from);
  for (const { path, change } of tests) {
    if (change.to === 'both') recipe.write.set(path, from === 'base' ? change.oldCodeNewTests : change.newCodeOldTests);
    else recipe.take.push(path);
  }
  return recipe;
}

/**
 * A new test must fail because the change is missing, not because a package is. So packages that the work adds go with
 * its tests.
 */
function newTestsTree(files: readonly ChangedFile[], dependencies: readonly FileVersions[]): TreeRecipe | null {
  if (!files.some(({ change, how }) => change.to !== 'code' && how !== 'deleted')) return null;
  const { adds, removes } = packagesChangedIn(dependencies);
  // The old code needs the old packages and the new tests need the new ones, so no tree can serve both.
  if (adds && removes) return null;
  const classified = files.map(
    (file): ChangedFile => (adds && ecosystemOf(file.path) ? { ...file, change: { to: 'tests' } } : file),
  );
  if (classified.every(({ change }) => change.to === 'tests')) return null;
  const tests = classified.filter(({ change }) => change.to !== 'code');
  return withTestsOfOtherSide('base', tests);
}

const PYTHON_INSTALLER = /\b(pip3?|uv|poetry|pipenv|pdm|hatch|tox|nox|conda)\b/;

/**
 * The changed Python dependency files that nothing installs. Python packages live outside the checkout unless a command
 * installs them, and Steward cannot guess that command.
 */
function pythonNotInstalled({ setup, link, terms }: CommissionOrder, dependencies: readonly FileVersions[]): string[] {
  const linksVirtualEnv = link.some((path) => /(^|\/)\.?v?env\/?$/.test(path));
  const installs = setup !== null || terms.checks.some(({ run }) => PYTHON_INSTALLER.test(run));
  if (installs && !linksVirtualEnv) return [];
  return dependencies.flatMap(({ path }) => (ecosystemOf(path) === 'python' ? path : []));
}

/** The unchanged lockfiles next to a package.json whose dependencies changed. */
async function staleLockfiles(
  dependencies: readonly FileVersions[],
  { files }: Changes,
  checkouts: CheckoutFactory,
): Promise<string[]> {
  const folders = dependencies.flatMap(({ path }) =>
    posix.basename(path) === 'package.json' ? posix.dirname(path) : [],
  );
  const stale: string[] = [];
  for (const path of folders.flatMap((folder) => NODE_LOCKFILES.map((name) => posix.join(folder, name)))) {
    if (!files.some((file) => file.path === path) && (await checkouts.read('base', path)) !== null) stale.push(path);
  }
  return stale;
}
