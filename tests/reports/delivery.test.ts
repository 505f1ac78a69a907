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
const letter = { id: 'n-1', title: TITLE, body: '*Bold* & <b>', report: null, link: null };

async function sentBy(type, path = '/hook', ...answers) {
  const { url, requests } = await fakeService(...answers);
  await send({ type, url: url + path }, letter, signal, '/');
  return requests[0];
}

function withNotice(notify) {
  const session = open(folder(), { notify });
  queueNotice(session.store, notify, { subject: 'test', title: 'Hello', body: '' });
  const outbox = new Outbox(session.store, session.root);
  return { ...session, flush: () => outbox.flush(session.config, signal) };
}

test('a webhook that drops the connection and gives 502 is pending until its 200, and the work runs once', async () => {
  const hook = await listener('drop', ...Array(50).fill(502));
  const session = open(folder(), { notify: [{ type: 'webhook', url: hook.url }] });
  commission(session, 'echo done', { kind: 'document' });
  await runNight(session);
  expect([pendingNotices(session.store).length, latestNightReport(session.store).announcedAt]).toEqual([2, null]);
  expect(problemsIn(session.store, session.config)).toEqual([expect.stringContaining('status 502')]);

  hook.answers.length = 0;
  await runTick(session);
  expect([pendingNotices(session.store), latestNightReport(session.store).announcedAt]).toEqual([
    [],
    session.clock.now(),
  ]);
  expect(new Set(hook.requests.map(({ headers }) => headers['idempotency-key'])).size).toBe(2);
  expect(hook.requests.at(-1).body.body).toContain('“Some work” passed the gate');
  expect(events(session, 'attempt.started')).toHaveLength(1);
});

test('each service gets its own form, in which the words stay words', async () => {
  expect(await sentBy('ntfy', '/mine')).toMatchObject({
    url: '/',
    body: { topic: 'mine', title: TITLE, message: letter.body },
  });
  expect((await sentBy('slack')).body).toMatchObject({
    text: 'Café &lt;!channel&gt; @everyone $(touch x)\n\n*Bold* &amp; &lt;b&gt;',
    mrkdwn: false,
  });
  expect(await sentBy('discord')).toMatchObject({
    url: '/hook?wait=true',
    body: { content: expect.stringContaining('\\*Bold\\*'), allowed_mentions: { parse: [] } },
  });
  expect((await sentBy('webhook')).body).toEqual(letter);
});

test('a command gets the notice in variables and on its input, and must exit 0', async () => {
  const root = folder();
  await send({ type: 'command', run: 'printf %s "$STEWARD_TITLE" > title; cat > all' }, letter, signal, root);
  expect([read(root, 'title'), read(root, 'all'), existsSync(join(root, 'x'))]).toEqual([
    TITLE,
    `${TITLE}\n\n${letter.body}\n`,
    false,
  ]);
  await expect(send({ type: 'command', run: 'exit 1' }, letter, signal, root)).rejects.toThrow('exited with status 1');
});

test.each([
  ['slack', [200, '<html>Sign in</html>'], 'did not answer "ok"'],
  ['webhook', [302, '', { Location: '/sign-in' }], 'status 302'],
])('%s answering %j is no confirmation', async (type, answer, cause) => {
  await expect(sentBy(type, '/hook', answer)).rejects.toThrow(cause);
});

test('a channel that is down holds up no other, and its address is not recorded', async () => {
  const [down, working] = [await fakeService(...Array(50).fill(500)), await fakeService()];
  const session = withNotice([`${down.url}/secret-path`, working.url].map((url) => ({ type: 'webhook', url })));
  expect(await session.flush()).toMatchObject([{ channel: 'webhook' }]);
  expect(working.requests).toHaveLength(1);
  expect(JSON.stringify(events(session))).not.toContain('secret-path');

  session.clock.advance(3 * DAY);
  expect(await session.flush()).toEqual([]);
  expect((await runNight(session)).report.markdown).toContain('A notice never reached webhook');
});

test('a channel that asks for rest gets it', async () => {
  const { url, requests } = await fakeService([429, '', { 'Retry-After': '120' }]);
  const { flush, clock } = withNotice([{ type: 'webhook', url }]);
  expect([(await flush()).length, requests.length]).toEqual([1, 1]);
  clock.advance(2 * MINUTE);
  expect(await flush()).toEqual([]);
});

test('a monitor that answers 200 for a check that it does not know has not taken the ping', async () => {
  const { url } = await fakeService([200, 'OK'], [200, 'OK (not found)']);
  expect([await ping({ url }, signal), await ping({ url }, signal)]).toEqual([null, 'it answered "OK (not found)"']);
});
