import { readFileSync, statSync } from 'node:fs';

const MAX_FILE_BYTES = 1024 * 1024;

/** An old key is often kept in a comment. There a colon is no assignment, since remarks and links have one. */
const NAME = String.raw`(?:[ \t#]*(?:(?:export|set|declare -x)[ \t]+)?([\w.-]+)[ \t]*=|[ \t]*([\w.-]+):[ \t])`;
const VALUE = /[ \t]*(?:"((?:\\[\s\S]|[^"\\])*)"|'([^']*)'|`([^`\n]*)`|(.*))/.source;
/** The value is in a lookahead, so that a quote that is left open does not hide the lines after it. */
const ASSIGNMENT = new RegExp(`^${NAME}(?=${VALUE})`, 'gm');

/**
 * The names and values in an env file. Programs disagree on where a value ends and on what its escapes mean, so every
 * reading is given. A library's parser would give only its own.
 */
export function variablesIn(path: string): [name: string, value: string][] {
  return [...textOf(path).matchAll(ASSIGNMENT)].flatMap((match) => {
    const [, beforeEquals, beforeColon = '', doubleQuoted, singleQuoted, backQuoted, bare = ''] = match;
    const unescaped = doubleQuoted?.replace(/\\(.)/g, (_, character: string) => (character === 'n' ? '\n' : character));
    const quoted = doubleQuoted ?? singleQuoted ?? backQuoted;
    const readings = quoted === undefined ? readingsOf(bare) : [quoted, unescaped];
    const values = new Set(readings.flatMap((value) => value?.trim() || []));
    return [...values].map((value): [string, string] => [beforeEquals ?? beforeColon, value]);
  });
}

function readingsOf(bare: string): (string | undefined)[] {
  const [uncommented = ''] = bare.split(/\s#/);
  return [uncommented, bare.split('#')[0], uncommented.trim().replace(/^["']|;$/g, '')];
}

/** Empty for anything but a small file that can be read. */
export function textOf(path: string): string {
  try {
    // A password manager may put a named pipe there, and reading it would block.
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return '';
    const bytes = readFileSync(path);
    // PowerShell writes UTF-16.
    return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
  } catch {
    return '';
  }
}
