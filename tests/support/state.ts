import { createHash } from 'node:crypto';
import { lstatSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { filesUnder } from '../../core/state/move.js';
import { findWorkspace, workspaceWithOwnState } from '../../core/workspace.js';
import { addItem } from '../../registry/items.js';
import { settleState } from '../../store/folder/settle-state.js';
import { listItems } from '../../store/items.js';
import { openStore } from '../../store/open.js';
import { write } from './files.js';
import { manualClock } from './session.js';

export const SECRET = 'dummy-secret-value';

/** Files that the manual names, relative to `.steward`. */
export const STATE_FILES = {
  env: `KEY=${SECRET}\n`,
  token: 'dummy-token',
  'reports/report-1/report.md': '# A night',
  'attempts/commission-1.1/evidence/out': '42',
  'logs/steward.log': '{}\n',
};

/** Opens the workspace as a command that only reads does. Returns its items' titles, and what it warned of. */
export function look(cwd) {
  const warnings = [];
  const workspace = settleState(findWorkspace(cwd), (text) => warnings.push(text));
  const store = openStore(workspace, manualClock(), 'read');
  const titles = listItems(store, 'all').map(({ title }) => title);
  store.close();
  return { titles, warnings: warnings.join('\n'), state: workspace.state };
}

/** Gives a workspace a record with one item. By default it is in `.steward` itself, as the first release kept it. */
export function withRecord(root, title = 'Mine', workspace = workspaceWithOwnState(root)) {
  const store = openStore(workspace, manualClock(), 'write');
  addItem(store, title);
  store.close();
  write(workspace.state, STATE_FILES);
  return root;
}

/** The text of each of the state's files, read by its path in the manual. */
export function stateFilesOf(root) {
  return Object.fromEntries(
    Object.keys(STATE_FILES).map((path) => [path, readFileSync(join(root, '.steward', path), 'utf8')]),
  );
}

export function digestsOf(folder) {
  const files = filesUnder(folder).filter((path) => lstatSync(join(folder, path)).isFile());
  return files.sort().map(
    (path) =>
      `${path} ${createHash('sha256')
        .update(readFileSync(join(folder, path)))
        .digest('hex')}`,
  );
}

/** A folder that nothing in the temporary folder can be renamed to. Skips the test if there is none. */
export function folderOnAnotherFileSystem({ skip }) {
  const device = statSync('/dev/shm', { throwIfNoEntry: false })?.dev;
  if (device === undefined || device === statSync(tmpdir()).dev) skip('/dev/shm is not another file system');
  const path = mkdtempSync('/dev/shm/steward-test-');
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}
