import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { grantsNetwork } from '../../../core/records/effect.js';
import { type CommissionOrder, isModelWork } from '../../../core/records/order.js';
import { shellLine } from '../../../core/text.js';
import { listOf } from '../../../core/words.js';
import type { Checkout, FileVersions, Site } from '../site.js';
import { changesDependencies, declaredIn, ecosystemOf, packagesChangedIn } from './dependencies.js';

/** How a checkout gets its Node packages, where the workspace's own would be the wrong ones. */
export type Install =
  /** `checkout.setup` installs them. */
  | { kind: 'by-setup' }
  /** `fetch` has the network, and runs no package's code. `build` runs that code, and has only the work's own effects. */
  | { kind: 'by-steward'; fetch: string; build: string }
  | { kind: 'refused'; cause: string };

const INSTALLS_PACKAGES =
  /\b(npm|pnpm|yarn|bun)( -\S+)* (ci|i|install|add|update|up|upgrade|remove|rm|uninstall|dedupe|audit fix)(?![\w:-])/;

export function installsPackages(command: string | null): boolean {
  return command !== null && INSTALLS_PACKAGES.test(command);
}

export function isPackageFolder(link: string): boolean {
  return posix.basename(link) === 'node_modules';
}

/** They tell a package manager where to fetch from, or are code that it runs while it has the network. */
const MANAGER_SETTINGS = /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|\.yarn\/.*|\.pnpmfile\.c?js|pnpm-workspace\.yaml)$/;

/** Null where the checkout's dependencies are the workspace's, or where its checks do without them. */
export async function installFor(order: CommissionOrder, site: Site, checkout: Checkout): Promise<Install | null> {
  const lent = order.link.filter(isPackageFolder).map((link) => posix.dirname(link));
  if (lent.length === 0 && (order.setup !== null || !existsSync(join(checkout.cwd, 'package.json')))) return null;
  const changed = await site.changedSinceBranch(
    checkout,
    (path) => ecosystemOf(path) === 'node' || MANAGER_SETTINGS.test(path),
  );
  const files = changed.filter((file) => ecosystemOf(file.path) === 'node' && changesDependencies(file));
  if (files.length === 0 || (lent.length === 0 && !packagesChangedIn(files).adds)) return null;
  if (installsPackages(order.setup)) return { kind: 'by-setup' };

  // An address that a model wrote could carry the repository's text out, and Steward must not fetch it unasked.
  const unasked = [...changed.flatMap(({ path }) => (MANAGER_SETTINGS.test(path) ? path : [])), ...newHostsIn(files)];
  if (unasked.length > 0 && isModelWork(order) && !grantsNetwork(order.terms.effects)) {
    const cause = `its new dependencies were not installed, since it brings in ${listOf(unasked)}. That needs --effect network`;
    return { kind: 'refused', cause };
  }
  const withLockfile = lent.filter((folder) => managerIn(join(checkout.cwd, folder)));
  const folders = withLockfile.length > 0 ? withLockfile : lent.length > 0 ? lent : ['.'];
  const everywhere = (step: 'fetch' | 'build'): string =>
    folders
      .map((folder) => `(cd ${shellLine([folder])} && ${(managerIn(join(checkout.cwd, folder)) ?? NPM)[step]})`)
      .join(' && ');
  return { kind: 'by-steward', fetch: everywhere('fetch'), build: everywhere('build') };
}

const NPM = {
  file: 'package-lock.json',
  fetch: 'npm install --ignore-scripts --no-audit --no-fund',
  build: 'npm rebuild',
};
const MANAGERS = [
  { file: 'pnpm-lock.yaml', fetch: 'pnpm install --ignore-scripts --no-frozen-lockfile', build: 'pnpm rebuild' },
  { file: '.yarnrc.yml', fetch: 'yarn install --mode=skip-build --no-immutable', build: 'yarn rebuild' },
  { file: 'yarn.lock', fetch: 'yarn install --ignore-scripts', build: 'npm rebuild' },
  NPM,
];

function managerIn(folder: string): typeof NPM | undefined {
  return MANAGERS.find(({ file }) => existsSync(join(folder, file)));
}

/** Where the files now say to fetch from, and did not before. */
function newHostsIn(files: readonly FileVersions[]): string[] {
  const hostsOn = (side: 'before' | 'after'): string[] =>
    files.flatMap(
      (file) =>
        sourcesIn(file.path, file[side]).match(
          /(?<=:\/\/)[^/\s"']+|\bgit@[^:\s]+|\b(github|gitlab|bitbucket|gist):/g,
        ) ?? [],
    );
  const known = new Set(hostsOn('before'));
  return [...new Set(hostsOn('after'))].filter((host) => !known.has(host));
}

/** The part of a file that says where packages come from, with JSON's escapes undone. */
function sourcesIn(path: string, text: string | null): string {
  const declared = declaredIn(path, text);
  if (declared) return [...declared.values()].join('\n').replace(/"(?=[\w.-]+\/[\w.-]+(#.*)?")/g, '"github:');
  if (!path.endsWith('.json')) return text?.replace(/^ *deprecated: .*/gm, '') ?? '';
  try {
    return JSON.stringify(JSON.parse(text ?? '{}'), (key, value) =>
      /^(funding|deprecated)$/.test(key) ? undefined : value,
    );
  } catch {
    // Then npm cannot read it either.
    return '';
  }
}
