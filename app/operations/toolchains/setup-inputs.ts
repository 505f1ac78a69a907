/**
 * `checkout.setupInputs` for each toolchain. It is undefined, which means the whole tree, wherever the set-up might
 * build something from the project's code. Every glob must match a file, so optional files share one with a manifest.
 */

import { isTable, type Table } from '../../../jobs/worker/checks/manifests.js';
import { PLAIN_REQUIREMENT } from '../../../jobs/worker/setup/python.js';
import type { ProjectFiles } from './project.js';
import { pyproject } from './python.js';

type Inputs = string[] | undefined;

export const CARGO_INPUTS = ['**/{Cargo.toml,Cargo.lock,.cargo,rust-toolchain,rust-toolchain.toml}'];
export const GO_INPUTS = ['**/{go.mod,go.sum,go.work,go.work.sum}'];

const NODE_FILES = {
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
  pnpm: ['pnpm-lock.yaml', 'pnpm-workspace.yaml', '*.patch'],
  yarn: ['yarn.lock', '.yarnrc', '.yarnrc.yml', '.yarn', '*.patch'],
};

const INSTALL_SCRIPT = /^((pre|post)?(install|prepare|dependencies)|prepublish|pnpm:devPreinstall)$/;
/** A dependency that is a folder or an archive of the project's may be installed as a copy. */
const LOCAL_DEPENDENCY = /"(file:|link:|portal:|exec:|\.\.?\/)|"injected":true/;
const DEPENDENCY_KEYS = /ependencies|^(overrides|resolutions|pnpm)$/;

export function nodeInputs(
  { find, read }: ProjectFiles,
  manager: keyof typeof NODE_FILES,
  manifests: readonly Table[],
): Inputs {
  const hasScript = ({ scripts }: Table): boolean =>
    isTable(scripts) && Object.keys(scripts).some((name) => INSTALL_SCRIPT.test(name));
  const hasLocalDependency = (manifest: Table): boolean =>
    Object.entries(manifest).some(
      ([key, value]) => DEPENDENCY_KEYS.test(key) && LOCAL_DEPENDENCY.test(JSON.stringify(value)),
    );
  const runsOwnCode = manifests.some(hasScript) || find('**/binding.gyp', '.pnpmfile.{cjs,mjs}').length > 0;
  const injects = /^inject-?workspace-?packages\W+true/im.test(`${read('.npmrc')}\n${read('pnpm-workspace.yaml')}`);
  if (runsOwnCode || injects || manifests.some(hasLocalDependency)) return undefined;
  return [`**/{${['package.json', ...NODE_FILES[manager], '.npmrc'].join(',')}}`];
}

/** uv builds the project if it is a package, and any member or source that is a folder. */
export function uvInputs(project: ProjectFiles): Inputs {
  const buildsNothing = !/^source = \{ (editable|directory|path) =/m.test(project.read('uv.lock'));
  const isPackage = 'build-system' in pyproject(project) || pyproject(project, 'tool', 'uv').package === true;
  return buildsNothing && !isPackage ? ['**/{pyproject.toml,uv.lock,uv.toml,.python-version}'] : undefined;
}

export function poetryInputs({ read }: ProjectFiles, installsProject: boolean): Inputs {
  const hasLocalDependency = /\bpath *=|file:|^type = "(directory|file)"/m.test(
    read('pyproject.toml') + read('poetry.lock'),
  );
  return installsProject || hasLocalDependency ? undefined : ['{pyproject.toml,poetry.lock,poetry.toml}'];
}

/** For a set-up that installs these files of requirements, and not the project. */
export function pipInputs({ read }: ProjectFiles, files: readonly string[]): Inputs {
  const lines = files.flatMap((file) =>
    read(file)
      .replace(/\\\r?\n/g, ' ')
      .split('\n'),
  );
  const requirements = lines.map((line) => line.replace(/(^|\s)(#|--hash[= ]).*/s, '').trim()).filter(Boolean);
  const isFromIndex = (line: string): boolean =>
    PLAIN_REQUIREMENT.test(line) || files.includes(line.replace(/^-r */, ''));
  return files.length > 0 && requirements.every(isFromIndex) ? [...files] : undefined;
}
