import { chmodSync, existsSync, readdirSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { watchLeftFiles } from '../../jobs/worker/left-files/watch.js';
import { folder, read, write } from '../support/files.js';

/** The receipt for a command that writes these files in the folder `name`. */
async function leave(name, paths, { after = () => {}, discards = [], keepIn = join(folder(), 'run') } = {}) {
  const path = folder();
  const keep = await watchLeftFiles([{ name, real: '/nowhere', path, isMounted: false }], discards, keepIn);
  write(path, Object.fromEntries(paths.map((file) => [file, 'data'])));
  after(path);
  return (await keep())[0];
}

test.each([
  ['~', ['backups/db.sql'], '~/backups', '~/backups'],
  ['~', ['Documents/backups/2026-01-07/db.sql'], '~/Documents/backups', '~/Documents/backups/*'],
  ['~', ['mirror/a/one', 'mirror/b/two'], '~/mirror', '~/mirror'],
  ['~', ['.local/share/mine/db'], '~/.local/share/mine', '~/.local/share/mine'],
  ['~', ['.config/mine.json'], '~/.config/mine.json', '~/.config/mine.json'],
  ['~', ['.backups/db'], '~/.backups', '~/.backups'],
  ['~', ['example.com/index'], '~/example.com/', '~/example.com'],
  ['/tmp', ['s3.sql.bz2'], '/tmp/s3.sql.bz2', '/tmp/s3.sql.bz2'],
  ['/tmp', ['npm-audit.json'], '/tmp/npm-audit.json', '/tmp/npm-audit.json'],
  ['$TMPDIR', ['db-20260107.sql'], '/tmp', '/tmp/db-*'],
])('in %s, %j needs %s in writes, or %s in discards', async (name, paths, writes, discards) => {
  expect(await leave(name, paths)).toMatchObject({ writes: [writes], discards: [discards], toCreate: [] });
  expect(await leave(name, paths, { discards: [discards] })).toBeUndefined();
});

test('a file with no extension must be created before it is listed', async () => {
  expect(await leave('/tmp', ['backup'])).toMatchObject({ writes: ['/tmp/backup'], toCreate: ['/tmp/backup'] });
});

test.each([
  ['tmp.aB3xYz91Qe', false],
  ['tmpk2j_x9ab.csv', false],
  ['job.U8amY0', false],
  ['job-4evpgrey', false],
  ['backup.sqlite3', true],
  ['backup-20260107T0230Z.tar', true],
  ['site-fullDump.sql', true],
  ['site-s3backup.tar', true],
  ['backupDB.sql', true],
  ['repo-3fa9c1e.bundle', true],
  ['site-web01a.tar.gz', true],
  ['backup.U8amY0', true],
  ['redis-cache-copy.rdb', true],
  ['backup.lock', false],
  ['tmp.aB3xYz91Qe.tar.gz', false],
])('a private file named %s is news: %s', async (name, isNews) => {
  const left = await leave('/tmp', [name], { after: (path) => chmodSync(join(path, name), 0o600) });
  expect(left !== undefined).toBe(isNews);
});

test.each([
  ['job-ar_kb_wk', 0o644, false],
  ['site-dump_001', 0o600, true],
])('a private folder named %s, whose file has mode %i, is news: %s', async (name, mode, isNews) => {
  const after = (path) => {
    chmodSync(join(path, name), 0o700);
    chmodSync(join(path, name, 'a'), mode);
  };
  expect((await leave('/tmp', [`${name}/a`], { after })) !== undefined).toBe(isNews);
});

test('hidden files do not push a visible one out of the names that are recorded', async () => {
  const hidden = Array.from({ length: 30 }, (_, index) => `.tool/${index}`);
  expect((await leave('~', [...hidden, 'reports/a'])).paths[0]).toBe('~/reports/a');
});

test('a tagged cache, an empty file and a link are not news', async () => {
  const elsewhere = folder({ private: 'data' });
  const after = (path) => {
    write(path, { stamp: '' });
    symlinkSync(elsewhere, join(path, 'link'));
  };
  expect(await leave('~', ['build/CACHEDIR.TAG', 'build/a'], { after })).toBeUndefined();
  expect(read(elsewhere, 'private')).toBe('data');
});

test.runIf(process.platform === 'linux')('a file whose name is not UTF-8 is reported', async () => {
  const after = (path) => writeFileSync(Buffer.from(`${path}/caf\xe9`, 'latin1'), 'data');
  expect(await leave('~', ['other.txt'], { after })).toMatchObject({ count: 2, kept: { count: 1 } });
});

test('a file that is over the limit is named, and the others are kept', async () => {
  const after = (path) => truncateSync(join(path, 'a.img'), 2 ** 30 + 1);
  const { paths, kept } = await leave('~', ['a.img', 'b.txt'], { after });
  expect(paths).toEqual(['~/a.img', '~/b.txt']);
  expect(kept).toMatchObject({ count: 1, fault: expect.stringContaining('the limit is') });
  expect(readdirSync(join(kept.folder, 'home'))).toEqual(['b.txt']);
});

test('only the newest seven runs are kept, and fewer if they are large', async () => {
  const parent = folder();
  for (let run = 1; run <= 8; run += 1) {
    await leave('~', ['a.txt'], { keepIn: join(parent, `${run}`) });
    utimesSync(join(parent, `${run}`), run, run);
  }
  expect(readdirSync(parent).sort().join('')).toBe('2345678');
  truncateSync(join(parent, '7/home/a.txt'), 2 ** 30);
  await leave('~', ['a.txt'], { keepIn: join(parent, '9') });
  expect(readdirSync(parent).sort().join('')).toBe('89');
  expect(existsSync(join(parent, '9/home/a.txt'))).toBe(true);
});
