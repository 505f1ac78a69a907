import { chmodSync, lstatSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { moveItem } from '../../registry/items.js';
import { writeBack } from '../../registry/write-back.js';
import { getItem, listItems } from '../../store/items.js';
import { cli } from '../support/cli.js';
import { folder, read, write } from '../support/files.js';
import { open, runSweep } from '../support/session.js';
import { settings } from '../support/unattended.js';

async function withMovedItems(files, source, moves) {
  const session = open(folder(files), { sources: [{ writeBack: true, ...source }] });
  const { store, root, config } = session;
  await runSweep(session);
  for (const [id, to] of Object.entries(moves)) moveItem(store, getItem(store, id), to, 'author');
  return {
    ...session,
    write: () => writeBack(store, root, config),
    states: () => listItems(store, 'all').map(({ state }) => state),
  };
}

test.each([
  [
    'a.md',
    '\uFEFF# Café\r\n\r\n* [ ]  One [x] \n\t- [/] Two\r\n- [x] Three',
    '\uFEFF# Café\r\n\r\n* [x]  One [x] \n\t- [-] Two\r\n- [ ] Three',
  ],
  [
    'a.txt',
    '(A) 2026-01-01 One  +p\r\nTwo\nx 2026-01-05 2026-01-02 Three\n',
    'x 2026-01-07 (A) 2026-01-01 One  +p\r\nTwo\n2026-01-02 Three\n',
  ],
  [
    'a.csv',
    'List\r\nTitle;Notes;Status\r\nOne;"a;\r\n""b""";"Open"\r\n\r\nTwo;5" disk;\r\nThree;;Closed',
    'List\r\nTitle;Notes;Status\r\nOne;"a;\r\n""b""";"Closed"\r\n\r\nTwo;5" disk;Cancelled\r\nThree;;Open',
  ],
])('in %s, only the status mark changes', async (path, before, after) => {
  const session = await withMovedItems(
    { [path]: before },
    { path },
    { 'item-1': 'done', 'item-2': 'dropped', 'item-3': 'open' },
  );
  chmodSync(join(session.root, path), 0o664);
  expect(session.write()).toEqual({ files: [path], faults: [], newFaults: [] });
  expect(read(session.root, path)).toEqual(after);
  await runSweep(session);
  expect(session.states()).toEqual(['done', 'dropped', 'open']);
  expect(statSync(join(session.root, path)).mode & 0o777).toBe(0o664);
  expect(session.write().files).toEqual([]);
});

test('in Backlog.md, the status changes and keeps its quotes', async () => {
  const task = (status) => `---\r\nid: T-1\r\ntitle: One\r\nstatus: '${status}'\r\n---\r\nstatus: mine\r\n`;
  const session = await withMovedItems(
    { 'backlog/tasks/t-1.md': task('To Do') },
    { path: 'backlog' },
    { 'item-1': 'dropped' },
  );
  session.write();
  expect(read(session.root, 'backlog/tasks/t-1.md')).toBe(task("Won''t Do"));
});

test('of two rows with the same text, only the closed row is ticked, and it keeps its item', async () => {
  const session = await withMovedItems(
    { 'a.md': '- [ ] Water\n- [ ] Water\n' },
    { path: 'a.md' },
    { 'item-1': 'done' },
  );
  await runSweep(session);
  await runSweep(session);
  expect(read(session.root, 'a.md')).toBe('- [x] Water\n- [ ] Water\n');
  expect(session.states()).toEqual(['done', 'open']);
});

test('a moved row is found, an edited row is left alone, and a symlink stays a symlink', async () => {
  const session = await withMovedItems(
    { 'a.md': '- [ ] One\n- [ ] Two\n' },
    { path: 'a.md' },
    { 'item-1': 'done', 'item-2': 'done' },
  );
  write(session.root, { 'real.md': '- [ ] New\n- [ ] Two, and more\n- [ ] One\n' });
  rmSync(join(session.root, 'a.md'));
  symlinkSync('real.md', join(session.root, 'a.md'));
  session.write();
  expect(read(session.root, 'real.md')).toBe('- [ ] New\n- [ ] Two, and more\n- [x] One\n');
  expect(lstatSync(join(session.root, 'a.md')).isSymbolicLink()).toBe(true);
});

test('a table with no status to change is left as it is, and the author is told', async () => {
  const session = await withMovedItems({ 'a.csv': 'Title\nOne\n' }, { path: 'a.csv' }, { 'item-1': 'done' });
  expect(session.write().faults).toEqual([expect.stringContaining('a.csv could not be ticked')]);
  expect(read(session.root, 'a.csv')).toBe('Title\nOne\n');
});

test('closing an item from the CLI ticks its file, and without writeBack the CLI says that the file still has it open', async () => {
  const root = folder({
    'a.md': '- [ ] One\n',
    'b.md': '- [ ] Two\n',
    ...settings({ sources: [{ path: 'a.md', writeBack: true }, { path: 'b.md' }] }),
  });
  const { run, json } = cli(root);
  await json('sweep');
  expect((await run('item', 'close', '1')).stdout).toContain('Marked in a.md');
  expect((await run('item', 'close', '2')).stdout).toContain('done here, and open in b.md');
  expect(read(root, 'a.md')).toBe('- [x] One\n');
  expect(read(root, 'b.md')).toBe('- [ ] Two\n');
});

test.each([
  ['Task,Done\nOne,FALSE\nTwo,TRUE\n', { 'item-1': 'done', 'item-2': 'open' }, 'Task,Done\nOne,TRUE\nTwo,FALSE\n'],
  [
    'Task,Notes,Status\r\nOne\r\nTwo,,Duplicate',
    { 'item-1': 'dropped' },
    'Task,Notes,Status\r\nOne,,Cancelled\r\nTwo,,Duplicate',
  ],
])('the sheet %j is ticked in the style that it already uses', async (before, moves, after) => {
  const session = await withMovedItems({ 'a.csv': before }, { path: 'a.csv' }, moves);
  expect(session.write().faults).toEqual([]);
  expect(read(session.root, 'a.csv')).toEqual(after);
});

test('a row whose new state cannot be written is reported once, and does not block the others', async () => {
  const session = await withMovedItems(
    { 'a.csv': 'Task,Done\nOne,\nTwo,\n' },
    { path: 'a.csv' },
    { 'item-1': 'dropped', 'item-2': 'done' },
  );
  expect(session.write().newFaults).toEqual([expect.stringContaining('“One”')]);
  expect(session.write().newFaults).toEqual([]);
  expect(read(session.root, 'a.csv')).toBe('Task,Done\nOne,\nTwo,x\n');
});

test('in Backlog.md, the new status is one that the project defines, and a comment is kept', async () => {
  const task = (status) => `---\nid: task-1\ntitle: One\nstatus: ${status} # ask first\n---\n`;
  const files = {
    'backlog/config.yml': 'statuses: [Todo, Doing, Finished]\n',
    'backlog/tasks/task-1.md': task('Todo'),
  };
  const session = await withMovedItems(files, { path: 'backlog' }, { 'item-1': 'done' });
  expect(session.write().faults).toEqual([]);
  expect(read(session.root, 'backlog/tasks/task-1.md')).toEqual(task('Finished'));
});
