import { realpathSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fullPath, liesWithin } from '../paths.js';

function wordsOf(command: string): string[] {
  return (
    command
      .replace(/"?\$\{?HOME\}?"?/g, '~')
      .match(/"[^"$]*"|'[^']*'|[^\s"'=:;&|<>()]+/g)
      ?.flatMap(unquote) ?? []
  );
}

/** Quotes may hold one path with spaces, or a whole command for `sh -c`. */
function unquote(word: string): string[] {
  return /^["']/.test(word) ? [word.slice(1, -1), ...wordsOf(word.slice(1, -1))] : [word];
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The existing files that a command line names, as absolute paths. git runs the command in `top`. */
export function filesNamedBy(command: string, top: string): string[] {
  // The second form is for a path that follows `$(git rev-parse --show-toplevel)`.
  const paths = wordsOf(command).flatMap((word) => [fullPath(top, word), join(top, word)]);
  return [...new Set(paths)].filter(isFile);
}

/** The paths in the repository that decide what a command line does, relative to `top`. They need not exist yet. */
export function scriptsOf(command: string, top: string): string[] {
  const existing = filesNamedBy(command, top).flatMap((path) => [path, realpathSync(path)]);
  const relativePaths = wordsOf(command).filter((word) => /^[\w.][\w.-]*\/[\w./-]+$/.test(word));
  // Python looks for a module in the current folder first.
  const [, module] = /\s-m\s+(\w+)/.exec(command) ?? [];
  const possible = [...relativePaths, ...(module ? [module, `${module}.py`] : [])].map((path) => join(top, path));
  return [...existing, ...possible].filter((path) => liesWithin(top, path)).map((path) => relative(top, path));
}
