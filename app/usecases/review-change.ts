import { posix } from 'node:path';
import type { ChangedFile } from '../../core/diff/changed-file.js';
import { StewardError } from '../../core/errors.js';
import { type CommissionAttempt, candidateOf, isForCommission } from '../../core/records/attempt.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { clip, sha256 } from '../../core/text/text.js';
import { commitsToLand, hasChange } from '../../decisions/shown-work.js';
import { type FileRole, roleFinder } from '../../jobs/worker/checks/file-roles.js';
import { commissionsOf } from '../../orchestrator/merge/what-lands.js';
import { findAttempt } from '../../store/attempts.js';
import type { Store } from '../../store/store.js';
import type { Session } from '../session.js';
import { type ChangeSource, gitChange } from './change-source.js';
import { type FileDiff, readFileDiffs } from './file-diffs.js';
import { folderChange } from './folder-change.js';

export interface ReviewedFile extends ChangedFile {
  /** How a file is asked for. It is no path, so it can only name a file of the change. */
  key: string;
  role: FileRole | null;
  /** The other commissions whose work changes it. */
  broughtBy: string[];
}

/** All that merging an attempt would bring. */
export interface Change {
  attempt: string;
  commission: string;
  /** Pass it to a merge or a push, which is then refused if anything else would land. Null without git. */
  commit: string | null;
  /** The unmerged commissions that it is built on. */
  brings: string[];
  files: ReviewedFile[];
  /** The diff of each file, if the change is small. */
  diffs: FileDiff[] | null;
  /** Set if the change cannot be read: why, and the paths that were recorded when it was made. */
  lost: { cause: string; paths: string[] } | null;
}

const SMALL = { files: 8, lines: 300, bytes: 1024 * 1024 };

/** Null if the attempt changed nothing. */
export async function changeOf(session: Session, attemptId: string): Promise<Change | null> {
  const { store, workspace } = session.read();
  const attempt = resolveAttempt(store, attemptId);
  if (!hasChange(attempt)) return null;
  const named = { attempt: attempt.id, commission: attempt.order.commission, commit: commitsToLand(store, attempt) };
  try {
    const source = await sourceOf(store, attempt);
    const files = reviewedFiles(attempt, source);
    const diffs = isSmall(files) ? await readFileDiffs(source, files, redactorFor(workspace.root)) : null;
    return { ...named, brings: commissionsOf(source.brings), files, diffs, lost: null };
  } catch (error) {
    if (!(error instanceof StewardError)) throw error;
    const paths = attempt.outcome?.changes?.files.map(({ path }) => path) ?? [];
    return { ...named, brings: [], files: [], diffs: null, lost: { cause: error.message, paths } };
  }
}

export interface OpenedFile {
  attempt: string;
  commission: string;
  file: ReviewedFile;
  diff: FileDiff;
  /** All the files of its change. */
  files: ReviewedFile[];
}

export async function openFile(session: Session, attemptId: string, key: string, asText = false): Promise<OpenedFile> {
  const { store, workspace } = session.read();
  const attempt = resolveAttempt(store, attemptId);
  const source = await sourceOf(store, attempt);
  const files = reviewedFiles(attempt, source);
  const file = files.find((each) => each.key === key);
  const [diff] = file ? await readFileDiffs(source, [file], redactorFor(workspace.root), asText) : [];
  if (!file || !diff)
    throw new StewardError(
      'not-found',
      `The change of ${attempt.id} has no such file now. Open its list of files again.`,
    );
  return { attempt: attempt.id, commission: attempt.order.commission, file, diff, files };
}

function resolveAttempt(store: Store, id: string): CommissionAttempt {
  const attempt = findAttempt(store, id);
  if (attempt && isForCommission(attempt)) return attempt;
  throw new StewardError('not-found', `No commission has an attempt "${clip(id, 80)}".`);
}

async function sourceOf(store: Store, attempt: CommissionAttempt): Promise<ChangeSource> {
  const commit = candidateOf(attempt)?.commit;
  if (commit) return gitChange(store, attempt, commit);
  if (attempt.order.base.kind === 'folder') return folderChange(store.workspace, attempt.id);
  throw new StewardError('not-found', `The files of ${attempt.id} were not kept.`);
}

function reviewedFiles({ order }: CommissionAttempt, { files, brings }: ChangeSource): ReviewedFile[] {
  const prefix = order.base.kind === 'git' ? order.base.prefix : '';
  const roleOf = roleFinder(order);
  const brought = brings.map((other) => ({
    commission: other.order.commission,
    paths: new Set(other.outcome?.changes?.files.map(({ path }) => path)),
  }));
  const inWorkspace = (path: string): string => (prefix ? posix.relative(`/${prefix}`, `/${path}`) : path);
  return files.map((file) => {
    const path = inWorkspace(file.path);
    const oldPath = file.how === 'renamed' && file.before ? inWorkspace(file.before.path) : null;
    return {
      ...file,
      key: sha256(`${file.before?.object} ${file.after?.object} ${file.path}`).slice(0, 16),
      role: roleOf(path) ?? (oldPath === null ? null : roleOf(oldPath)),
      broughtBy: [...new Set(brought.filter(({ paths }) => paths.has(path)).map(({ commission }) => commission))],
    };
  });
}

function isSmall(files: readonly ChangedFile[]): boolean {
  const lines = files.reduce((sum, file) => sum + (file.lines ? file.lines.added + file.lines.removed : 0), 0);
  const bytes = files.reduce((sum, { before, after }) => sum + Math.max(before?.bytes ?? 0, after?.bytes ?? 0), 0);
  return files.length <= SMALL.files && lines <= SMALL.lines && bytes <= SMALL.bytes;
}
