/** Uses an installed copy of Steward, and reaches each part that it loads late. `run` installs the copy. */
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, inject, onTestFinished, test } from 'vitest';
import { cli } from '../support/cli.js';
import { beads, folder, read, repository } from '../support/files.js';
import { editReply, finishReply, NODE, projectIn } from '../support/proof.js';
import { APIS, loopbackProvider } from '../support/provider.js';
import { settings } from '../support/unattended.js';

const MOST_MEGABYTES = 120;
const PACKAGE = join(inject('installedIn'), 'workspace-steward');
const MAIN = join(PACKAGE, 'dist/bin/steward.cjs');
const stewardIn = (root) => cli(root, {}, [], MAIN);

test(`it takes at most ${MOST_MEGABYTES} MB, and has the licences of what is bundled`, () => {
  const megabytes = Number.parseInt(execFileSync('du', ['-sm', inject('installedIn')], { encoding: 'utf8' }), 10);
  console.log(`Installed: ${megabytes} MB`);
  expect(megabytes).toBeLessThanOrEqual(MOST_MEGABYTES);
  expect(read(PACKAGE, 'dist/bin/THIRD-PARTY-LICENSES.txt')).toMatch(/^==== zod .*\n\nMIT License/m);
});

test('the libraries that are not bundled can be loaded', () => {
  const names = Object.keys(JSON.parse(read(PACKAGE, 'package.json')).dependencies);
  // flite is a WebAssembly file, which the demo loads.
  const imports = names.filter((name) => !name.includes('flite')).map((name) => `import '${name}';`);
  const script = `${imports.join('')} console.log('loaded')`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: PACKAGE });
  expect(String(printed)).toBe('loaded\n');
});

test('the demo is narrated', async () => {
  const root = folder();
  expect(JSON.stringify(await stewardIn(root).json('demo', 'demo', '--no-serve'))).toContain('"state":"voiced"');
  expect(statSync(join(root, 'demo/.steward/reports/report-1/report.mp3')).size).toBeGreaterThan(10_000);
});

test('with no configuration, a command’s change is made, checked and merged', async () => {
  const root = repository({ 'README.md': '' });
  const { json } = stewardIn(root);
  await json('commission', 'add', 'Write a file', '--run', 'echo a > a.txt', '--check', 'test -s a.txt');
  for (const command of ['night', 'commission merge 1', 'drill', 'verify']) await json(...command.split(' '));
  expect(read(root, 'a.txt')).toBe('a\n');
});

test.each(APIS)('a model on the %s API makes a fix that its test demonstrates', async (api) => {
  const fix = { 'lib.js': NODE.library(NODE.fixedHalf), [NODE.file('odd')]: NODE.tests({ odd: ['half(3)', 2] }) };
  const model = await loopbackProvider([editReply(fix), finishReply()]);
  const keys = { seats: { main: model.seat({ api }) }, checks: { test: NODE.check }, orchestrator: { assist: [] } };
  const { json } = stewardIn(repository({ ...projectIn(NODE), ...settings(keys) }));
  await json('commission', 'add', 'Round up', '--brief', 'Round halves up', '--check', 'test');
  await json('night');
  expect(JSON.stringify(await json('commission', 'show', '1'))).toContain('"proof":"demonstrated"');
});

test('up works on Redis, and serves its pages, scripts, feed and metrics', async () => {
  const { start, json } = stewardIn(folder(settings()));
  const { url, token, feedUrl } = await start('up', '--json', '--port', '0').firstLine();
  const headers = { Authorization: `Bearer ${token}` };
  expect((await json('night')).queue).toBe('redis');
  for (const path of ['/', '/reports/report-1', '/scripts/script.js', '/artwork.png', '/metrics'])
    expect((await fetch(url + path, { headers })).status, path).toBe(200);
  expect(await (await fetch(feedUrl)).text()).toContain('<rss');
});

test('an MCP client is given tools', async () => {
  const client = new Client({ name: 'test', version: '1' });
  const server = { command: process.execPath, args: [MAIN, 'mcp'], cwd: folder(settings()), env: process.env };
  await client.connect(new StdioClientTransport(server));
  onTestFinished(() => client.close());
  expect((await client.listTools()).tools).not.toHaveLength(0);
});

test('a source that is large enough for a thread is read', async () => {
  const items = Array.from({ length: 30 }, (_, n) => ({ title: `Task ${n}`, description: 'Words. '.repeat(12_000) }));
  const { json } = stewardIn(folder({ ...settings(), 'export.jsonl': beads(items) }));
  await json('import', 'export.jsonl');
  expect(await json('item', 'list')).toHaveLength(30);
});

test('a recurring task is ticked, and comes again', async () => {
  const sources = [{ path: 'TODO.md', writeBack: true }];
  const root = folder({ ...settings({ sources }), 'TODO.md': '- [ ] Water 🔁 every week 📅 2026-01-05\n' });
  for (const command of ['sweep', 'item close 1', 'sweep']) await stewardIn(root).json(...command.split(' '));
  expect(read(root, 'TODO.md')).toContain('📅 2026-01-12');
});
