import { describe, expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { commit, folder, git, read, write } from '../support/files.js';
import { allObjects, resultOf, sh } from '../support/git-work.js';
import { needs } from '../support/programs.js';
import { redisServer } from '../support/servers.js';
import { commission, outcomeOf } from '../support/session.js';
import { liveWorkspace } from '../support/unattended.js';

describe('a worker with its own clone', () => {
  needs('redis-server', 'bwrap', 'git-lfs', 'git-crypt');

  test('follows the author’s ignores, sends new LFS objects home, and stores nothing for a filter that it lacks', async () => {
    const redis = await redisServer();
    await redis.start();
    const live = liveWorkspace({ redis: redis.url, concurrency: 0 }, {});
    const { root } = live;
    sh(root, 'git lfs install --local; git-crypt init');
    write(root, { '.git/info/exclude': '.env\n' });
    commit(root, 'Filters', { '.gitattributes': '*.csv filter=lfs -text\npay filter=git-crypt\n' });
    const clone = folder();
    git(clone, 'clone', '--no-local', root, '.');
    git(clone, 'lfs', 'install', '--local');
    cli(clone).start('worker', '--redis', redis.url, '--concurrency', '1');
    await live.up();

    const data = commission(live, 'touch .env; echo mon,4 > a.csv', { checks: ['true'], urgent: true });
    const pay = commission(live, 'echo salary > pay', { checks: ['true'], urgent: true });
    await expect.poll(() => outcomeOf(live, data).state).toBe('passed');
    await expect.poll(() => outcomeOf(live, pay).state).toBe('unverified');
    expect(resultOf(live, data).changed).toEqual(['a.csv']);
    await live.json('commission', 'merge', data);
    expect(read(root, 'a.csv')).toBe('mon,4\n');
    expect(resultOf(live, pay).why).toContain('"git-crypt", which is locked or not set up on this machine');
    expect(allObjects(root)).not.toContain('salary');
  });
});
