import { StewardError } from './errors.js';
import { figure } from './text/words.js';

const KB = 1024;
const MB = 1024 * KB;

export const LIMITS = {
  configBytes: MB,
  /** Every brief carries it. */
  constitutionBytes: 256 * KB,
  sourceBytes: 256 * MB,
  sourceItems: 1_000_000,
  titleCharacters: 1000,
  noteBytes: 256 * KB,
  narrationBytes: MB,
  requestBytes: MB,
  /** What an engine may give for one sentence. */
  speechBytes: 64 * MB,
  /** About six hours of cached sentences. */
  speechCacheBytes: 128 * MB,
  nesting: 64,
  /** A file that a model reads or edits, and a page that it fetches. */
  editedBytes: 8 * MB,
  /** A process's output keeps this much of its start, and as much of its end. */
  capturedBytes: 512 * KB,
  /** All that one run of a check reports about its tests. */
  testReportBytes: 16 * MB,
  /** What an outcome may carry back: the candidate's bundle and the evidence files together. */
  outcomeBytes: 64 * MB,
  /** All the artifacts of one attempt. */
  artifactBytes: 32 * MB,
  /** A workspace without git is copied for each attempt. */
  copiedBytes: 1024 * MB,
} as const;

export function sayBytes(bytes: number): string {
  if (bytes >= MB) return `${figure(Math.ceil((bytes / MB) * 10) / 10)} MB`;
  return bytes >= KB ? `${figure(Math.ceil(bytes / KB))} KB` : `${bytes} ${bytes === 1 ? 'byte' : 'bytes'}`;
}

export function checkSize(what: string, bytes: number, limit: number): void {
  if (bytes > limit) {
    throw new StewardError('too-large', `${what} is ${sayBytes(bytes)}, over the limit of ${sayBytes(limit)}.`);
  }
}

/** For a note, a reason or any other short text of the author's. */
export function checkNoteSize(what: string, text: string | null | undefined): void {
  checkSize(what, Buffer.byteLength(text ?? ''), LIMITS.noteBytes);
}
