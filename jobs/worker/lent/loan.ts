/**
 * A lent folder may lead back to the author's code, through an editable install or a monorepo's links. A checkout is
 * then lent a mirror of it that leads to the checkout's code. The mirrors lie beside the checkout, where the sandbox
 * lets nothing write, so all the runs of a check can share them.
 */

import { existsSync, lstatSync, mkdirSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { environment } from '../../../core/environment.js';
import { fullPath, liesWithin } from '../../../core/paths.js';
import type { Checkout } from '../checkout-factory.js';
import { virtualEnvironmentsIn } from '../setup/files.js';
import { isComposerFolder } from './composer.js';
import { linksIn, namesIn } from './files.js';
import { type MirrorPlan, mirror, type Replacement } from './mirror.js';
import { dependenciesOfCopy } from './node-copies.js';
import { isNodeModules, ownPackagesIn, replacementsIn, unbuiltPackage } from './node-packages.js';
import type { Obstacle } from './obstacle.js';
import { PathMap } from './path-map.js';
import {
  interpreterPaths,
  isVirtualEnvironment,
  ownCodeIn,
  replacedPrograms,
  seesSystemPackages,
  sitePackagesOf,
} from './python.js';
import { ignoresPythonPath, pythonObstacles } from './python-obstacles.js';
import { projectsByName } from './python-projects.js';
import { removedPackage } from './removed-package.js';

const STARTS_ENVIRONMENT = /\b(uv|poetry|pdm|pipenv|hatch) run\b|\b[tn]ox\b/;

/** What the checkouts at one place are lent. */
export class Loan {
  readonly paths: PathMap;
  /** The full paths of `checkout.link`. */
  readonly lent: string[];
  /** The mirror of each folder that has one. */
  readonly mirrors = new Map<string, string>();
  /** For each folder in the checkout that stands for an installed copy, the `node_modules` that the copy used. */
  readonly dependencies = new Map<string, string>();
  /** What commands must be able to read. */
  readonly read: string[];
  readonly env: NodeJS.ProcessEnv = {};
  readonly obstacles: Obstacle[] = [];

  /** `folder` must be new. */
  static async prepare(
    links: readonly string[],
    source: string,
    checkout: Checkout,
    folder: string,
    isSandboxed: boolean,
  ): Promise<Loan> {
    const loan = new Loan(links, source, checkout, folder);
    await loan.mirrorNodeModules();
    await loan.mirrorPython(isSandboxed);
    await loan.mirrorOtherFolders();
    return loan;
  }

  private constructor(
    links: readonly string[],
    private readonly source: string,
    private readonly checkout: Checkout,
    readonly folder: string,
  ) {
    this.paths = new PathMap(resolve(source, relative(checkout.cwd, checkout.top)), checkout.top);
    this.lent = [...new Set(links.map((link) => fullPath(source, link)))];
    this.read = [...this.lent, folder];
    mkdirSync(folder);
  }

  /** Changes a command or a PATH, so that it names the mirrors and not the author's folders. */
  withMirrors(text: string): string {
    let result = text;
    for (const [from, to] of this.mirrors) result = result.replaceAll(`${from}/`, () => `${to}/`);
    return result;
  }

  /** The lent paths that are in the repository. Any other is read in place. */
  get inRepository(): string[] {
    const { authorsTop } = this.paths;
    return this.lent.filter((path) => path !== authorsTop && liesWithin(authorsTop, path) && existsSync(path));
  }

  /** Any package may load one of the repository's own by name, from where it really lies. So all are copied. */
  private async mirrorNodeModules(): Promise<void> {
    const { paths } = this;
    const folders = this.inRepository.filter(isNodeModules);
    const ownPackages = await ownPackagesIn(folders, paths);
    if (ownPackages.size === 0) return;
    for (const source of new Set(ownPackages.values())) this.obstacles.push(unbuiltPackage(source, paths));
    for (const folder of folders) paths.add(folder, this.placeFor(folder));
    for (const folder of folders) {
      const replaced = replacementsIn(folder, ownPackages, paths);
      replaced.set(join(folder, '.cache'), null);
      await this.mirror(folder, { method: 'copy', replaced });
    }
    for (const [place, source] of ownPackages) {
      const used = dependenciesOfCopy(place);
      // What lies within a copy is not in the mirror.
      if (existsSync(used) && lstatSync(place, { throwIfNoEntry: false })?.isDirectory())
        this.dependencies.set(paths.map(source), liesWithin(place, used) ? used : paths.map(used));
    }
  }

  private async mirrorPython(isSandboxed: boolean): Promise<void> {
    const { paths } = this;
    const inLent = this.inRepository.filter((path) => !isNodeModules(path)).flatMap(environmentsIn);
    const prefixes = [...new Set([...this.lent, ...inLent, ...installationsOnPath()])].filter(
      (prefix) => sitePackagesOf(prefix).length > 0,
    );
    const projects = projectsByName([this.source, paths.authorsTop, ...this.inRepository.map((path) => dirname(path))]);
    const imported = new Set<string>();
    for (const prefix of prefixes) {
      const isLent = [...this.lent, ...inLent].some(
        (path) => existsSync(path) && realpathSync(path) === realpathSync(prefix),
      );
      const holdsWorkspace = liesWithin(prefix, paths.authorsTop);
      // What is installed there is not the author's code, even if it lies in the workspace.
      if (!holdsWorkspace && paths.inCheckout(prefix) !== null) paths.add(prefix, prefix);
      const code = await ownCodeIn(prefix, projects, paths);
      const hasOwnCode = code.folders.size + code.compiled.length + code.copies.length > 0;
      if (!isLent && !hasOwnCode) continue;
      for (const folder of code.folders) imported.add(join(paths.top, folder));
      const obstacles = pythonObstacles(prefix, code, paths);
      if (isVirtualEnvironment(prefix) && !holdsWorkspace) {
        paths.add(prefix, this.placeFor(prefix));
        const replaced = new Map([...code.replaced, ...replacedPrograms(prefix, paths)]);
        await this.mirror(prefix, { method: isSandboxed ? 'link-folders' : 'link-files', replaced });
        this.read.push(prefix, ...interpreterPaths(prefix));
        if (this.lent.includes(prefix)) this.tellTools(prefix);
      } else {
        obstacles.push(ignoresPythonPath(prefix));
        // A script may start this Python by its full path, whatever environment the check begins in.
        this.obstacles.push(removedPackage(prefix, code, paths));
      }
      if (hasOwnCode)
        this.obstacles.push(
          ...obstacles.map(
            (obstacle): Obstacle =>
              (run) =>
                isLent || !this.staysInEnvironment(run.command) ? obstacle(run) : null,
          ),
        );
    }
    // This is for a Python that has no mirror, or that a script starts by its full path.
    if (imported.size > 0) this.env.PYTHONPATH = [...imported].join(':');
  }

  /** Whether a command runs in a virtual environment that shuts out the other Pythons on PATH. */
  private staysInEnvironment(command: string): boolean {
    const { cwd } = this.checkout;
    const own = virtualEnvironmentsIn(cwd).map((path) => resolve(cwd, path));
    const environments = [...this.lent.filter(isVirtualEnvironment), ...own];
    const isStarted = (path: string): boolean =>
      STARTS_ENVIRONMENT.test(command) ||
      command.includes(`${basename(path)}/bin`) ||
      installationsOnPath().includes(path);
    return environments.some(isStarted) && !environments.some(seesSystemPackages);
  }

  private tellTools(environment: string): void {
    const isOutside = !liesWithin(this.paths.authorsTop, environment);
    // `uv run` would install the project again, which needs the network and an environment that it can write to.
    if (isOutside || basename(environment) === '.venv') this.env.UV_NO_SYNC = '1';
    // poetry and uv would look for it in the home folder, or by the workspace's path.
    if (isOutside && !this.inRepository.some(isVirtualEnvironment)) {
      this.env.VIRTUAL_ENV = this.paths.map(environment);
      this.env.UV_PROJECT_ENVIRONMENT = this.paths.map(environment);
    }
  }

  private async mirrorOtherFolders(): Promise<void> {
    const { paths } = this;
    for (const folder of this.inRepository) {
      if (this.mirrors.has(folder) || isNodeModules(folder) || isComposerFolder(folder)) continue;
      const mirrored = [...this.mirrors.keys()].filter((inner) => liesWithin(folder, inner));
      const isMirrored = (path: string): boolean => mirrored.some((inner) => liesWithin(inner, path));
      const replaced = new Map<string, Replacement>(mirrored.map((inner) => [inner, null]));
      for (const { path, target } of await linksIn(folder, (inner) => !isMirrored(inner)))
        if (!isMirrored(path) && !liesWithin(folder, target) && paths.map(target) !== target)
          replaced.set(path, { link: paths.map(target) });
      if (replaced.size > 0) await this.mirror(folder, { method: 'link-folders', replaced });
    }
  }

  private async mirror(folder: string, plan: MirrorPlan): Promise<void> {
    // One that is lent inside another is in that one's mirror already.
    if ([...this.mirrors.keys()].some((other) => liesWithin(other, folder))) return;
    await mirror(folder, this.placeFor(folder), plan, this.paths);
    this.mirrors.set(folder, this.placeFor(folder));
  }

  /** Mirrors lie as the author's folders do, since Node looks for packages in each folder above a file. */
  private placeFor(folder: string): string {
    const { authorsTop } = this.paths;
    if (liesWithin(authorsTop, folder)) return join(this.folder, 'inside', relative(authorsTop, folder));
    return join(this.folder, 'outside', folder.replaceAll(' ', '_'));
  }
}

/** Such as `.tox/py312`, `.direnv/python-3.12` or `.pixi/envs/default`. */
function environmentsIn(folder: string): string[] {
  if (namesIn(folder).length === 0) return [];
  return globSync('{*,*/*}/{pyvenv.cfg,conda-meta/history}', { cwd: folder, followSymbolicLinks: false }).map((file) =>
    join(folder, file.replace(/\/(pyvenv\.cfg|conda-meta\/history)$/, '')),
  );
}

/** The folders above each `bin` on PATH, and each version that pyenv's shims may start. */
function installationsOnPath(): string[] {
  const folders = (environment().PATH ?? '').split(':').filter((folder) => isAbsolute(folder) && existsSync(folder));
  return folders.flatMap((folder) => {
    if (basename(folder) === 'bin') return dirname(folder);
    const versions = join(dirname(folder), 'versions');
    return basename(folder) === 'shims' ? namesIn(versions).map((name) => join(versions, name)) : [];
  });
}
