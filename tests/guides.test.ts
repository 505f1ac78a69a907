import { readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli } from './support/cli.js';
import { folder, git, read, repository } from './support/files.js';
import { gitea } from './support/gitea.js';
import { followGuide, GUIDES } from './support/guides.js';
import { serveOnLoopback } from './support/network.js';
import { needs } from './support/programs.js';
import { callTool, KEY, loopbackProvider } from './support/provider.js';

needs('bwrap');

const testOf = (rows, pages) =>
  `require('node:test')('${rows} rows', () => require('node:assert').equal(require('../pager.js')(${rows}, 10), ${pages}));\n`;

const PAGER = {
  'package.json': JSON.stringify({ name: 'pager', version: '1.0.0', scripts: { test: 'node --test' } }),
  'pager.js': 'module.exports = (rows, size) => Math.floor(rows / size);\n',
  'test/whole.test.js': testOf(20, 2),
};

/** The later guides start where the first one ends. */
async function setUpProject() {
  const root = repository(PAGER);
  await cli(root).json('init', '--no-check');
  await cli(root).json('sweep');
  return root;
}

const seatOn = ({ baseUrl }) => ({
  YOUR_KEY: KEY,
  'provider: anthropic': `provider: anthropic\n    baseUrl: ${baseUrl}`,
});

test('each guide is followed here', () => {
  const followed = [...read(import.meta.filename).matchAll(/followGuide\('(.*?)'/g)].map(([, name]) => `${name}.md`);
  expect(readdirSync(GUIDES)).toEqual(followed.sort());
});

test('the first night ends with a merged change', async () => {
  const root = repository(PAGER);
  await followGuide('first-night', root);
  expect(read(root, 'CHANGES.md')).toBe('- Begin\n');
});

test('a model’s fix is demonstrated, revised and merged', async () => {
  const root = await setUpProject();
  const provider = await loopbackProvider([
    callTool('run', { command: 'sed -i s/floor/ceil/ pager.js' }),
    callTool('edit', { path: 'test/last.test.js', new: testOf(25, 3) }),
    { text: 'Rounded up.' },
    callTool('edit', { path: 'test/empty.test.js', new: testOf(0, 0) }),
    { text: 'Tested an empty list.' },
  ]);
  await followGuide('fix-an-issue', root, { own: seatOn(provider) });
  expect(await cli(root).json('commission', 'show', '1')).toMatchObject({
    proof: 'demonstrated',
    revisions: [{ note: 'Also test a list with no rows' }],
  });
  expect(read(root, 'pager.js')).toContain('ceil');
  expect(read(root, 'test/empty.test.js')).toBe(testOf(0, 0));
});

test('a chore is allowed the network, and its result is merged', async () => {
  const root = await setUpProject();
  const registry = await serveOnLoopback(() => Response.json({}));
  await followGuide('chores', root, { variables: { npm_config_registry: registry.url } });
  expect(git(root, 'ls-files')).toContain('package-lock.json');
});

describe('on Gitea', () => {
  gitea.setUp();

  test('one pull request is opened, updated and seen to be merged', async () => {
    const root = await setUpProject();
    const hosted = await gitea.host(root);
    await followGuide('pull-requests', root, {
      own: { 'https://git.example.com': hosted.settings.url, YOUR_TOKEN: hosted.token },
      before: { '5. Merge it on the forge': () => hosted.squashMerge(1) },
    });
    expect(await hosted.pullRequests()).toMatchObject([{ title: 'List the authors', state: 'merged' }]);
    expect(read((await cli(root).json('night')).report.markdown)).not.toContain('reached main');
    expect(read(root, 'AUTHORS')).toBe('Author\nThanks to all.\n');
  });
});

test('leaving it running sends a notice and a heartbeat, and installs a service', async () => {
  const called = new Set();
  const { url } = await serveOnLoopback(async (request) => {
    called.add(request.method === 'POST' ? (await request.json()).topic : new URL(request.url).pathname);
    return new Response('ok');
  });
  const HOME = folder();
  await followGuide('leave-it-running', await setUpProject(), {
    own: { YOUR_TOPIC_ADDRESS: `${url}/topic`, YOUR_MONITOR_ADDRESS: `${url}/monitor` },
    variables: { HOME },
  });
  expect([...called].sort()).toEqual(['/monitor', 'topic']);
  expect(readdirSync(join(HOME, '.config/systemd/user'))).toHaveLength(1);
});

test('two projects share a night, and a card is answered from the other one', async () => {
  const parent = folder();
  renameSync(repository(PAGER), join(parent, 'pager'));
  renameSync(repository({ 'ideas.md': '' }), join(parent, 'notes'));
  await followGuide('several-projects', join(parent, 'pager'), {
    own: seatOn(await loopbackProvider()),
    variables: { HOME: folder() },
  });
  expect(read(parent, 'notes/INDEX.txt')).toBe('INDEX.txt\nideas.md\n');
});
