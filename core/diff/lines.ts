import { isUtf8 } from 'node:buffer';
import type { StructuredPatchHunk } from 'diff';
import type { Redactor } from '../secrets/redactor.js';

export interface DiffLine {
  /** A `gap` stands for unchanged lines that are left out. */
  kind: 'added' | 'removed' | 'same' | 'gap';
  /** In the old file for a removed line, and otherwise in the new one. Null for a gap, and for the rest of a long line. */
  number: number | null;
  text: string;
  /** It is the file's last line, and has no line break. */
  isUnterminated?: boolean;
}

export interface TextDiff {
  lines: DiffLine[];
  /** What the lines alone would not make clear. */
  notes: ('only-line-endings' | 'crlf' | 'not-utf8' | 'redacted')[];
}

/** Unlike git's rule, one NUL is not enough, because a program can hold one and still run. */
export function isBinary(content: Buffer): boolean {
  return content.includes(0) && !isUtf8(content);
}

/** Latin-1 gives every byte a character of its own, so two different lines never look the same. */
export function decode(content: Buffer): string {
  return content.toString(isUtf8(content) ? 'utf8' : 'latin1');
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

/** The hunks that remove all of one text, and add all of the other. */
export function wholeFileHunks(before: string, after: string): StructuredPatchHunk[] {
  const removed = linesOf(before).map(() => '-');
  const added = linesOf(after).map(() => '+');
  return [{ oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: removed.concat(added) }];
}

/**
 * The hunks say which lines to show. Their text is taken from the whole files, because a secret of several lines cannot
 * be recognised from the part that is in a hunk.
 */
export function textDiff(
  before: Buffer,
  after: Buffer,
  hunks: readonly StructuredPatchHunk[],
  redactor: Redactor,
): TextDiff {
  const oldText = decode(before);
  const newText = decode(after);
  const isCrlf = [oldText, newText].every((text) => !/(?<!\r)\n/.test(text)) && `${oldText}${newText}`.includes('\r\n');
  const oldSide = sideOf(oldText, isCrlf, redactor);
  const newSide = sideOf(newText, isCrlf, redactor);
  const lines: DiffLine[] = [];
  let isRedacted = false;
  const show = (kind: DiffLine['kind'], side: Side, number: number): void => {
    const text = side.shown[number - 1] ?? '';
    isRedacted ||= text !== side.written[number - 1];
    lines.push({ kind, number, text, isUnterminated: number === side.unterminatedLine });
  };
  for (const hunk of hunks) {
    let { oldStart: oldNumber, newStart: newNumber } = hunk;
    if (oldNumber > 1) lines.push({ kind: 'gap', number: null, text: '' });
    for (const [sign] of hunk.lines) {
      if (sign === '-') show('removed', oldSide, oldNumber);
      if (sign === '+') show('added', newSide, newNumber);
      if (sign === ' ') show('same', newSide, newNumber);
      if (sign === '-' || sign === ' ') oldNumber += 1;
      if (sign === '+' || sign === ' ') newNumber += 1;
    }
  }

  const notes: TextDiff['notes'] = [];
  const isSameButForEndings = oldText.replaceAll('\r\n', '\n') === newText.replaceAll('\r\n', '\n');
  if (isSameButForEndings && oldText !== newText) notes.push('only-line-endings');
  if (isCrlf) notes.push('crlf');
  if (!isUtf8(before) || !isUtf8(after)) notes.push('not-utf8');
  if (isRedacted) notes.push('redacted');
  return { lines, notes };
}

interface Side {
  written: string[];
  shown: string[];
  unterminatedLine: number | null;
}

function sideOf(content: string, isCrlf: boolean, redactor: Redactor): Side {
  const text = isCrlf ? content.replaceAll('\r\n', '\n') : content;
  const written = linesOf(text);
  const unterminatedLine = text.endsWith('\n') ? null : written.length;
  return { written, shown: linesOf(redactor.redact(text)), unterminatedLine };
}
