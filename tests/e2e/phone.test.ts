import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { folder, read } from '../support/files.js';
import { settings } from '../support/unattended.js';

test('phone gives addresses that the server answers', async () => {
  const { json, start } = cli(folder(settings({ web: { publicUrl: 'https://home.example/' } })));
  const { address, feedUrl, notices } = await json('phone');
  const { url } = await start('--json', 'serve', '--port', '0').firstLine();
  const status = async (given) =>
    (await fetch(given.replace('https://home.example', url), { redirect: 'manual' })).status;
  expect(await status(address)).toBe(302);
  expect(await status(feedUrl)).toBe(200);
  expect(notices).toEqual([]);
});

test.each([
  [{ publicUrl: 'https://home.example' }, 'https://home.example', 'Scan this'],
  [{ host: 'fd00::5', port: 7000 }, 'http://[fd00::5]:7000', 'Scan this'],
  [{ publicUrl: 'http://localhost:7000' }, 'http://localhost:7000', 'No phone can reach this yet'],
  [{ publicUrl: 'http://[::1]:7000' }, 'http://[::1]:7000', 'No phone can reach this yet'],
  [{ publicUrl: 'http://0.0.0.0:7000' }, 'http://0.0.0.0:7000', 'No phone can reach this yet'],
  [{ publicUrl: 'http://app.localhost' }, 'http://app.localhost', 'No phone can reach this yet'],
  [{}, 'http://', 'No phone can reach this yet'],
])('with %j, phone gives %s and says "%s"', async (web, url, words) => {
  const { stdout } = await cli(folder(settings({ web }))).run('phone');
  expect(stdout).toContain(words);
  expect(stdout).toContain(url);
});

test('a night copies its report to reports.exportTo, where it needs no server', async () => {
  const out = folder({ 'mine.txt': 'kept' });
  const { json } = cli(folder(settings({ reports: { exportTo: out }, voice: { engine: 'flite' } })));
  await json('night');
  const names = readdirSync(out).sort();
  expect(names.map((name) => name.replace(/^[\d-]{11}/, ''))).toEqual([
    'report-1.html',
    'report-1.mp3',
    'report-1.vtt',
    'mine.txt',
    'steward-reports.html',
  ]);
  expect(read(join(out, names[0]))).toContain(`src="${names[1]}"`);
  expect((await json('report', 'export', out)).written).toEqual([]);
});
