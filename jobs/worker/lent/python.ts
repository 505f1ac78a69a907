/** Finds every way in which a Python environment leads to the author's code, and plans one that leads to the checkout's. */

import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { toolchainPaths } from '../../../core/sandbox/toolchains.js';
import { shellLine, splitLines } from '../../../core/text/text.js';
import { linksIn, namesIn, textOf } from './files.js';
import type { Replacement } from './mirror.js';
import type { PathMap } from './path-map.js';
import { COMPILED, type InstalledProject, packagesOf, projectsIn, sourceFolderOf } from './python-projects.js';

/** The modules that setuptools, hatch, pdm, meson-python and scikit-build-core write for an editable install. */
const IMPORT_HOOK = /^_.*editable.*\.py$/;
/** In those: a module's name, and its path. */
const HOOK_ENTRY = /['"]([\w.]+)['"][:,] *(['"])(\/.*?)\2/g;

export interface OwnCode {
  replaced: Map<string, Replacement>;
  /** The folders that the repository's code is imported from, relative to the checkout's top. */
  folders: Set<string>;
  /** Installed extension modules, and where a build would put each in the checkout, if that is known. */
  compiled: { file: string; place: string | null }[];
  /** Installed packages whose source was not found. */
  copies: string[];
}

export function isVirtualEnvironment(folder: string): boolean {
  return existsSync(join(folder, 'pyvenv.cfg'));
}

export function seesSystemPackages(environment: string): boolean {
  const settings = join(environment, 'pyvenv.cfg');
  const isSmallFile = lstatSync(settings).isFile() && lstatSync(settings).size < 65_536;
  return !isSmallFile || /^include-system-site-packages\s*=\s*true/im.test(readFileSync(settings, 'utf8'));
}

export function sitePackagesOf(prefix: string): string[] {
  const libraries = ['lib', 'lib64']
    .map((name) => join(prefix, name))
    .filter((folder) => namesIn(folder).length > 0 && !lstatSync(folder).isSymbolicLink());
  return libraries
    .flatMap((folder) => namesIn(folder).flatMap((name) => (/^(python|pypy)/.test(name) ? join(folder, name) : [])))
    .filter((folder) => !lstatSync(folder).isSymbolicLink())
    .flatMap((folder) => [join(folder, 'site-packages'), join(folder, 'dist-packages')])
    .filter((folder) => existsSync(folder));
}

export async function ownCodeIn(
  prefix: string,
  projects: ReadonlyMap<string, string>,
  paths: PathMap,
): Promise<OwnCode> {
  const code: OwnCode = { replaced: new Map(), folders: new Set(), compiled: [], copies: [] };
  for (const site of sitePackagesOf(prefix)) {
    for (const project of projectsIn(site, projects, paths)) replaceCopy(code, site, project, paths);
    for (const name of namesIn(site)) {
      if (/\.(pth|egg-link)$/.test(name)) await replacePathFile(code, join(site, name), paths);
      else if (IMPORT_HOOK.test(name) || isOldImportHook(site, name)) replaceHook(code, join(site, name), paths);
    }
    // `flit install --symlink` links a package itself.
    for (const { path, target } of await linksIn(site, () => false)) {
      addFolder(code, importedFrom(basename(path), target), paths);
      if (paths.inCheckout(target) !== null) code.replaced.set(path, { link: paths.map(target) });
    }
    // Bytecode could bring back the author's paths, or an earlier run's code. Python keeps none if this is a file.
    code.replaced.set(join(site, '__pycache__'), { text: '' });
  }
  return code;
}

/** Older versions of `editables` name the hook after the project. */
function isOldImportHook(site: string, name: string): boolean {
  return /^_.*\.py$/.test(name) && (textOf(join(site, name))?.startsWith('from editables') ?? false);
}

function addFolder(code: OwnCode, folder: string | null, paths: PathMap): void {
  const inCheckout = folder && paths.inCheckout(folder);
  if (inCheckout !== null) code.folders.add(inCheckout);
}

/** The folder in which Python would find `path` under `name`. Null if it has been given another name. */
function importedFrom(name: string, path: string): string | null {
  return path.endsWith(`/${name}`) ? path.slice(0, -name.length - 1) : null;
}

async function replacePathFile(code: OwnCode, file: string, paths: PathMap): Promise<void> {
  const text = textOf(file);
  if (text === null) return;
  const lines: string[] = [];
  for (const line of splitLines(text)) {
    const isPath = !/^(#|import\s|\s*$)/.test(line) && (file.endsWith('.pth') || lines.length === 0);
    const folders = isPath ? await foldersBehind(resolve(dirname(file), line.trimEnd())) : [];
    for (const folder of folders) addFolder(code, folder, paths);
    lines.push(...(isPath ? folders.map((folder) => paths.map(folder)) : [paths.mapText(line)]));
  }
  code.replaced.set(file, { text: `${lines.join('\n')}\n` });
}

/** setuptools' strict mode imports from a tree of links in `build`, which no checkout has. */
async function foldersBehind(folder: string): Promise<string[]> {
  const links = basename(folder).startsWith('__editable__.') ? await linksIn(folder, () => true) : [];
  const sources = links.flatMap(({ path, target }) => importedFrom(relative(folder, path), target) ?? []);
  return sources.length > 0 ? [...new Set(sources)] : [folder];
}

function replaceHook(code: OwnCode, file: string, paths: PathMap): void {
  const text = textOf(file);
  if (text === null) return;
  for (const [, name = '', , path = ''] of text.matchAll(HOOK_ENTRY))
    addFolder(code, importedFrom(name.replaceAll('.', '/'), path.replace(/(\/__init__)?\.py$/, '')), paths);
  code.replaced.set(file, { text: paths.mapText(text) });
}

/** Leaves out what `pip install .` copied, and has Python look in the checkout for it. */
function replaceCopy(code: OwnCode, site: string, project: InstalledProject, paths: PathMap): void {
  const folders = new Set<string>();
  for (const name of packagesOf(project.files)) {
    const compiled = project.files.filter((file) => COMPILED.test(file) && `${file}/`.startsWith(`${name}/`));
    const source = sourceFolderOf(project.folder, name);
    for (const file of compiled)
      code.compiled.push({ file, place: source ? paths.inCheckout(join(source, file)) : null });
    if (source) {
      code.replaced.set(join(site, name), null);
      folders.add(paths.map(source));
      addFolder(code, source, paths);
    } else if (compiled.length === 0 && !project.isEditable) code.copies.push(name);
  }
  const text = [...folders].map((folder) => `${folder}\n`).join('');
  if (text) code.replaced.set(join(site, `steward-${project.name}.pth`), { text });
}

/** Scripts are copied even if they name no path, so that an installer that rewrites one cannot reach the author's. */
export function replacedPrograms(environment: string, paths: PathMap): Map<string, Replacement> {
  const bin = join(environment, 'bin');
  const settings = join(environment, 'pyvenv.cfg');
  const replaced = new Map<string, Replacement>([
    [settings, { text: textOf(settings) ?? '' }],
    [join(environment, '.lock'), null],
  ]);
  for (const path of namesIn(bin).map((name) => join(bin, name))) {
    if (!existsSync(path)) continue;
    const real = realpathSync(path);
    const text = textOf(path);
    if (/^(python|pypy)[\d.]*t?$/.test(basename(path)) && text === null) replaced.set(path, { link: real });
    // The sandbox opens whatever a link on PATH leads to, so none may lead to a file that work can replace.
    else if (paths.inCheckout(real) !== null)
      replaced.set(path, { text: `#!/bin/sh\nexec ${shellLine([paths.map(real)])} "$@"\n` });
    else if (text !== null) replaced.set(path, { text: paths.mapText(text) });
  }
  return replaced;
}

/** The Python that an environment was made from. pyenv and uv keep it in the home folder, which the sandbox hides. */
export function interpreterPaths(environment: string): string[] {
  const home = /^home *= *(.*?)\s*$/m.exec(textOf(join(environment, 'pyvenv.cfg')) ?? '')?.[1] ?? '';
  const python = join(environment, 'bin', 'python');
  return toolchainPaths({ PATH: `${home}:${existsSync(python) ? dirname(realpathSync(python)) : ''}` });
}
