/** An address that a model wrote could carry the repository's text out, so Steward fetches from none that is new unasked. */

import { posix } from 'node:path';
import { clip, splitLines } from '../../../core/text/text.js';
import type { FileVersions } from '../site.js';
import { ecosystemOf } from './dependencies.js';
import { isTable, parseJson } from './manifests.js';

/** They tell a package manager where to fetch from, or are code that it runs. An archive has dependencies of its own. */
const NOT_INSPECTED =
  /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|\.yarn\/.*|\.pnpmfile\.c?js|pnpm-workspace\.yaml|[^/]+\.(tgz|tar|tar\.gz))$/i;

export function bearsOnFetching(path: string): boolean {
  return ecosystemOf(path) === 'node' || NOT_INSPECTED.test(path);
}

/** What in these changed files could make a package manager fetch from somewhere new. */
export function newSourcesIn(files: readonly FileVersions[]): string[] {
  const known = new Set(
    files.flatMap(({ path, before }) => linesOf(path, before).flatMap((line) => line.match(ORIGIN) ?? [])),
  );
  const sources = files.flatMap(({ path, before, after }) => {
    if (NOT_INSPECTED.test(path)) return path;
    const old = new Set(linesOf(path, before));
    const added = linesOf(path, after).filter((line) => !old.has(line));
    const isManifest = posix.basename(path) === 'package.json';
    return added.filter((line) => (isManifest ? !FROM_REGISTRY_OR_FOLDER.test(line) : namesNewPlace(line, known)));
  });
  return [...new Set(sources.map((source) => clip(source.trim(), 80)))];
}

const ORIGIN = /https?:\/\/[\w.:-]+\//g;

/** A version, a range or a tag, perhaps of another name, or a path in the checkout. Anything else may be an address. */
const FROM_REGISTRY_OR_FOLDER =
  /^((npm:(@[\w.-]+\/)?[\w.-]+@?|(npm|pnpm|yarn)@|workspace:|catalog:|\$)?[\w .^~<>=|*+-]*|(file:|link:|\.\.?\/)(?!\/)[\w./@-]+)$/;

/** Escapes and tabs could hide an address, and no lockfile needs them. */
const PLACE =
  /\b(https?|ftp|ssh|git(\+\w+)?|github|gitlab|bitbucket|gist):(?! |$)|\w@[\w-]+\.[a-z][\w.-]*:\S|\/\/|[\\\t]/i;

function namesNewPlace(line: string, known: ReadonlySet<string>): boolean {
  return PLACE.test(line.replace(ORIGIN, (origin) => (known.has(origin) ? '' : origin)));
}

const FETCHED_SECTION = /dependencies$|^(overrides|resolutions|pnpm|packageManager|devEngines)$/i;
const NEVER_FETCHED = /^(funding|deprecated|integrity|license)$/;

/** The parts of a file that say what to fetch: a JSON file's values, or another's lines. */
function linesOf(path: string, text: string | null): string[] {
  if (NOT_INSPECTED.test(path)) return [];
  if (!path.endsWith('.json'))
    return splitLines(text ?? '')
      .filter((line) => !/^ *deprecated: /.test(line))
      .map((line) => line.replace(/sha\d+-[\w+/=]+/g, ''));
  const table = parseJson(text);
  if (posix.basename(path) !== 'package.json') return valuesIn(table, NEVER_FETCHED);
  return Object.entries(table).flatMap(([key, value]) => (FETCHED_SECTION.test(key) ? valuesIn(value, null) : []));
}

function valuesIn(value: unknown, skipped: RegExp | null, parent = ''): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap((entry) => valuesIn(entry, skipped));
  if (!isTable(value)) return [];
  // A package may be named "funding".
  const isSkipped = (key: string): boolean =>
    !FETCHED_SECTION.test(parent) && parent !== 'requires' && (skipped?.test(key) ?? false);
  return Object.entries(value).flatMap(([key, entry]) => (isSkipped(key) ? [] : valuesIn(entry, skipped, key)));
}
