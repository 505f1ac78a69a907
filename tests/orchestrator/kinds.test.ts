import { expect, test } from 'vitest';
import { deliverableOf } from '../../core/records/attempt.js';
import { ANSWER_CLAIMS } from '../support/claims.js';
import { callTool, provider } from '../support/provider.js';
import { clause, ratifyClauses } from '../support/rulings.js';
import { openWithSeats } from '../support/seats.js';
import { listener } from '../support/servers.js';
import { brief, runNight } from '../support/session.js';

/** The first attempt at work of this kind. */
async function firstAttempt(kind, script, terms = {}) {
  const server = await provider(script, { usual: { claims: ANSWER_CLAIMS } });
  const session = openWithSeats(
    { main: server.seat() },
    { sandbox: 'off' },
    { 'src/a.js': 'one\n', 'src/b.js': 'two\n' },
  );
  ratifyClauses(session, clause('Research', 'allow: [network]\nkinds: [research]'));
  const id = brief(session, 'Look into it', { kind, ...terms });
  await runNight(session);
  const [attempt] = session.attempts(id);
  return { ...server, attempt, reasons: attempt.verdict.reasons.map(({ code }) => code) };
}

test.each([
  ['It is sound (`./src/a.js:1`). See console.log and example.com:8080.', []],
  ['It is sound.', []],
  ['See src/a.js and src/b.js.', ['citation-unfounded']],
  ['See src/a.js:1 and src/invented.js:9.', ['citation-unfounded']],
])('an audit that read src/a.js and says %j has the reasons %j', async (text, reasons) => {
  const script = [callTool('read', { path: 'src/../src/a.js' }), ...Array(3).fill({ text })];
  expect([...new Set((await firstAttempt('audit', script)).reasons)]).toEqual(reasons);
});

test('an audit has no tool to edit with, and nothing that it writes is kept', async () => {
  const { attempt, requests } = await firstAttempt('audit', [
    callTool('run', { command: 'echo x > src/a.js' }),
    callTool('read', { path: 'src/a.js' }),
    { text: 'src/a.js' },
  ]);
  expect(attempt.branch).toBeNull();
  expect(requests[0].body.tools.map(({ name }) => name)).toEqual(expect.not.arrayContaining(['edit', 'fetch']));
});

test('research must have fetched what it cites, and statements with no source are marked and counted', async () => {
  const { url } = await listener([200, '<p>Tea is old.</p><script>x()</script>', { 'Content-Type': 'text/html' }], 404);
  const fetching = callTool('fetch', { url: `${url}/tea` });
  const text = `# Tea\nFindings:\n\n- It is old ([source](${url}/tea#age)).\n- It is the best.\n\nEveryone agrees.`;
  const { attempt, reasons, requests } = await firstAttempt('research', [fetching, { text }], { effects: ['network'] });
  expect(reasons).toEqual([]);
  expect(requests[1].text).toMatch(/^(?!.*x\(\)).*Tea is old/);
  expect(deliverableOf(attempt)).toEqual({ unsourced: 2, text: text.replace(/best\.|agrees\./g, '$& [unsourced]') });
  expect((await firstAttempt('research', [fetching, { text }], { effects: ['network'] })).reasons).toEqual([
    'citation-unfounded',
  ]);
});

test.each([
  ['The check fails [run 1].', []],
  ['I would run 2 more.', []],
  ['See [run 1] and [run 2].', ['citation-unfounded']],
  ['See event 999.', ['citation-unfounded']],
])('a diagnosis that ran one command and says %j has the reasons %j', async (text, reasons) => {
  expect((await firstAttempt('diagnosis', [callTool('run', { command: 'sh check.sh' }), { text }])).reasons).toEqual(
    reasons,
  );
});
