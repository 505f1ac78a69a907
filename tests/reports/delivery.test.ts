import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../core/time/duration.js';
import { problemsIn } from '../../orchestrator/runtime/problems.js';
import { send } from '../../reports/delivery/channels.js';
import { ping } from '../../reports/delivery/heartbeat.js';
import { Outbox, queueNotice } from '../../reports/delivery/outbox.js';
import { pendingNotices } from '../../store/notices.js';
import { latestNightReport } from '../../store/reports.js';
import { folder, read } from '../support/files.js';
import { fakeService, listener } from '../support/servers.js';
import { commission, events, open, runNight, runTick } from '../support/session.js';

const { signal } = new AbortController();
const TITLE = 'Café <!channel> @everyone $(touch x)';
const notice = { id: 'n-1', title: TITLE, body: '*Bold* & <b>', report: null, link: null };

async function requestSentTo(type, path = '/hook', ...answers) {
  const { url, requests } = await fakeService(...answers);
  await send({ type, url: url + path }, notice, signal, '/');
  return requests[0];
}

function withNotice(notify) {
  const session = open(folder(), { notify });
  queueNotice(session.store, notify, { subject: 'test', title: 'Hello', body: '' });
  const outbox = new Outbox(session.store, session.root);
  return { ...session, flush: () => outbox.flush(session.config, signal) };
}

test('a notice stays pending through a dropped connection and 502s until the webhook gives 200, and the work runs once', async () => {
  const hook = await listener('drop', ...Array(50).fill(502));
  const session = open(folder(), { notify: [{ type: 'webhook', url: hook.url }] });
  commission(session, 'echo done', { kind: 'document' });
  await runNight(session);
  expect(pendingNotices(session.store)).toHaveLength(2);
  expect(latestNightReport(session.store).announcedAt).toBeNull();
  expect(problemsIn(session.store, session.config)).toEqual([expect.stringContaining('status 502')]);

  hook.answers.length = 0;
  await runTick(session);
  expect(pendingNotices(session.store)).toEqual([]);
  expect(latestNightReport(session.store).announcedAt).toEqual(session.clock.now());
  expect(new Set(hook.requests.map(({ headers }) => headers['idempotency-key'])).size).toBe(2);
  expect(hook.requests.at(-1).body.body).toContain('“Some work” passed the gate');
  expect(events(session, 'attempt.started')).toHaveLength(1);
});

test('each service gets its own format, with markup and mentions escaped', async () => {
  expect(await requestSentTo('ntfy', '/mine')).toMatchObject({
    url: '/',
    body: { topic: 'mine', title: TITLE, message: notice.body },
  });
  expect((await requestSentTo('slack')).body).toMatchObject({
    text: 'Café &lt;!channel&gt; @everyone $(touch x)\n\n*Bold* &amp; &lt;b&gt;',
    mrkdwn: false,
  });
  expect(await requestSentTo('discord')).toMatchObject({
    url: '/hook?wait=true',
    body: { content: expect.stringContaining('\\*Bold\\*'), allowed_mentions: { parse: [] } },
  });
  expect((await requestSentTo('webhook')).body).toEqual(notice);
});

test('a command gets the notice in variables and on its input, and must exit 0', async () => {
  const root = folder();
  await send({ type: 'command', run: 'printf %s "$STEWARD_TITLE" > title; cat > all' }, notice, signal, root);
  expect(read(root, 'title')).toEqual(TITLE);
  expect(read(root, 'all')).toBe(`${TITLE}\n\n${notice.body}\n`);
  expect(existsSync(join(root, 'x'))).toBe(false);
  await expect(send({ type: 'command', run: 'exit 1' }, notice, signal, root)).rejects.toThrow('exited with status 1');
});

test.each([
  ['slack', [200, '<html>Sign in</html>'], 'did not answer "ok"'],
  ['webhook', [302, '', { Location: '/sign-in' }], 'status 302'],
])('%s answering %j does not confirm delivery', async (type, answer, cause) => {
  await expect(requestSentTo(type, '/hook', answer)).rejects.toThrow(cause);
});

test('a channel that is down does not block the others, and its address is not recorded', async () => {
  const down = await fakeService(...Array(50).fill(500));
  const working = await fakeService();
  const session = withNotice([`${down.url}/secret-path`, working.url].map((url) => ({ type: 'webhook', url })));
  expect(await session.flush()).toMatchObject([{ channel: 'webhook' }]);
  expect(working.requests).toHaveLength(1);
  expect(JSON.stringify(events(session))).not.toContain('secret-path');

  session.clock.advance(3 * DAY);
  expect(await session.flush()).toEqual([]);
  expect((await runNight(session)).report.markdown).toContain('A notice never reached webhook');
});

test('a channel’s Retry-After is respected', async () => {
  const { url, requests } = await fakeService([429, '', { 'Retry-After': '120' }]);
  const { flush, clock } = withNotice([{ type: 'webhook', url }]);
  expect(await flush()).toHaveLength(1);
  expect(requests).toHaveLength(1);
  clock.advance(2 * MINUTE);
  expect(await flush()).toEqual([]);
});

test('a ping fails if the monitor answers 200 but does not know the check', async () => {
  const { url } = await fakeService([200, 'OK'], [200, 'OK (not found)']);
  expect(await ping({ url }, signal)).toBeNull();
  expect(await ping({ url }, signal)).toBe('it answered "OK (not found)"');
});
