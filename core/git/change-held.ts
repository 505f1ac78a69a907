/** Whether a commit holds some work, judged by content alone. Whitespace counts, and so does the place in the file. */

import type { FileChange, FileChanges, Hunk } from './file-changes.js';

/** A commit, as two diffs: from where the work started, and from its own parent. */
export interface CommitChanges {
  sinceStart: FileChanges;
  own: FileChanges;
}

export function holds(work: FileChanges, commit: CommitChanges): boolean {
  return [...work.values()].every((file) => {
    const found = commit.sinceStart.get(file.oldPath);
    if (found?.status !== file.status) return false;
    if (isRenamed(file) && found.newPath !== file.newPath) return false;
    if (file.newMode !== file.oldMode && found.newMode !== file.newMode) return false;
    if (file.newBlob === file.oldBlob || found.newBlob === file.newBlob) return true;
    const own = ownHunks(commit, found);
    return file.hunks.length > 0 && file.hunks.every((hunk) => holdsHunk(hunk, found.hunks, own));
  });
}

/** Whether nothing of the work is left. Lines that have been changed again are not lines that have been put back. */
export function lacksAll(work: FileChanges, commit: CommitChanges): boolean {
  return [...work.values()].every((file) => {
    const found = commit.sinceStart.get(file.oldPath);
    if (!found) return true;
    if (file.status !== 'changed') return found.status !== file.status;
    if (isRenamed(file) && isRenamed(found)) return false;
    if (file.newMode !== file.oldMode && found.newMode !== file.oldMode) return false;
    if (file.hunks.length === 0) return file.newBlob === file.oldBlob || found.newBlob === file.oldBlob;
    const own = ownHunks(commit, found);
    return file.hunks.every(
      (hunk) =>
        !found.hunks.some((other) => touches(hunk, other)) ||
        own.some(({ added, removed }) => isSame(hunk, { removed: added, added: removed })),
    );
  });
}

function isRenamed({ oldPath, newPath }: FileChange): boolean {
  return oldPath !== newPath;
}

function ownHunks({ own }: CommitChanges, { oldPath, newPath }: FileChange): Hunk[] {
  return (own.get(newPath) ?? own.get(oldPath))?.hunks ?? [];
}

/** Changes to neighbouring lines run together in one hunk, so the work's hunk may be only a part of it. */
function holdsHunk(hunk: Hunk, sinceStart: readonly Hunk[], own: readonly Hunk[]): boolean {
  // Bytes that are not UTF-8 all read as this character, so such lines cannot be compared.
  if (hunk.added.some((line) => line.includes('\uFFFD'))) return false;
  const near = sinceStart.filter((other) => touches(hunk, other));
  if (near.some((other) => (other.start === hunk.start && isSame(hunk, other)) || includes(other, hunk))) return true;
  return near.some((other) => covers(other, hunk)) && own.some((other) => isSame(hunk, other));
}

function includes(outer: Hunk, hunk: Hunk): boolean {
  const { added, removed } = hunk;
  if (!covers(outer, hunk)) return false;
  if (added.length === 0) return outer.added.length === 0;
  // Blank lines and brackets are in any change.
  if (!added.some(hasWords)) return false;
  const keepsOldLine = removed.some((line) => hasWords(line) && outer.added.includes(line) && !added.includes(line));
  return !keepsOldLine && asText(outer.added).includes(asText(added));
}

function isSame(a: Omit<Hunk, 'start'>, b: Omit<Hunk, 'start'>): boolean {
  return asText(a.removed) === asText(b.removed) && asText(a.added) === asText(b.added);
}

const hasWords = (line: string): boolean => /[\p{L}\p{N}]/u.test(line);
const asText = (lines: readonly string[]): string => ['', ...lines, ''].join('\n');
const endOf = ({ start, removed }: Hunk): number => start + removed.length;
const touches = (a: Hunk, b: Hunk): boolean => a.start <= endOf(b) && b.start <= endOf(a);
const covers = (outer: Hunk, inner: Hunk): boolean => outer.start <= inner.start && endOf(inner) <= endOf(outer);
