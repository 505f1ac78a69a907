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

async function ticked(files, source, moves) {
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
])('in %s, the one mark changes and no other byte', async (path, before, after) => {
  const session = await ticked(
    { [path]: before },
    { path },
    { 'item-1': 'done', 'item-2': 'dropped', 'item-3': 'open' },
  );
  chmodSync(join(session.root, path), 0o664);
  expect([session.write(), read(session.root, path)]).toEqual([{ files: [path], faults: [], fresh: [] }, after]);
  await runSweep(session);
  expect([session.states(), statSync(join(session.root, path)).mode & 0o777, session.write().files]).toEqual([
    ['done', 'dropped', 'open'],
    0o664,
    [],
  ]);
});

test('in Backlog.md the status changes, in the quotes that it had', async () => {
  const task = (status) => `---\r\nid: T-1\r\ntitle: One\r\nstatus: '${status}'\r\n---\r\nstatus: mine\r\n`;
  const session = await ticked({ 'backlog/tasks/t-1.md': task('To Do') }, { path: 'backlog' }, { 'item-1': 'dropped' });
  session.write();
  expect(read(session.root, 'backlog/tasks/t-1.md')).toBe(task("Won''t Do"));
});

test('of two rows with the same words, only the one that was closed is ticked, and it stays the one', async () => {
  const session = await ticked({ 'a.md': '- [ ] Water\n- [ ] Water\n' }, { path: 'a.md' }, { 'item-1': 'done' });
  await runSweep(session);
  await runSweep(session);
  expect([read(session.root, 'a.md'), session.states()]).toEqual(['- [x] Water\n- [ ] Water\n', ['done', 'open']]);
});

test('a row that has moved is found, one that has been edited since is left, and a link stays a link', async () => {
  const session = await ticked(
    { 'a.md': '- [ ] One\n- [ ] Two\n' },
    { path: 'a.md' },
    { 'item-1': 'done', 'item-2': 'done' },
  );
  write(session.root, { 'real.md': '- [ ] New\n- [ ] Two, and more\n- [ ] One\n' });
  rmSync(join(session.root, 'a.md'));
  symlinkSync('real.md', join(session.root, 'a.md'));
  session.write();
  expect([read(session.root, 'real.md'), lstatSync(join(session.root, 'a.md')).isSymbolicLink()]).toEqual([
    '- [ ] New\n- [ ] Two, and more\n- [x] One\n',
    true,
  ]);
});

test('a table with no status to change is left as it is, and the author is told', async () => {
  const session = await ticked({ 'a.csv': 'Title\nOne\n' }, { path: 'a.csv' }, { 'item-1': 'done' });
  expect([session.write().faults, read(session.root, 'a.csv')]).toEqual([
    [expect.stringContaining('a.csv could not be ticked')],
    'Title\nOne\n',
  ]);
});

test('closing from the command line ticks the file, and without writeBack it shows as closed here and open there', async () => {
  const root = folder({
    'a.md': '- [ ] One\n',
    'b.md': '- [ ] Two\n',
    ...settings({ sources: [{ path: 'a.md', writeBack: true }, { path: 'b.md' }] }),
  });
  const { run, json } = cli(root);
  await json('sweep');
  expect((await run('item', 'close', '1')).stdout).toContain('Marked in a.md');
  expect((await run('item', 'close', '2')).stdout).toContain('done here, and open in b.md');
  expect([read(root, 'a.md'), read(root, 'b.md')]).toEqual(['- [x] One\n', '- [ ] Two\n']);
});

test.each([
  ['Task,Done\nOne,FALSE\nTwo,TRUE\n', { 'item-1': 'done', 'item-2': 'open' }, 'Task,Done\nOne,TRUE\nTwo,FALSE\n'],
  [
    'Task,Notes,Status\r\nOne\r\nTwo,,Duplicate',
    { 'item-1': 'dropped' },
    'Task,Notes,Status\r\nOne,,Cancelled\r\nTwo,,Duplicate',
  ],
])('the sheet %j is ticked in its own way', async (before, moves, after) => {
  const session = await ticked({ 'a.csv': before }, { path: 'a.csv' }, moves);
  expect([session.write().faults, read(session.root, 'a.csv')]).toEqual([[], after]);
});

test('a row that no mark can change is named once, and does not hold up the others', async () => {
  const session = await ticked(
    { 'a.csv': 'Task,Done\nOne,\nTwo,\n' },
    { path: 'a.csv' },
    { 'item-1': 'dropped', 'item-2': 'done' },
  );
  expect([session.write().fresh, session.write().fresh, read(session.root, 'a.csv')]).toEqual([
    [expect.stringContaining('“One”')],
    [],
    'Task,Done\nOne,\nTwo,x\n',
  ]);
});

test('in Backlog.md the status is one that the project has, and a comment stays', async () => {
  const task = (status) => `---\nid: task-1\ntitle: One\nstatus: ${status} # ask first\n---\n`;
  const files = {
    'backlog/config.yml': 'statuses: [Todo, Doing, Finished]\n',
    'backlog/tasks/task-1.md': task('Todo'),
  };
  const session = await ticked(files, { path: 'backlog' }, { 'item-1': 'done' });
  expect([session.write().faults, read(session.root, 'backlog/tasks/task-1.md')]).toEqual([[], task('Finished')]);
});
