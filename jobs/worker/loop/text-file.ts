import { isUtf8 } from 'node:buffer';
import { readFileSync, type Stats, statSync } from 'node:fs';
import { codeOf } from '../../../core/errors.js';
import { LIMITS, sayBytes } from '../../../core/limits.js';

/** What is at a path that a model named. */
export function statsOf(file: string, name: string): Stats {
  try {
    return statSync(file);
  } catch (error) {
    if (!['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '')) throw error;
    throw new Error(`there is no ${name}. Find it with list, which takes a glob`);
  }
}

/** A file's text, with its byte-order mark if it has one. The errors are worded for a model. */
export function textFileAt(file: string, name: string): string {
  const stats = statsOf(file, name);
  if (stats.isDirectory()) throw new Error(`${name} is a folder. Use list`);
  if (!stats.isFile()) throw new Error(`${name} is not a regular file`);
  if (stats.size > LIMITS.editedBytes)
    throw new Error(
      `${name} is ${sayBytes(stats.size)}, over the limit of ${sayBytes(LIMITS.editedBytes)}. Use run, with grep, head or sed`,
    );
  const bytes = readFileSync(file);
  if (bytes.includes(0)) throw new Error(`${name} is binary, or UTF-16. Use run, with file, od or iconv`);
  if (!isUtf8(bytes)) throw new Error(`${name} is not UTF-8 text. Use run, with iconv or sed, and keep its encoding`);
  return bytes.toString();
}
