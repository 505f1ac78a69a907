import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { splitLines } from '../../../core/text/text.js';
import type { FileVersions } from '../site.js';
import { isTable, manifestFormat, parseManifest, type Table } from './manifests.js';

export const NODE_LOCKFILES = ['package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml', 'yarn.lock'];

const FILES = {
  node: new RegExp(`(^|/)(${['package.json', ...NODE_LOCKFILES].join('|').replaceAll('.', '\\.')})$`),
  python:
    /(^|\/)(pyproject\.toml|[\w-]*requirements[\w.-]*\.txt|requirements\/[^/]+\.txt|uv\.lock|poetry\.lock|Pipfile\.lock)$/,
  /** These tools fetch what the manifest names whenever they run. */
  other: /(^|\/)(Cargo\.(toml|lock)|go\.(mod|sum))$/,
};

export function ecosystemOf(path: string): keyof typeof FILES | null {
  if (FILES.node.test(path)) return 'node';
  if (FILES.python.test(path)) return 'python';
  return FILES.other.test(path) ? 'other' : null;
}

/** Whether what would be installed differs. A new version of the project itself, or a new script, does not make it so. */
export function changesDependencies({ path, before, after }: FileVersions): boolean {
  const declared = declaredIn(path, before);
  if (declared) return !isDeepStrictEqual(declared, declaredIn(path, after));
  // npm's lockfile repeats the project's own version, ahead of all the packages.
  const packagesIn = (lock: string | null): string | undefined =>
    path.endsWith('.json') ? lock?.replace(/^[\s\S]*?(?="node_modules\/|"dependencies"|$)/, '') : (lock ?? undefined);
  return packagesIn(before) !== packagesIn(after);
}

/** Whether these files come to name a package that they did not, and cease to name one that they did. */
export function packagesChangedIn(files: readonly FileVersions[]): { adds: boolean; removes: boolean } {
  const namesOn = (side: 'before' | 'after'): string[] =>
    files.flatMap((file) =>
      [...(declaredIn(file.path, file[side])?.keys() ?? [])].map((key) => key.split(' ').at(-1) ?? ''),
    );
  const before = namesOn('before');
  const after = namesOn('after');
  return { adds: after.some((name) => !before.includes(name)), removes: before.some((name) => !after.includes(name)) };
}

const SECTION = /^([\w-]*[dD]ependencies|dependency-groups|overrides|resolutions)$/;

/** What a manifest asks for, each under its section and its name. Null for a lockfile. */
function declaredIn(path: string, text: string | null): Map<string, string> | null {
  const format = manifestFormat(path);
  if (format) return new Map(entriesIn(parseManifest(format, text) ?? {}, null));
  const lines = splitLines(text ?? '').map((line) => line.replace(/(^|\s)(#|\/\/).*/, '').trim());
  if (path.endsWith('.txt')) return new Map(lines.filter(Boolean).map((line) => [packageIn(line), line]));
  if (posix.basename(path) !== 'go.mod') return null;
  return new Map(
    lines.flatMap((line) => [...line.matchAll(/(\S+) v\d\S*/g)].map(([whole, name = '']) => [name, whole] as const)),
  );
}

/** `section` is null until a section of dependencies is reached. Python lists its packages, and the others map them. */
function entriesIn(table: Table, section: string | null): [string, string][] {
  return Object.entries(table).flatMap(([key, value]): [string, string][] => {
    if (section === null && !SECTION.test(key)) return isTable(value) ? entriesIn(value, null) : [];
    if (Array.isArray(value))
      return value.map((entry) => [`${key} ${packageIn(String(entry))}`, JSON.stringify(entry)]);
    if (section === null) return isTable(value) ? entriesIn(value, key) : [];
    return [[`${section} ${key}`, JSON.stringify(value)]];
  });
}

function packageIn(requirement: string): string {
  return /^\w[\w.-]*/.exec(requirement)?.[0].toLowerCase() ?? requirement;
}
