import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { splitLines } from '../../../core/text/text.js';
import { manifestFormat, parseJson, parseManifest } from '../checks/manifests.js';
import { namesIn, textOf } from './files.js';
import type { PathMap } from './path-map.js';

const Named = z.object({ name: z.string() }).optional().catch(undefined);
const Pyproject = z.object({ project: Named, tool: z.object({ poetry: Named }).optional() });
const DirectUrl = z.object({
  url: z.string().regex(/^file:\/\/\/(?!.*%2f)/i),
  dir_info: z.object({ editable: z.boolean().optional() }),
});

/** Where projects keep their packages. */
const SOURCE_FOLDERS = ['src', '.', 'lib', 'python'];

export const COMPILED = /\.(so|pyd)$/;

/** One of the repository's own projects, as an environment has it installed. */
export interface InstalledProject {
  name: string;
  /** Its folder in the author's repository. */
  folder: string;
  isEditable: boolean;
  /** The code that was put in site-packages, relative to that. */
  files: string[];
}

const normalized = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '_');

/** Those of the folders that are Python projects. */
export function projectsByName(folders: readonly string[]): Map<string, string> {
  return new Map(
    [...new Set(folders)].flatMap((folder) => {
      const name = projectNameIn(folder);
      return name ? [[name, folder] as const] : [];
    }),
  );
}

function projectNameIn(folder: string): string | null {
  const format = manifestFormat('pyproject.toml');
  const manifest = format && Pyproject.safeParse(parseManifest(format, textOf(join(folder, 'pyproject.toml')))).data;
  const name =
    manifest?.project?.name ??
    manifest?.tool?.poetry?.name ??
    /^name *= *(\S+)/m.exec(textOf(join(folder, 'setup.cfg')) ?? '')?.[1] ??
    /\bname *= *['"]([\w.-]+)['"]/.exec(textOf(join(folder, 'setup.py')) ?? '')?.[1] ??
    // A setup.py may compute the name.
    (existsSync(join(folder, 'setup.py')) ? basename(folder) : null);
  return name ? normalized(name) : null;
}

/**
 * The projects that were installed from the repository, or that have the name or the packages of one in `byName`. If
 * one was installed from another clone, `paths` is told that the checkout stands for that clone too.
 */
export function projectsIn(site: string, byName: ReadonlyMap<string, string>, paths: PathMap): InstalledProject[] {
  const withSamePackages = [...byName].filter(([, folder]) => sharesAName(site, folder));
  return namesIn(site).flatMap((entry) => {
    if (!/\.(dist-info|egg-info|egg-link)$/.test(entry)) return [];
    const name = normalized(entry.endsWith('.egg-link') ? entry.replace(/\.egg-link$/, '') : entry.replace(/-.*/, ''));
    const origin = DirectUrl.safeParse(parseJson(textOf(join(site, entry, 'direct_url.json')))).data;
    const [linked = '', up = '.'] = splitLines(textOf(join(site, entry)) ?? '');
    const isEggLink = linked.startsWith('/');
    const from = isEggLink ? join(linked, up) : origin && fileURLToPath(origin.url);
    const inCheckout = from ? paths.inCheckout(from) : null;
    const folder =
      inCheckout === null
        ? (byName.get(name) ?? withSamePackages.find((project) => isCopyOf(project, codeOf(site, entry)))?.[1])
        : join(paths.authorsTop, inCheckout);
    if (folder === undefined) return [];
    const isEditable = isEggLink || origin?.dir_info.editable === true;
    if (from && isEditable && inCheckout === null) paths.add(from, paths.map(folder));
    return { name, folder, isEditable, files: codeOf(site, entry) };
  });
}

function sharesAName(site: string, project: string): boolean {
  const installed = new Set(namesIn(site).filter((name) => name !== '__pycache__'));
  return SOURCE_FOLDERS.some((folder) => namesIn(join(project, folder)).some((name) => installed.has(name)));
}

/** Whether files that were installed under another name are the project's own, and not a library that it vendors. */
function isCopyOf([name, folder]: [string, string], files: readonly string[]): boolean {
  const packages = packagesOf(files);
  const hasSource = (each: string): boolean => sourceFolderOf(folder, each) !== undefined;
  const namesakes = [name, `${name}.py`].filter(hasSource);
  return packages.length > 0 && packages.every(hasSource) && namesakes.every((each) => packages.includes(each));
}

function codeOf(site: string, entry: string): string[] {
  const record = textOf(join(site, entry, 'RECORD'));
  const names = splitLines(textOf(join(site, entry, 'top_level.txt')) ?? '');
  const files = record
    ? splitLines(record).map((line) => line.replace(/,[^,]*,[^,]*$/, '').replace(/^"|"$/g, ''))
    : names.flatMap((name) => [`${name}.py`, `${name}/__init__.py`]);
  return files.filter(
    (file) => !/^[./]/.test(file) && (file.endsWith('.py') || COMPILED.test(file)) && existsSync(join(site, file)),
  );
}

/** The packages and single modules that hold these files. A namespace package is shared, so it is not one of them. */
export function packagesOf(files: readonly string[]): string[] {
  const all = new Set(files);
  const packageOf = (file: string): string => {
    let outermost = file;
    for (let folder = dirname(file); folder !== '.'; folder = dirname(folder))
      if (all.has(`${folder}/__init__.py`)) outermost = folder;
    return outermost;
  };
  return [...new Set(files.map(packageOf))];
}

/** The folder of a project that one of its packages is imported from. */
export function sourceFolderOf(folder: string, name: string): string | undefined {
  const file = name.endsWith('.py') ? name : join(name, '__init__.py');
  return SOURCE_FOLDERS.map((each) => join(folder, each)).find((each) => existsSync(join(each, file)));
}
