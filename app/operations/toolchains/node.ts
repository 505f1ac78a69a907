import { posix } from 'node:path';
import { isTable, parseJson, type Table } from '../../../jobs/worker/checks/manifests.js';
import { isYarnBerry, nodeProgram } from '../../../jobs/worker/checks/node-program.js';
import type { ProjectFiles } from './project.js';
import type { Proposal, Toolchain } from './proposal.js';
import { nodeInputs } from './setup-inputs.js';

type Manager = 'npm' | 'pnpm' | 'yarn';

const LOCKFILES: Record<Manager, string[]> = {
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
};
const MANAGERS = ['pnpm', 'yarn', 'npm'] as const;

interface Commands {
  test: string;
  /** Tests each package of a monorepo. */
  testAll: string;
  installLocked: string;
  install: string;
}

export function detectNode(project: ProjectFiles): Toolchain | null {
  const { root, has, hasFolder, read, find } = project;
  if (!has('package.json')) return null;
  const top = parseJson(read('package.json'));
  const isMonorepo = top.workspaces !== undefined || has('pnpm-workspace.yaml');
  const memberFiles = isMonorepo ? find('*/**/package.json') : [];
  const members = memberFiles.map((path) => parseJson(read(path)));
  if (![top, ...members].some(hasTestScript)) return null;

  const manager = managerOf(project, top);
  const isBerry = manager === 'yarn' && isYarnBerry(root);
  const commands = commandsOf(manager, isBerry, root);
  const test = hasTestScript(top) ? commands.test : commands.testAll;
  const isLocked = LOCKFILES[manager].some(has);
  const sources = [top, ...members].flatMap(dependencySources);
  const needsInstall = isLocked || isMonorepo || manager !== 'npm' || sources.length > 0;
  // A lockfile may be one that git ignores, or that is behind.
  const setups = needsInstall ? [...(isLocked ? [commands.installLocked] : []), commands.install] : [null];
  const setupInputs = nodeInputs(project, manager, [top, ...members]);
  const installed = setups.map((setup): Proposal => ({ test, setup, ...(setup && { setupInputs }), link: [] }));

  // Yarn and pnpm install a `file:` dependency as a copy, which would be the author's code and not the work's.
  const hasCopies = manager !== 'npm' && sources.some((source) => source.startsWith('file:'));
  // Yarn 2 runs nothing without its own record of the install.
  if (!hasFolder('node_modules') || hasCopies || isBerry) return { name: manager, proposals: installed };
  const nested = memberFiles.map((path) => posix.join(posix.dirname(path), 'node_modules')).filter(hasFolder);
  const lent = { test, setup: null, link: ['node_modules', ...nested] };
  // A manager of a pinned version may have to be downloaded, which only a set-up can do.
  const mayDownload = manager !== 'npm' && (top.packageManager !== undefined || test.startsWith('corepack'));
  return { name: manager, proposals: mayDownload ? [...installed, lent] : [lent, ...installed] };
}

function managerOf({ has }: ProjectFiles, { packageManager }: Table): Manager {
  return (
    MANAGERS.find((name) => String(packageManager).startsWith(`${name}@`)) ??
    MANAGERS.find((name) => LOCKFILES[name].some(has)) ??
    (has('pnpm-workspace.yaml') ? 'pnpm' : 'npm')
  );
}

function commandsOf(manager: Manager, isBerry: boolean, root: string): Commands {
  if (manager === 'npm')
    return {
      test: 'npm test',
      testAll: 'npm test --workspaces --if-present',
      installLocked: 'npm ci',
      install: 'npm install --no-package-lock',
    };
  const program = nodeProgram(manager, root);
  const test = `${program} test`;
  if (manager === 'yarn')
    return {
      test,
      testAll: `${program} workspaces ${isBerry ? 'foreach --all ' : ''}run test`,
      installLocked: `${program} install ${isBerry ? '--immutable' : '--frozen-lockfile'}`,
      install: `${program} install${isBerry ? ' --no-immutable' : ''}`,
    };
  // Scripts often call pnpm again, and they look for programs in this folder.
  const link = 'mkdir -p node_modules/.bin && corepack enable --install-directory node_modules/.bin pnpm && ';
  const install = `${program === manager ? '' : link}${program} install`;
  return {
    test,
    testAll: `${program} --recursive --no-bail test`,
    installLocked: `${install} --frozen-lockfile`,
    install: `${install} --no-frozen-lockfile`,
  };
}

function hasTestScript({ scripts }: Table): boolean {
  return isTable(scripts) && typeof scripts.test === 'string' && !scripts.test.includes('no test specified');
}

/** Such as `^1.2.0` and `file:../shared`. */
function dependencySources({ dependencies, devDependencies }: Table): string[] {
  return [dependencies, devDependencies].filter(isTable).flatMap(Object.values).map(String);
}
