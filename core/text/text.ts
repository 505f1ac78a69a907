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

function withReadErrors<Result>(name: string, code: ErrorCode, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof StewardError) throw error;
    throw new StewardError(code, `${name}: ${READ_FAULTS[codeOf(error) ?? ''] ?? messageOf(error)}.`);
  }
}

/** Reads a file of at most `limit` bytes. `name` is how error messages refer to the file. */
export function readBytes(path: string, name: string, limit: number, code: ErrorCode): Buffer<ArrayBuffer> {
  return withReadErrors(name, code, () => {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error('it is not a regular file');
    checkSize(name, stats.size, limit);
    return readFileSync(path);
  });
}

export function decodeText(bytes: Uint8Array, name: string, code: ErrorCode): string {
  return withReadErrors(name, code, () => new TextDecoder('utf-8', { fatal: true }).decode(bytes));
}

export function readText(path: string, name: string, limit: number, code: ErrorCode): string {
  return decodeText(readBytes(path, name, limit, code), name, code);
}

/**
 * Reads a report or a text to narrate. Normalizes line endings and no-break spaces, and removes terminal control codes.
 */
export function readProse(path: string, name: string): string {
  const text = readText(path, name, LIMITS.narrationBytes, 'bad-file');
  if (text.includes('\0')) throw new StewardError('bad-file', `${name}: it is not text. Save it again as UTF-8.`);
  return printable(splitLines(text).join('\n')).replaceAll('\u00a0', ' ').trim();
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

/** Removes terminal control codes and characters that reverse the reading order. Keeps line breaks and tabs. */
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

/** Joins and quotes words so that a POSIX shell reads back exactly the same words. */
export function shellLine(words: readonly string[]): string {
  return words.map((word) => (/^[\w./:@%+,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

/** As much of the start of a text as fits in `bytes` of UTF-8. */
export function startOf(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

/** Normalizes letter case and spacing, so that a phrase search ignores them. */
export function normalizeForSearch(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}

/**
 * Matches a phrase unless it is part of a longer word. The boundary is checked only where the phrase starts or ends
 * with a Latin letter, because other scripts may have no spaces.
 */
export function wholePhraseRegex(phrase: string): RegExp {
  const boundary = (character: string | undefined, lookaround: string): string =>
    /[a-z]/i.test(character ?? '') ? lookaround : '';
  const literal = escapeRegex(phrase);
  return new RegExp(`${boundary(phrase[0], '(?<!\\p{L})')}${literal}${boundary(phrase.at(-1), '(?!\\p{L})')}`, 'gu');
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
