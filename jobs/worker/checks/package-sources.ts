/**
 * An address that a model wrote could leak the repository's text. So Steward does not fetch from a new address without
 * permission.
 */

import { posix } from 'node:path';
import { clip, splitLines } from '../../../core/text/text.js';
import { someOf } from '../../../core/text/words.js';
import type { FileVersions } from '../checkout-factory.js';
import { originsOf } from '../registries.js';
import { ecosystemOf } from './dependencies.js';
import { isTable, parseJson } from './manifests.js';

/**
 * These files tell a package manager where to fetch from, or are code that it runs, or are archives with their own
 * dependencies. Any change to one counts as a new source.
 */
const NOT_INSPECTED =
  /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|\.yarn\/.*|\.pnpmfile\.c?js|pnpm-workspace\.yaml|[^/]+\.(tgz|tar|tar\.gz))$/i;

export function isPackageArchive(path: string): boolean {
  return /\.(tgz|tar|tar\.gz)$/i.test(path);
}

export function sayNotInstalled(newSources: readonly string[]): string {
  return `its new dependencies were not installed, since it brings in ${someOf(newSources, 3)}. That needs --effect network`;
}

export function affectsFetching(path: string): boolean {
  return ecosystemOf(path) === 'node' || NOT_INSPECTED.test(path);
}

/** The lines and files in this change that could make a package manager fetch from a new address. */
export function newSourcesIn(files: readonly FileVersions[]): string[] {
  const knownOrigins = new Set(
    files.flatMap(({ path, before }) => linesOf(path, before).flatMap((line) => line.match(ORIGIN) ?? [])),
  );
  const sources = files.flatMap(({ path, before, after }) => {
    if (NOT_INSPECTED.test(path)) return path;
    const oldLines = new Set(linesOf(path, before));
    const added = linesOf(path, after).filter((line) => !oldLines.has(line));
    const isManifest = posix.basename(path) === 'package.json';
    const origins = new Set([...knownOrigins, ...registryOriginsFor(path)]);
    return added.filter((line) => (isManifest ? !FROM_REGISTRY_OR_FOLDER.test(line) : hasNewAddress(line, origins)));
  });
  return [...new Set(sources.map((source) => clip(source.trim(), 80)))];
}

/** A lockfile's first package brings in the address of the author's own registry, which is no new place to fetch from. */
function registryOriginsFor(path: string): string[] {
  const ecosystem = ecosystemOf(path);
  if (ecosystem !== 'node' && ecosystem !== 'python') return [];
  return originsOf(ecosystem === 'node' ? 'npm' : 'pypi').map((origin) => `${origin}/`);
}

const ORIGIN = /https?:\/\/[\w.:-]+\//g;

/**
 * Matches a version, range or tag (perhaps as an alias), or a path in the checkout. Anything else may be an address.
 */
const FROM_REGISTRY_OR_FOLDER =
  /^((npm:(@[\w.-]+\/)?[\w.-]+@?|(npm|pnpm|yarn)@|workspace:|catalog:|\$)?[\w .^~<>=|*+-]*|(file:|link:|\.\.?\/)(?!\/)[\w./@-]+)$/;

/** Also matches backslashes and tabs, because they could hide an address and no lockfile needs them. */
const ADDRESS =
  /\b(https?|ftp|ssh|git(\+\w+)?|github|gitlab|bitbucket|gist):(?! |$)|\w@[\w-]+\.[a-z][\w.-]*:\S|\/\/|[\\\t]/i;

function hasNewAddress(line: string, knownOrigins: ReadonlySet<string>): boolean {
  return ADDRESS.test(line.replace(ORIGIN, (origin) => (knownOrigins.has(origin) ? '' : origin)));
}

const FETCHED_SECTION = /dependencies$|^(overrides|resolutions|pnpm|packageManager|devEngines)$/i;
const NEVER_FETCHED = /^(funding|deprecated|integrity|license)$/;

/** The parts of a file that say what to fetch: a JSON file's values, or any other file's lines. */
function linesOf(path: string, text: string | null): string[] {
  if (NOT_INSPECTED.test(path)) return [];
  if (!path.endsWith('.json'))
    return splitLines(text ?? '')
      .filter(
        (line) =>
          !/^ *deprecated: |^source = "registry\+https:\/\/github\.com\/rust-lang\/crates\.io-index"$/.test(line),
      )
      .map((line) => line.replace(/sha\d+-[\w+/=]+/g, ''));
  const table = parseJson(text);
  if (posix.basename(path) !== 'package.json') return valuesIn(table, NEVER_FETCHED);
  return Object.entries(table).flatMap(([key, value]) => (FETCHED_SECTION.test(key) ? valuesIn(value, null) : []));
}

function valuesIn(value: unknown, skipped: RegExp | null, parent = ''): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap((entry) => valuesIn(entry, skipped));
  if (!isTable(value)) return [];
  // Keys in a list of dependencies are never skipped, because a package may be named "funding".
  const isSkipped = (key: string): boolean =>
    !FETCHED_SECTION.test(parent) && parent !== 'requires' && (skipped?.test(key) ?? false);
  return Object.entries(value).flatMap(([key, entry]) => (isSkipped(key) ? [] : valuesIn(entry, skipped, key)));
}
