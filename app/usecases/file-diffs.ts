import type { ChangedFile, FileVersion } from '../../core/diff/changed-file.js';
import { type DiffLine, decode, isBinary, type TextDiff, textDiff, wholeFileHunks } from '../../core/diff/lines.js';
import { intoPages } from '../../core/diff/pages.js';
import { StewardError } from '../../core/errors.js';
import { isBlob } from '../../core/git/changed-files.js';
import type { Redactor } from '../../core/secrets/redactor.js';
import type { ChangeSource } from './change-source.js';

export type FileDiff =
  { kind: 'text'; pages: DiffLine[][]; notes: TextDiff['notes'] } | { kind: 'binary' | 'too-large' };

/** Both versions of a file are held in memory to draw any page of it. */
export const MOST_FILE_BYTES = 20 * 1024 * 1024;

/** The diff of each file, in order. With `asText`, a binary file's bytes are shown too. */
export async function readFileDiffs(
  source: ChangeSource,
  files: readonly ChangedFile[],
  redactor: Redactor,
  asText = false,
): Promise<FileDiff[]> {
  const readable = files.filter((file) => !isTooLarge(file));
  const contents = await source.contentsOf(readable.flatMap(({ before, after }) => [before, after]).filter(isBlob));
  const contentOf = (version: FileVersion | null): Buffer => {
    const content = isBlob(version) ? contents.get(version.object) : Buffer.alloc(0);
    if (!content) throw new StewardError('not-found', 'The repository lacks the content of one of its files.');
    return content;
  };
  const diffOf = async (file: ChangedFile): Promise<FileDiff> => {
    if (isTooLarge(file)) return { kind: 'too-large' };
    if (file.before?.object === file.after?.object) return { kind: 'text', pages: [[]], notes: [] };
    const before = contentOf(file.before);
    const after = contentOf(file.after);
    if (!asText && (isBinary(before) || isBinary(after))) return { kind: 'binary' };
    const hunks =
      isBlob(file.before) && isBlob(file.after)
        ? await source.hunksBetween(file.before, file.after)
        : wholeFileHunks(decode(before), decode(after));
    const { lines, notes } = textDiff(before, after, hunks, redactor);
    return { kind: 'text', pages: intoPages(lines), notes };
  };
  return Promise.all(files.map(diffOf));
}

function isTooLarge({ before, after }: ChangedFile): boolean {
  return Math.max(before?.bytes ?? 0, after?.bytes ?? 0) > MOST_FILE_BYTES;
}
