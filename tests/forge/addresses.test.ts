import { beforeEach, describe, expect, test } from 'vitest';
import { parseRemoteUrl } from '../../orchestrator/forge/adapters/address.js';
import { folder, git, repository } from '../support/files.js';
import { findForge } from '../support/forge.js';
import { setVariables } from '../support/hosted.js';
import { pathWith } from '../support/programs.js';

test.each([
  'https://forge.test/ana/my.tool',
  'https://ana:p%40ss@Forge.test:8443/ana/my.tool.git/',
  'http://forge.test/sub/path/ana/my.tool.git',
  'git://forge.test/ana/my.tool.git',
  'ssh://git@forge.test:2222/ana/my.tool.git',
  'git+ssh://git@forge.test/ana/my.tool',
  'git@forge.test:ana/my.tool.git',
  'forge.test:/ana/my.tool',
])('%s names a repository', (url) => {
  expect(parseRemoteUrl(url)).toMatchObject({ hostname: 'forge.test', owner: 'ana', name: 'my.tool' });
});

test.each([
  '/srv/ana/tool.git',
  '../ana/tool',
  'file:///srv/ana/tool',
  'ext::ssh forge.test ana/tool',
  'https://forge.test/tool',
  'git@forge.test:{owner}/{repo}',
])('%s names none', (url) => {
  expect(parseRemoteUrl(url)).toBe(null);
});

describe('the forge of a remote', () => {
  const GITEA = { type: 'gitea', url: 'https://forge.test/git', tokenEnv: 'FORGE_LOGIN' };
  // Finding a forge calls nothing, and this gh could not.
  beforeEach(() => setVariables({ PATH: `${folder({ gh: '#!/bin/sh\nexit 1\n' })}:${pathWith()}` }));

  function find(url, settings, rewrite) {
    const root = repository();
    git(root, 'remote', 'add', 'origin', url);
    if (rewrite) git(root, 'config', `url.${rewrite.to}.insteadOf`, rewrite.from);
    return findForge(root, settings);
  }

  test.each([
    ['ssh://git@ssh.github.com:443/ana/tool', undefined, undefined, 'github.com'],
    ['gh:ana/tool', undefined, { from: 'gh:', to: 'git@github.com:' }, 'github.com'],
    ['https://github.com/ana/tool', undefined, { from: 'https://github.com/', to: 'mirror.test:' }, 'github.com'],
    ['git@enterprise.test:ana/tool', { type: 'github' }, undefined, 'enterprise.test'],
    ['work:ana/tool', { type: 'github', url: 'https://github.com' }, undefined, 'github.com'],
    ['ssh://git@ssh.forge.test:2222/ana/tool', GITEA, undefined, 'forge.test/git'],
  ])('%s with %j is found', async (url, settings, rewrite, home) => {
    const { forge } = await find(url, settings, rewrite);
    expect(forge.issueNumber(`https://${home}/Ana/tool/issues/7`)).toBe(7);
  });

  test.each([
    ['/srv/ana/tool', GITEA, 'is not on a forge'],
    ['https://ana:hunter2@github.com.other.test/ana/tool', undefined, 'set "forge"'],
    ['https://other.test/ana/tool', GITEA, 'is not on forge.test'],
    ['git@github.com:ana/tool', GITEA, 'is not on forge.test'],
    ['https://127.0.0.1/ana/tool', { ...GITEA, url: 'http://127.0.0.1' }, 'would go over http'],
  ])('%s with %j has none, and says why', async (url, settings, why) => {
    expect(await find(url, settings)).toEqual({ forge: null, why: expect.stringContaining(why) });
  });

  test('GitHub needs gh', async () => {
    process.env.PATH = pathWith();
    expect((await find('git@github.com:ana/tool')).why).toContain('need gh');
  });
});
