import { StewardError } from './errors.js';
import { formatNumber } from './text/words.js';

const KB = 1024;
const MB = 1024 * KB;

export const LIMITS = {
  configBytes: MB,
  /** The constitution is included in every brief. */
  constitutionBytes: 256 * KB,
  sourceBytes: 256 * MB,
  sourceItems: 1_000_000,
  titleCharacters: 1000,
  noteBytes: 256 * KB,
  narrationBytes: MB,
  requestBytes: MB,
  /** The audio that a speech engine may return for one sentence. */
  speechBytes: 64 * MB,
  /** About six hours of cached sentences. */
  speechCacheBytes: 128 * MB,
  nesting: 64,
  /** A file that a model reads or edits, and a page that it fetches. */
  editedBytes: 8 * MB,
  /** How much is kept of the start of a process's output. The same amount is kept of the end. */
  capturedBytes: 512 * KB,
  /** All the test reports from one run of a check. */
  testReportBytes: 16 * MB,
  /** The files of one outcome: the candidate's bundle and the evidence together. */
  outcomeBytes: 64 * MB,
  /** All the artifacts of one attempt. */
  artifactBytes: 32 * MB,
  tapeBytes: 32 * MB,
  /** A workspace without git is copied for each attempt. */
  copiedBytes: 1024 * MB,
} as const;

export function sayBytes(bytes: number): string {
  if (bytes >= MB) return `${formatNumber(Math.ceil((bytes / MB) * 10) / 10)} MB`;
  return bytes >= KB ? `${formatNumber(Math.ceil(bytes / KB))} KB` : `${bytes} ${bytes === 1 ? 'byte' : 'bytes'}`;
}

export function checkSize(label: string, bytes: number, limit: number): void {
  if (bytes > limit) {
    throw new StewardError('too-large', `${label} is ${sayBytes(bytes)}, over the limit of ${sayBytes(limit)}.`);
  }
}

/** Checks the size of a note, a reason or any other short text from the author. */
export function checkNoteSize(label: string, text: string | null | undefined): void {
  checkSize(label, Buffer.byteLength(text ?? ''), LIMITS.noteBytes);
}
