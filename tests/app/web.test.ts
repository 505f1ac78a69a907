import { expect, onTestFinished, test } from 'vitest';
import { LOOPBACK, startServer } from '../../src/app/web/server.js';
import { getReport } from '../../src/store/reports.js';
import { folder } from '../support/files.js';
import { open, runNight } from '../support/session.js';

async function served(settings) {
  const session = open(folder(), settings);
  await runNight(session);
  const { url, token, close } = await startServer(session, 0, LOOPBACK);
  onTestFinished(close);
  const get = (path, headers = { Authorization: `Bearer ${token}` }, method = 'GET') =>
    fetch(url + path, { headers, method, redirect: 'manual' });
  return { session, token, get };
}

test('shows nothing without the token', async () => {
  const { get } = await served();
  for (const path of ['/', '/reports', '/reports/report-1', '/reports/report-1/report.mp3', '/?token=wrong']) {
    expect((await get(path, { Authorization: 'Bearer wrong' })).status).toBe(401);
  }
});

test('trades the token in an address for a cookie, and marks the report read', async () => {
  const { session, token, get } = await served();
  const { headers } = await get(`/?token=${token}`, {});
  expect([headers.get('location'), headers.get('set-cookie')]).toEqual(['/', expect.stringContaining('HttpOnly')]);
  expect(getReport(session.store, 'report-1').readAt).toBeNull();
  expect(await (await get('/', { Cookie: headers.get('set-cookie').split(';')[0] })).text()).toContain('Night report');
  expect(getReport(session.store, 'report-1').readAt).toBe(session.clock.now());
});

test('serves audio by HEAD and by byte range, and no other file', async () => {
  const { token, get } = await served({ voice: { engine: 'flite' } });
  const audio = '/reports/report-1/report.mp3';
  expect((await get(audio, undefined, 'HEAD')).headers.get('content-type')).toBe('audio/mpeg');
  const part = await get(audio, { Authorization: `Bearer ${token}`, Range: 'bytes=10-19' });
  expect([part.status, (await part.arrayBuffer()).byteLength]).toEqual([206, 10]);
  for (const path of ['/reports/report-2', '/reports/..%2F/report.mp3', '/reports/report-1/..%2F..%2Ftoken']) {
    expect((await get(path)).status).toBe(404);
  }
});
