import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { environment } from '../environment.js';
import { liesWithin } from '../paths.js';

/** Paths that a command may read in every sandbox. */
export const SYSTEM_PATHS: readonly string[] = [
  '/usr',
  '/etc',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/nix/store',
];

/**
 * Version managers look for their toolchains in the home folder, but a command does not get the author's home folder.
 */
const MANAGER_HOMES = {
  RUSTUP_HOME: '.rustup',
  ASDF_DATA_DIR: '.asdf',
  VOLTA_HOME: '.volta',
  MISE_DATA_DIR: '.local/share/mise',
};
const TOOLCHAIN_ROOTS = ['JAVA_HOME', 'GOROOT', ...Object.keys(MANAGER_HOMES)];

/**
 * The entries next to an installation's `bin` that a command may read. Other entries stay hidden: for example,
 * `~/.cargo` also holds a credentials file.
 */
const BESIDE_BIN = [
  ...['bin', 'lib', 'lib64', 'libexec', 'include', 'share', 'ssl', 'conf', 'boot', 'pyvenv.cfg'],
  ...['versions', 'version', 'plugins', 'Cellar', 'opt'],
];

/** The environment variables that a command needs to find its tools. */
export function toolchainVariables(): NodeJS.ProcessEnv {
  const { PATH, JAVA_HOME, GOROOT } = environment();
  const env: NodeJS.ProcessEnv = { PATH, JAVA_HOME, GOROOT };
  for (const [name, defaultFolder] of Object.entries(MANAGER_HOMES)) {
    const folder = environment()[name] ?? join(homedir(), defaultFolder);
    if (existsSync(folder)) env[name] = folder;
  }
  return env;
}

/** The paths, besides the system folders, that must be readable for the programs on PATH to run. */
export function toolchainPaths(env: NodeJS.ProcessEnv): string[] {
  const folders = [...new Set(env.PATH?.split(':'))].filter((folder) => isAbsolute(folder) && existsSync(folder));
  const programs = folders
    .filter((folder) => !/^\/(usr\/)?s?bin$|\/node_modules\/\.bin$/.test(folder))
    .flatMap(linkedPrograms);
  const paths = [
    ...programs,
    ...[...new Set([...folders, ...programs.map(dirname).filter(isBin)])].flatMap(installationPaths),
    ...programs.flatMap((program) => /^.*?\/node_modules(?=\/)/.exec(program) ?? []),
    ...TOOLCHAIN_ROOTS.flatMap((name) => env[name] ?? []),
  ];
  // These contain much more than tools.
  const sharedFolders = [join(homedir(), '.local', 'share'), tmpdir()];
  return [...new Set(paths)]
    .filter((path) => !SYSTEM_PATHS.some((system) => liesWithin(system, path)))
    .filter((path) => !sharedFolders.some((shared) => liesWithin(path, shared)));
}

function isBin(folder: string): boolean {
  return ['bin', 'sbin', 'shims'].includes(basename(folder));
}

function installationPaths(folder: string): string[] {
  const prefix = dirname(folder);
  if (basename(folder) === '.bin') return [prefix];
  if (!isBin(folder) || liesWithin(prefix, homedir())) return [folder];
  // Go compiles its standard library from the sources beside it.
  if (existsSync(join(prefix, 'pkg', 'tool')) && existsSync(join(prefix, 'src', 'runtime'))) return [prefix];
  return [folder, ...BESIDE_BIN.map((name) => join(prefix, name))];
}

/** The targets of the links in a folder, such as the links that pipx and npm create. */
function linkedPrograms(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isSymbolicLink())
      .map(({ name }) => join(folder, name))
      .filter((link) => existsSync(link) && statSync(link).isFile())
      .map((link) => realpathSync.native(link));
  } catch {
    // A folder that cannot be listed is of no use to a command either.
    return [];
  }
}
