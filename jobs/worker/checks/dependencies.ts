import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { splitLines } from '../../../core/text/text.js';
import type { FileVersions } from '../checkout-factory.js';
import { isTable, manifestFormat, parseManifest, type Table } from './manifests.js';

export const NODE_LOCKFILES = ['package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml', 'yarn.lock'];

const DEPENDENCY_FILES = {
  node: new RegExp(`(^|/)(${['package.json', ...NODE_LOCKFILES].join('|').replaceAll('.', '\\.')})$`),
  python:
    /(^|\/)(pyproject\.toml|[\w-]*requirements[\w.-]*\.txt|requirements\/[^/]+\.txt|uv\.lock|poetry\.lock|Pipfile\.lock)$/,
  /** Cargo and Go fetch the manifest's dependencies whenever they run. */
  other: /(^|\/)(Cargo\.(toml|lock)|go\.(mod|sum))$/,
};

export function ecosystemOf(path: string): keyof typeof DEPENDENCY_FILES | null {
  if (DEPENDENCY_FILES.node.test(path)) return 'node';
  if (DEPENDENCY_FILES.python.test(path)) return 'python';
  return DEPENDENCY_FILES.other.test(path) ? 'other' : null;
}

/** Whether the packages to install differ. A new version of the project itself, or a new script, does not count. */
export function changesDependencies({ path, before, after }: FileVersions): boolean {
  const declared = declaredDependencies(path, before);
  if (declared) return !isDeepStrictEqual(declared, declaredDependencies(path, after));
  // npm's lockfile repeats the project's own version before all the packages, so that part is left out.
  const packagesIn = (lock: string | null): string | undefined => {
    if (!path.endsWith('.json')) return lock ?? undefined;
    return lock?.replace(/^[\s\S]*?(?="node_modules\/|"dependencies"|$)/, '');
  };
  return packagesIn(before) !== packagesIn(after);
}

/** Whether the changes to these files add a package, and whether they remove one. */
export function packagesChangedIn(files: readonly FileVersions[]): { adds: boolean; removes: boolean } {
  const namesOn = (side: 'before' | 'after'): string[] =>
    files.flatMap((file) =>
      [...(declaredDependencies(file.path, file[side])?.keys() ?? [])].map((key) => key.split(' ').at(-1) ?? ''),
    );
  const before = namesOn('before');
  const after = namesOn('after');
  return { adds: after.some((name) => !before.includes(name)), removes: before.some((name) => !after.includes(name)) };
}

/** The requirements that a Python file gains or changes, as pip takes them. */
export function addedRequirements({ path, before, after }: FileVersions): string[] {
  const old = declaredDependencies(path, before);
  return [...(declaredDependencies(path, after) ?? [])]
    .filter(([key, entry]) => old?.get(key) !== entry)
    .map(([, entry]) =>
      path.endsWith('.txt') ? entry.replace(/ *(--hash=\S+ *)*\\?$/, '') : String(JSON.parse(entry)),
    );
}

const DEPENDENCY_SECTION = /^([\w-]*[dD]ependencies|dependency-groups|overrides|resolutions)$/;

/** The dependencies that a manifest declares, keyed by section and name. Null for a lockfile. */
function declaredDependencies(path: string, text: string | null): Map<string, string> | null {
  const format = manifestFormat(path);
  if (format) return new Map(entriesIn(parseManifest(format, text) ?? {}, null));
  const lines = splitLines(text ?? '').map((line) => line.replace(/(^|\s)(#|\/\/).*/, '').trim());
  if (path.endsWith('.txt')) return new Map(lines.filter(Boolean).map((line) => [packageNameOf(line), line]));
  if (posix.basename(path) !== 'go.mod') return null;
  return new Map(
    lines.flatMap((line) => [...line.matchAll(/(\S+) v\d\S*/g)].map(([whole, name = '']) => [name, whole] as const)),
  );
}

/** `section` is null until a section of dependencies is reached. Python has arrays of packages, and the others have tables. */
function entriesIn(table: Table, section: string | null): [string, string][] {
  return Object.entries(table).flatMap(([key, value]): [string, string][] => {
    if (section === null && !DEPENDENCY_SECTION.test(key)) return isTable(value) ? entriesIn(value, null) : [];
    if (Array.isArray(value))
      return value.map((entry) => [`${key} ${packageNameOf(String(entry))}`, JSON.stringify(entry)]);
    if (section === null) return isTable(value) ? entriesIn(value, key) : [];
    return [[`${section} ${key}`, JSON.stringify(value)]];
  });
}

function packageNameOf(requirement: string): string {
  return /^\w[\w.-]*/.exec(requirement)?.[0].toLowerCase() ?? requirement;
}
