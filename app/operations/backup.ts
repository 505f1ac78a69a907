import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { StewardError } from '../../core/errors.js';
import { isBackup, writeBackup } from '../../store/backup.js';
import type { Store } from '../../store/store.js';

/** Writes the store, the reports and the evidence to one file. Returns the number of report and evidence files. */
export function backUp(store: Store, path: string): number {
  const { workspace } = store;
  if (!statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) {
    throw new StewardError('bad-file', `There is no folder ${dirname(path)}.`);
  }
  if (existsSync(path) && !isBackup(path)) {
    throw new StewardError('bad-file', `${path} is there already, and is not an earlier backup. Name a new file.`);
  }
  let fileCount = 0;
  // The backup stays in a private folder until it is complete.
  const folder = mkdtempSync(join(dirname(path), '.steward-backup-'));
  const partial = join(folder, basename(path));
  try {
    writeBackup(store, partial, function* () {
      const patterns = [workspace.reports, workspace.attempts].map((dir) => `${relative(workspace.state, dir)}/**`);
      const options = { cwd: workspace.state, dot: true, followSymbolicLinks: false, ignore: ['**/*.partial'] };
      for (const file of globSync(patterns, options)) {
        fileCount += 1;
        yield { path: file, content: readFileSync(join(workspace.state, file)) };
      }
    });
    renameSync(partial, path);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return fileCount;
}
