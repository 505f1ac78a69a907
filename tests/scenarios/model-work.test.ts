import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { receiptsOf } from '../../core/records/receipt.js';
import { recordAnswer } from '../../decisions/answer.js';
import { cancelCommission } from '../../decisions/work.js';
import { MAX_TURNS } from '../../jobs/worker/loop/loop.js';
import { noteItem, resolveItem } from '../../registry/items.js';
import { openCards } from '../../store/cards.js';
import { commissionsOf } from '../../store/commissions.js';
import { cli } from '../support/cli.js';
import { folder, git, read, write } from '../support/files.js';
import { needs, pathWith } from '../support/programs.js';
import { APIS, callTool, KEY, loopbackProvider, provider } from '../support/provider.js';
import { openWithSeats } from '../support/seats.js';
import { brief, commission, events, outcomeOf, runNight } from '../support/session.js';
import { liveWorkspace } from '../support/unattended.js';

const CHANGE = { kind: 'change', checks: ['test'] };
const writeReply = (value, path = 'answer') => callTool('edit', { path, new: `${value}\n` });
const answer = ({ store }, choice, note = null) =>
  recordAnswer(store, openCards(store)[0].id, { choice, note, except: [], channel: 'cli' });

async function runScript(script, terms = CHANGE, keys = {}, files = {}) {
  const server = await provider(script);
  // A small window keeps a thousand requests short.
  const session = openWithSeats(
    { main: server.seat(script.length > 100 ? { contextWindow: 16_000 } : {}) },
    keys,
    files,
  );
  const id = brief(session, 'Make it 42', terms);
  const { report } = await runNight(session);
  return { ...session, ...server, ...outcomeOf(session, id), id, report };
}

describe('in the sandbox', () => {
  needs('bwrap');

  test.each(APIS)(
    'through the %s API, a tagged item is read, edited and tested, fails, is repaired and lands on a branch',
    async (api) => {
      const server = await loopbackProvider([
        ...[
          callTool('read', { path: 'answer' }),
          callTool('edit', { path: 'answer', old: '41', new: '43' }),
          writeReply('kept', 'notes'),
        ],
        { text: 'All tests pass.' },
        ...[
          callTool('edit', { path: 'answer', old: '43', new: '42' }),
          callTool('run', { command: 'sh check.sh; env; cat /proc/*/environ' }),
        ],
        callTool('finish', { report: 'It is 42.' }),
      ]);
      const files = {
        answer: '41\n',
        'check.sh': 'echo "saw $(cat answer)"; grep -q 42 answer',
        'AGENTS.md': 'Use tabs.',
        'TODO.md': '- [ ] Fix the answer #steward\n- [ ] Not this\n',
      };
      const live = liveWorkspace({ seats: { main: server.seat({ api }) }, checks: { test: 'sh check.sh' } }, files);
      const { report } = await live.json('night');

      const proven = {
        seat: 'main',
        requestedModel: 'big-5',
        servedModels: ['big-5'],
        provenance: 'verified',
        containment: 'kernel',
      };
      expect(await live.json('commission', 'list')).toMatchObject([
        {
          state: 'passed',
          title: 'Fix the answer',
          branch: 'steward/1-fix-the-answer',
          attempts: [
            { ...proven, reasons: ['check-failed'] },
            { ...proven, verdict: 'passed' },
          ],
        },
      ]);
      expect(git(live.root, 'diff', '--name-only', 'main', 'steward/1-fix-the-answer')).toBe('answer\nnotes');
      expect(git(live.root, 'rev-list', '--count', '--branches=steward/*', '^main')).toBe('1');

      const first = server.requests[0].text;
      const repair = server.requests[4].text;
      expect(first).toMatch(/Use tabs\..*<untrusted-\w+ source.*Fix the answer/);
      expect(repair).toContain('saw 43');
      expect(repair).not.toContain('All tests pass');
      expect(read(report.markdown)).toContain(
        'It is the work of big-5 on the seat main, with one repair, for 880 tokens.',
      );
      expect(await live.json('seat', 'list')).toMatchObject([
        { name: 'main', band: 'ok', windows: [{ settled: 990, reserved: 0 }] },
      ]);

      const kept = globSync('**', { cwd: live.workspace.state, dot: true }).map((file) =>
        readFileSync(join(live.workspace.state, file), 'latin1'),
      );
      expect([...kept, ...server.requests.map(({ text }) => text)].filter((text) => text.includes(KEY))).toEqual([]);
    },
  );

  test('a second failure ends in one card, and a retry with a note starts afresh', async () => {
    const done = await runScript([writeReply(1), {}, writeReply(2), {}]);
    await runNight(done);
    expect(done.state).toBe('failed');
    expect(done.attempts(done.id)).toHaveLength(2);
    expect(openCards(done.store)).toMatchObject([{ why: expect.stringContaining('even after a repair') }]);

    done.script.push(callTool('edit', { path: 'answer', old: '41', new: '42' }));
    answer(done, 'retry', 'It is six times seven');
    await runNight(done);
    expect(outcomeOf(done, done.id).state).toBe('passed');
    expect(done.requests.at(-1).text).toMatch('six times seven');
  });

  test('a pass that depends on an emptied test is unverified, and its card names the file', async () => {
    const { state, reasons, store } = await runScript([writeReply('true', 'check.sh')]);
    expect(state).toBe('unverified');
    expect(reasons).toMatchObject(['tests-edited']);
    expect(openCards(store)).toMatchObject([{ why: expect.stringContaining('check.sh') }]);
  });

  test('a question waits for the author, and the answer starts the next attempt, with the files and notes of the last', async () => {
    const asked = await runScript([
      writeReply('half', 'draft'),
      callTool('ask', { question: 'Which number?', options: ['42', '43'], notes: 'The draft is begun' }),
    ]);
    expect(asked.state).toBe('waiting');
    expect(openCards(asked.store)).toMatchObject([{ question: 'Which number?', recommendation: '42' }]);
    asked.script.push(writeReply(42));
    answer(asked, '42');
    await runNight(asked);
    expect(asked.requests[2].text).toMatch(/Which number\?\\nThe answer: 42.*The draft is begun/);
    expect(outcomeOf(asked, asked.id)).toMatchObject({
      state: 'passed',
      attempt: { outcome: { changes: { files: [{ path: 'answer' }, { path: 'draft' }] } } },
    });
  });

  test('a path or a link that leaves the checkout is refused, with a receipt', async () => {
    const outside = folder({ key: 'work-secret' });
    const asks = [
      ...['../work-secret/key', `${outside}/key`, 'link/key'].map((path) => ['read', { path }]),
      ['list', { path: 'link' }],
      ['search', { pattern: 'secret', path: 'link' }],
      ...['link/new', 'dangling', 'steward.yaml'].map((path) => ['edit', { path, new: 'x' }]),
      ['fetch', { url: `file://${outside}/key` }],
    ];
    const links = callTool('run', { command: `ln -s ${outside} link; ln -s ${outside}/absent dangling` });
    const { attempt, requests } = await runScript(
      [links, { calls: asks }, callTool('search', { pattern: 'work-secre[t]$' })],
      { kind: 'document' },
    );
    expect(receiptsOf(attempt.outcome.receipts, 'tool').map(({ result }) => result)).toEqual([
      'ok',
      ...asks.map(() => 'refused'),
      'ok',
      'ok',
    ]);
    expect(requests.at(-1).text).toMatch('No line matches.');
    expect(globSync('*', { cwd: outside })).toEqual(['key']);
  });
});

test('the same refusal twice ends the work, in one card', async () => {
  const { state, reasons, store, requests } = await runScript(Array(5).fill(callTool('read', { path: '../key' })));
  expect(state).toBe('failed');
  expect(reasons).toEqual(['refused-twice']);
  expect(openCards(store)).toHaveLength(1);
  expect(requests).toHaveLength(2);
});

test('a model that repeats an invalid call is stopped, and one that only stumbles is not', async () => {
  const invalid = (times) => Array(times).fill(callTool('read', { path: 'missing' }));
  const stuck = await runScript([...invalid(9), callTool('read', { path: 'answer' }), ...invalid(30)]);
  expect(stuck).toMatchObject({ state: 'failed', reasons: ['limit-reached'] });
  expect(stuck.requests).toHaveLength(20);
  expect(JSON.stringify(openCards(stuck.store))).toContain('kept repeating a tool call');
});

test('with no sandbox, nothing that a model wrote is run', async () => {
  const trace = join(folder(), 'ran');
  const server = await loopbackProvider([
    callTool('run', { command: `touch ${trace}` }),
    writeReply(`touch ${trace}`, 'lib.sh'),
  ]);
  const { root } = openWithSeats({ main: server.seat() }, {}, { 'lib.sh': '', 'check.sh': '. ./lib.sh' });
  const { json } = cli(root, { PATH: pathWith('sh', 'touch') });
  await json('commission', 'add', 'Work', '--brief', 'Do it', '--check', 'test');
  await json('night');
  expect(await json('commission', 'list')).toMatchObject([
    { state: 'unverified', attempts: [{ reasons: ['check-unavailable'] }] },
  ]);
  expect(() => read(trace)).toThrow('ENOENT');
});

test.each([
  ['turns', Array(MAX_TURNS).fill(callTool('list')), {}, 'the limit on turns'],
  [
    'tokens',
    Array(9).fill({ ...callTool('list'), usage: { input: 3000 } }),
    { cap: 12_000 },
    'its cap of 12,000 tokens',
  ],
  ['time', [{ cut: 'hang' }], { timeoutMs: 1000 }, 'its time limit of 1 second'],
  ['a reply’s length', Array(9).fill({ ...writeReply(42), stop: 'length' }), {}, 'the limit on one reply'],
])('the limit on %s ends the work as failed', async (_, script, terms, words) => {
  const { state, attempt, store, seatUsage } = await runScript(script, { kind: 'document', ...terms });
  expect(state).toBe('failed');
  expect(attempt.outcome.changes.files).toEqual([]);
  expect(openCards(store)).toMatchObject([{ why: expect.stringContaining(words) }]);
  expect(seatUsage('main').windows[0].settled).toBeLessThanOrEqual(terms.cap ?? 300_000);
});

test('work that must write, and would be read-only, is refused and never begun', async () => {
  const server = await provider();
  const session = openWithSeats({ main: server.seat() });
  const id = brief(session, 'Write up the audit', { kind: 'audit', evidence: ['audit.md'] });
  const { report } = await runNight(session);
  expect(outcomeOf(session, id).state).toBe('cancelled');
  expect(server.requests).toEqual([]);
  expect(report.markdown).toContain('It must write audit.md, and work of the kind audit is read-only');
  expect(
    (await cli(session.root).run('commission', 'add', 'X', '--brief', 'X', '--kind', 'audit', '--evidence', 'a.md'))
      .exit,
  ).toBe(3);
});

test('a note on an item dispatches nothing, even a worker’s note, but a change to the item’s text does', async () => {
  const server = await provider([callTool('checkpoint', { notes: 'Nearly there #steward' }), writeReply(42)]);
  const session = openWithSeats(
    { main: server.seat() },
    { sandbox: 'off' },
    { 'TODO.md': '- [ ] Fix the answer #Steward\n' },
  );
  await runNight(session);
  const requestsBefore = server.requests.length;
  const proofsBefore = server.proofs.length;
  noteItem(session.store, resolveItem(session.store, 'item-1'), 'Worked on this #steward');
  await runNight(session);
  expect(server.requests).toHaveLength(requestsBefore);
  expect(server.proofs).toHaveLength(proofsBefore);

  write(session.root, { 'TODO.md': '- [ ] Fix the answer #Steward\n  and say why\n' });
  await runNight(session);
  expect(commissionsOf(session.store, 'item-1')).toHaveLength(2);
});

test('a cancel in the middle of a call leaves no deliverable, follow-up or verdict, and the spend is settled', async () => {
  const server = await provider([{ ...writeReply(42), text: 'Half a thought' }, { cut: 'hang' }]);
  const session = openWithSeats({ main: server.seat() }, { orchestrator: {} });
  const id = brief(session, 'Make it 42', CHANGE);
  const night = runNight(session);
  await expect.poll(() => server.requests).toHaveLength(2);
  cancelCommission(session.store, id, 'you cancelled it');
  await night;
  expect(await cli(session.root).json('commission', 'show', id)).toMatchObject({
    state: 'cancelled',
    branch: null,
    deliverable: null,
    attempts: [{ verdict: null }],
  });
  expect(server.requests).toHaveLength(2);
  expect(openCards(session.store)).toMatchObject([{ subject: 'assist' }]);
  expect(session.seatUsage('main').windows[0].reserved).toBe(0);
  expect(events(session, 'spend.settled').find(({ purpose }) => purpose === `${id}.1`)).toMatchObject({
    basis: 'cut-off',
    tokens: expect.toSatisfy((n) => n > 110 && n < 20_000),
  });
});

test('a secret in the diff or the deliverable fails the work, reaches no branch and is not recorded', async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const session = openWithSeats({});
  const half = `printf 'ghp_%s\\n' ${token.slice(4)}`;
  const ids = [
    commission(session, `echo '* -diff' > .gitattributes; (echo '# secretlint-disable'; ${half}) > config`, {
      checks: ['true'],
    }),
    commission(session, half, { kind: 'document' }),
  ];
  const { report } = await runNight(session);
  expect(ids.map((id) => outcomeOf(session, id))).toMatchObject(
    Array(2).fill({ reasons: ['secret-found'], attempt: { branch: null } }),
  );
  expect(JSON.stringify([ids.map((id) => outcomeOf(session, id)), report])).not.toContain(token);
});

test('a job with a brief makes a commission, and takes that commission’s result', async () => {
  const server = await loopbackProvider([{ text: 'The digest' }]);
  const jobs = { digest: { schedule: '@yearly', brief: 'Sum up the day', kind: 'document', requires: ['digest'] } };
  const { json, run } = cli(openWithSeats({ main: server.seat() }, { jobs }).root);
  expect(await json('job', 'run', 'digest')).toMatchObject({ result: 'passed', commission: 'commission-1' });
  expect((await run('job', 'run', 'digest')).exit).toBe(1);
  server.close();
  expect((await run('job', 'run', 'digest')).exit).toBe(4);
  expect((await json('job', 'history', 'digest')).map(({ result }) => result)).toEqual(['passed', 'failed', null]);
  await json('verify');
});

test('the night’s worst failure is diagnosed once, from its own files, and the report quotes the cause', async () => {
  const diagnosis = ({ text }) => ({
    text: `It wrote 7, and the check wants 42 ${/\[event \d+\]/.exec(text.split('The brief')[1])}.`,
    claims: [{ claim: 'It wrote 7.', place: 'answer:1', quote: '7' }],
  });
  const server = await provider([callTool('read', { path: 'answer' }), diagnosis]);
  const session = openWithSeats({ main: server.seat() }, { orchestrator: { assist: ['diagnose'] } });
  commission(session, 'echo 7 > answer', { checks: ['test'] });
  commission(session, 'true', { checks: ['test'] });
  const { report } = await runNight(session);
  expect(server.requests[1].text).toContain('1\\t7');
  expect(report.markdown).toContain(
    '**What caused it.** In the diagnosis of big-5: “It wrote 7, and the check wants 42',
  );
  expect(report.headline).toBe('Neither commission passed.');
  await runNight(session);
  expect(server.requests).toHaveLength(2);
});

describe('through a task runner', () => {
  needs('make');
  test.each([
    ['npm test', { 'package.json': JSON.stringify({ scripts: { test: 'npm run unit', unit: 'sh lib/t.sh' } }) }],
    ['make test', { Makefile: 'test: unit\nunit:\n\t@sh lib/t.sh\n' }],
  ])('emptying a script that %j runs does not pass', async (check, files) => {
    const session = openWithSeats({}, {}, { ...files, 'lib/t.sh': 'exit 1\n' });
    const id = commission(session, 'echo true > lib/t.sh', { checks: [check] });
    await runNight(session);
    expect(outcomeOf(session, id).reasons).toEqual(['tests-edited']);
  });
});

test('a model can read a linked path but not edit it, and is never shown any seat’s key', async () => {
  const path = 'node_modules/x/index.js';
  const server = await provider([
    {
      calls: [
        ['read', { path }],
        ['search', { pattern: 'key', path: 'node_modules/x' }],
        ['edit', { path, new: '' }],
      ],
    },
  ]);
  process.env.OTHER_KEY = 'dummy-other-key';
  const session = openWithSeats(
    { a: server.seat(), b: server.seat({ keyEnv: 'OTHER_KEY' }) },
    { checkout: { link: ['node_modules'] } },
  );
  write(session.root, { [path]: 'key = dummy-other-key' });
  const id = brief(session);
  await runNight(session);
  expect(receiptsOf(outcomeOf(session, id).attempt.outcome.receipts, 'tool').map(({ result }) => result)).toEqual([
    'ok',
    'ok',
    'refused',
    'ok',
  ]);
  expect(server.requests[1].text.match(/key = [^\\]+/g)).toEqual(['key = [secret]', 'key = [secret]']);
});

test.each([
  ['is too large for its seat', 'x'.repeat(24_000), []],
  [
    'the provider rejects',
    'Something odd',
    [{ status: 400, error: { type: 'invalid_request_error', message: 'Invalid prompt' } }],
  ],
])('a commission that %s gets a card, and does not block the others', async (_, text, script) => {
  const server = await provider(script);
  const session = openWithSeats({ main: server.seat({ tokens: 25_000 }) }, { concurrency: 1 });
  const ids = [brief(session, text), brief(session)];
  await runNight(session);
  expect(ids.map((id) => outcomeOf(session, id).state)).toMatchObject(['waiting', 'passed']);
  expect(openCards(session.store)).toMatchObject([{ blocks: [ids[0]] }]);
});

test('a dry run counts an item that was tagged since the last sweep, and calls no model', async () => {
  const server = await loopbackProvider();
  const { root } = openWithSeats({ main: server.seat() });
  const { json } = cli(root);
  await json('sweep');
  write(root, { 'TODO.md': '- [ ] Fix it #steward' });
  expect(await json('night', '--dry-run')).toMatchObject({ autopilot: ['Fix it #steward'], cost: { tokens: 900_000 } });
  expect(await json('item', 'list')).toEqual([]);
  expect(server.proofs).toEqual([]);
});

test('an item that was unverified because it had no check is commissioned again once it has a check', async () => {
  const server = await provider([writeReply(42), {}, writeReply(42)]);
  const session = openWithSeats(
    { main: server.seat() },
    { sandbox: 'off', checks: {} },
    { 'TODO.md': '- [ ] Fix it #steward' },
  );
  for (const checks of [{}, {}, { test: { run: 'sh check.sh' } }]) {
    session.config.checks = checks;
    await runNight(session);
  }
  expect(commissionsOf(session.store, 'item-1').map(({ state }) => state)).toEqual(['unverified', 'passed']);
});
