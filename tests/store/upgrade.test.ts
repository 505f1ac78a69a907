import { execFile } from 'node:child_process';
import { cpSync, lstatSync, mkdtempSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { build } from 'rolldown';
import { beforeAll, describe, expect, test } from 'vitest';
import { workspaceAt } from '../../core/workspace.js';
import { integrityFaults } from '../../store/backup.js';
import { settleState } from '../../store/folder/settle-state.js';
import { openStore } from '../../store/open.js';
import { folder, git, read, repository } from '../support/files.js';
import { needs } from '../support/programs.js';
import { manualClock } from '../support/session.js';
import { folderOnAnotherFileSystem, STATE_FILES, stateFilesOf } from '../support/state.js';

const FIRST_OPENING = join(folder(), 'first-opening.cjs');

/** The program is started once for each write, and as hundreds of modules it would spend nearly all its time loading. */
async function bundleFirstOpening() {
  symlinkSync(join(import.meta.dirname, '../../node_modules'), join(FIRST_OPENING, '../node_modules'));
  await build({
    input: join(import.meta.dirname, '../support/first-opening.mjs'),
    platform: 'node',
    external: ['better-sqlite3'],
    output: { file: FIRST_OPENING, format: 'cjs' },
  });
}

/** Every system call that changes a file. `?` lets strace pass over one that this processor does not have. */
const WRITES = `write pwrite64 ftruncate fchmod copy_file_range sendfile chmod mkdir rmdir rename symlink unlink
  fchmodat mkdirat renameat renameat2 symlinkat unlinkat`
  .split(/\s+/)
  .map((call) => `?${call}`);

/** The state folder of the first release, as a kill leaves it: the last change is only in the write-ahead log. */
function releasedState() {
  const live = folder({ ...STATE_FILES, '.gitignore': '*\n' });
  const db = new Database(join(live, 'steward.db')).unsafeMode();
  db.exec(`PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; ${read(import.meta.dirname, 'formats/1.sql')}`);
  db.exec("PRAGMA wal_checkpoint(TRUNCATE); UPDATE items SET title = 'Only in the log' WHERE n = 1");
  const state = folder();
  cpSync(live, state, { recursive: true });
  db.close();
  return state;
}

function rowsOf(db) {
  const tables = db.pragma('table_list').filter(({ type, schema }) => type === 'table' && schema === 'main');
  const names = tables.map(({ name }) => name).filter((name) => !name.startsWith('sqlite_'));
  return JSON.stringify(names.sort().map((name) => [name, db.prepare(`SELECT * FROM ${name}`).raw().all()]));
}

function openWhole(root) {
  const workspace = settleState(workspaceAt(root), () => {});
  const store = openStore(workspace, manualClock(), 'read');
  const found = {
    rows: rowsOf(store.db),
    faults: integrityFaults(store.db),
    files: stateFilesOf(root),
    isLinked: lstatSync(workspace.stateLink).isSymbolicLink(),
    untracked: git(root, 'status', '--porcelain'),
  };
  store.close();
  return found;
}

/** Resolves to strace's log, and whether the process was killed. */
function traceOpening(root, ...options) {
  return new Promise((resolve) => {
    execFile(
      'strace',
      ['-y', '-e', `trace=${WRITES}`, ...options, process.execPath, FIRST_OPENING, root],
      (error, _, log) => resolve({ log, signal: error?.signal }),
    );
  });
}

/** Each change to a file, as its system call and which use of that call it is. SQLite rebuilds its shared memory. */
function writesIn(log) {
  const counts = new Map();
  const calls = [...log.matchAll(/^(\w+)\((?:\d+<([^>]*)>)?.*/gm)].map(([line, call, file = '/']) => {
    counts.set(call, (counts.get(call) ?? 0) + 1);
    return { line, call, file, nth: counts.get(call) };
  });
  return calls.filter(({ line, file }) => file.startsWith('/') && !file.endsWith('-shm') && !line.includes(' = -1 '));
}

/** Between file systems each file is moved in the same steps, so two stand for all. The migration is the same too. */
const KILLED_AT = { 'the same': /./, another: /^(?!pwrite).*(steward\.db|\/env\b)|^symlink/ };

describe('a workspace of the first release', () => {
  needs('strace');
  beforeAll(bundleFirstOpening);

  test.for(Object.keys(KILLED_AT))(
    'opens whole after its first opening is killed at a write, with the git folder on %s file system',
    { timeout: 600_000 },
    async (fileSystem, context) => {
      const parent = fileSystem === 'another' ? folderOnAnotherFileSystem(context) : folder();
      const state = releasedState();
      const gitFolder = join(repository(), '.git');
      const newWorkspace = () => {
        const copy = mkdtempSync(join(parent, 'git-'));
        cpSync(gitFolder, copy, { recursive: true });
        const root = folder({ '.git': `gitdir: ${copy}\n` });
        cpSync(state, join(root, '.steward'), { recursive: true });
        return root;
      };

      const undisturbed = newWorkspace();
      const points = writesIn((await traceOpening(undisturbed)).log).filter(({ line }) =>
        KILLED_AT[fileSystem].test(line),
      );
      const whole = openWhole(undisturbed);
      expect(whole).toMatchObject({ faults: [], files: STATE_FILES, isLinked: true, untracked: '' });
      expect(whole.rows).toContain('Only in the log');
      expect(points.length).toBeGreaterThan(10);

      for (const { call, nth } of points) {
        const root = newWorkspace();
        const { signal } = await traceOpening(root, '-e', `inject=${call}:signal=KILL:when=${nth}`);
        expect(signal, `${call} ${nth}`).toBe('SIGKILL');
        expect(openWhole(root), `${call} ${nth}`).toEqual(whole);
      }
    },
  );
});
