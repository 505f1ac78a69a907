import { existsSync, lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type StructuredPatchHunk, structuredPatch } from 'diff';
import { type ChangedFile, type FileVersion, MODES } from '../../core/diff/changed-file.js';
import { decode, isBinary, wholeFileHunks } from '../../core/diff/lines.js';
import { StewardError } from '../../core/errors.js';
import { isInside } from '../../core/paths.js';
import { isInState } from '../../core/state/hidden.js';
import { sha256 } from '../../core/text/text.js';
import { bundlePath, type Workspace } from '../../core/workspace.js';
import { parseSavedFiles, type SavedFile } from '../../jobs/worker/saved-files.js';
import type { ChangeSource } from './change-source.js';

/** Comparing takes time by the square of this. A file with more changed lines is shown as replaced. */
const MOST_EDITS = 1000;

/** An attempt's kept files, compared with the workspace as it is now. Nothing records how it was before. */
export function folderChange(workspace: Workspace, attempt: string): ChangeSource {
  const kept = bundlePath(workspace, attempt);
  if (!existsSync(kept)) throw new StewardError('not-found', 'This workspace has no git, and the files were not kept.');
  const contents = new Map<string, Buffer>();
  const versionOf = (file: SavedFile): FileVersion | null => {
    if (file.kind === 'deleted') return null;
    const content = file.kind === 'link' ? Buffer.from(file.target) : Buffer.from(file.base64, 'base64');
    const object = sha256(content);
    contents.set(object, content);
    return { path: file.path, mode: modeOf(file), object, bytes: content.length, lfs: null };
  };
  const contentOf = (version: FileVersion | null): Buffer => contents.get(version?.object ?? '') ?? Buffer.alloc(0);
  const hunksBetween = (before: FileVersion | null, after: FileVersion | null): StructuredPatchHunk[] =>
    compare(decode(contentOf(before)), decode(contentOf(after)));

  const files = parseSavedFiles(readFileSync(kept)).map((saved): ChangedFile => {
    const before = versionOf(currentFile(workspace.root, saved.path));
    const after = versionOf(saved);
    const isText = !isBinary(contentOf(before)) && !isBinary(contentOf(after));
    const how = before ? 'modified' : 'added';
    const lines = isText ? countLines(hunksBetween(before, after)) : null;
    return { path: saved.path, how: after ? how : 'deleted', before, after, lines };
  });
  return {
    files,
    brings: [],
    contentsOf: async () => contents,
    hunksBetween: async (before, after) => hunksBetween(before, after),
  };
}

/** A link is never followed, and Steward's own folder is never read. */
function currentFile(root: string, path: string): SavedFile {
  const file = join(root, path);
  const isReadable = isInside(root, dirname(path)) && !isInState(root, file) && existsSync(`${dirname(file)}/`);
  const stats = isReadable ? lstatSync(file, { throwIfNoEntry: false }) : undefined;
  if (stats?.isSymbolicLink()) return { kind: 'link', path, target: readlinkSync(file) };
  if (!stats?.isFile()) return { kind: 'deleted', path };
  return { kind: 'file', path, mode: stats.mode, base64: readFileSync(file, 'base64') };
}

function modeOf(file: SavedFile): string {
  if (file.kind !== 'file') return MODES.link;
  return file.mode & 0o100 ? MODES.executable : MODES.file;
}

function compare(before: string, after: string): StructuredPatchHunk[] {
  const options = { context: 3, maxEditLength: MOST_EDITS };
  const patch = before && after ? structuredPatch('', '', before, after, '', '', options) : undefined;
  return patch?.hunks ?? wholeFileHunks(before, after);
}

function countLines(hunks: readonly StructuredPatchHunk[]): ChangedFile['lines'] {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const withSign = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  return { added: withSign('+'), removed: withSign('-') };
}
