import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { codeOf, type ErrorCode, messageOf, StewardError } from '../errors.js';
import { checkSize, LIMITS } from '../limits.js';

const READ_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission to read it was denied',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it again as UTF-8',
};

function reading<Result>(name: string, code: ErrorCode, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof StewardError) throw error;
    throw new StewardError(code, `${name}: ${READ_FAULTS[codeOf(error) ?? ''] ?? messageOf(error)}.`);
  }
}

/** Reads a file of at most `limit` bytes. `name` is what the author calls it. */
export function readBytes(path: string, name: string, limit: number, code: ErrorCode): Buffer<ArrayBuffer> {
  return reading(name, code, () => {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error('it is not a regular file');
    checkSize(name, stats.size, limit);
    return readFileSync(path);
  });
}

export function decodeText(bytes: Uint8Array, name: string, code: ErrorCode): string {
  return reading(name, code, () => new TextDecoder('utf-8', { fatal: true }).decode(bytes));
}

export function readText(path: string, name: string, limit: number, code: ErrorCode): string {
  return decodeText(readBytes(path, name, limit, code), name, code);
}

/** A report or a text to narrate, with plain line ends and spaces, and nothing that could drive a terminal. */
export function readProse(path: string, name: string): string {
  const text = readText(path, name, LIMITS.narrationBytes, 'bad-file');
  if (text.includes('\0')) throw new StewardError('bad-file', `${name}: it is not text. Save it again as UTF-8.`);
  return printable(splitLines(text).join('\n')).replaceAll('\u00a0', ' ').trim();
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

/** Removes what could drive a terminal or reverse the reading order. Line breaks and tabs stay. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '');
}

export function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, ' ')).trim();
}

/** Cuts text to `length` characters, and marks the cut. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = text.slice(0, length - 1).replace(/\p{Surrogate}$/u, '');
  return `${kept.trimEnd()}…`;
}

export function asTitle(text: string): string {
  return clip(oneLine(text), LIMITS.titleCharacters);
}

export function sha256(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}

/** Words as a line that a POSIX shell reads back as those very words. */
export function shellLine(words: readonly string[]): string {
  return words.map((word) => (/^[\w./:@%+,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

/** As much of the start of a text as fits in `bytes` of UTF-8. */
export function startOf(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

/** A text as phrases are looked for in it: in any letter case and spacing. */
export function comparable(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}

/** Finds a phrase wherever it is not part of a longer word. Only a Latin letter at its end needs that care: other scripts may have no spaces. */
export function wholly(phrase: string): RegExp {
  const edge = (character: string | undefined, guard: string): string => (/[a-z]/i.test(character ?? '') ? guard : '');
  const literal = phrase.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return new RegExp(`${edge(phrase[0], '(?<!\\p{L})')}${literal}${edge(phrase.at(-1), '(?!\\p{L})')}`, 'gu');
}
