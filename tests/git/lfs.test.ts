import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commit, git, read, repository } from '../support/files.js';
import { allObjects, forbid, merge, work } from '../support/git-work.js';
import { needs } from '../support/programs.js';
import { open } from '../support/session.js';

const TOKEN = `ghp_${'aB3dE5gH7j'.repeat(4).slice(0, 36)}`;

function withLfs({ visits = 'mon,4\n', config = {}, settings = {} } = {}) {
  const root = repository();
  git(root, 'lfs', 'install', '--local');
  for (const [key, value] of Object.entries(config)) git(root, 'config', key, value);
  git(root, 'lfs', 'track', '*.csv');
  commit(root, 'Data', { 'visits.csv': visits, 'other.csv': 'other\n' });
  return open(root, settings);
}

describe('LFS', () => {
  needs('git-lfs', 'bwrap');

  test.each([
    ['by default', {}],
    ['with lfs.storage', { config: { 'lfs.storage': 'elsewhere' } }],
    ['after a set-up', { settings: { checkout: { setup: 'echo 1 > built.csv', link: [], protect: [], tests: [] } } }],
  ])('files are edited and added as git-lfs would store them, %s', async (_, options) => {
    const session = withLfs(options);
    const { root } = session;
    const run = 'echo tue,7 >> visits.csv; echo new,1 > new.csv; : > empty.csv';
    const result = await work(session, run, { checks: ['grep -q mon visits.csv && grep -q tue visits.csv'] });
    expect(result.changed).toEqual(['empty.csv', 'new.csv', 'visits.csv']);
    commit(root, 'Move on', { other: '1\n' });
    expect(await merge(session, result)).toBe('merged');
    expect(read(root, 'visits.csv')).toBe('mon,4\ntue,7\n');
    expect(git(root, 'show', 'main:new.csv')).toBe(git(root, 'lfs', 'pointer', '--file=new.csv'));
    expect(git(root, 'lfs', 'fsck')).toBe('Git LFS fsck OK');
    expect(git(root, 'status', '--short')).toBe('');
    expect(allObjects(root)).not.toContain('tue,7');
  });

  test('git’s own commands work in the checkout', async () => {
    const run = 'git status --short; echo x > visits.csv; git status --short; git restore visits.csv; cat visits.csv';
    expect((await work(withLfs(), run)).printed).toBe(' M visits.csv\nmon,4\n');
  });

  test('a file can be renamed, deleted and made executable', async () => {
    const session = withLfs();
    const result = await work(session, 'mv visits.csv days.csv; chmod +x other.csv');
    expect(await merge(session, result)).toBe('merged');
    expect(read(session.root, 'days.csv')).toBe('mon,4\n');
    expect(git(session.root, 'ls-files', '--format=%(objectmode) %(path)', '*.csv')).toBe(
      '100644 days.csv\n100755 other.csv',
    );
  });

  test.each([
    'echo tue,7 >> visits.csv',
    'sort -o visits.csv visits.csv',
    'mv visits.csv visits.txt',
    'mv visits.csv b.csv',
  ])('a file whose content the author lacks is not changed by "%s"', async (run) => {
    const session = withLfs();
    rmSync(join(session.root, '.git/lfs/objects'), { recursive: true });
    const { state, branch, why } = await work(session, run);
    expect(state).toBe('unverified');
    expect(branch).toBeNull();
    expect(why).toContain('git lfs pull');
  });

  test('a pointer that the work wrote is not stored as content', async () => {
    const { why } = await work(withLfs(), 'git show HEAD:visits.csv > other.csv; echo tue,7 >> other.csv');
    expect(why).toContain('left an LFS pointer');
  });

  test('the scan for secrets reads the lines that a file gains, and only those', async () => {
    expect((await work(withLfs(), `echo ${TOKEN} >> visits.csv`)).why).toContain('visits.csv');
    expect((await work(withLfs({ visits: `${TOKEN}\n` }), 'echo tue,7 >> visits.csv')).state).toBe('passed');
  });

  test('a ruling made after the verdict is held against the content', async () => {
    const session = withLfs();
    const result = await work(session, 'echo tue,7 >> visits.csv');
    forbid(session, 'tue');
    expect(await merge(session, result)).toContain('visits.csv');
  });
});
