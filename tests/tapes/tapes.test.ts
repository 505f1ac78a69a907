import { statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../core/config/load.js';
import { LIMITS } from '../../core/limits.js';
import { Redactor } from '../../core/secrets/redactor.js';
import { readTape } from '../../models/tapes/file.js';
import { recording } from '../../models/tapes/record.js';
import { replaying } from '../../models/tapes/replay.js';
import { openCards } from '../../store/cards.js';
import { settledSince } from '../../store/charges.js';
import { verdictCountsByModel } from '../../store/model-records.js';
import { folder, read, write } from '../support/files.js';
import { llamaCppPages } from '../support/local-servers.js';
import { callTool, KEY, provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { brief, events, outcomeOf, runNight } from '../support/session.js';

const FILES = { 'note.txt': 'one\ntwo\n' };
const READ = callTool('read', { path: 'note.txt' });
const SEAT = { provider: 'anthropic', model: 'big-5', budgets: [{ tokens: 1_000_000, per: 'day' }] };

async function night(seat, files, briefs, terms) {
  const session = openFolderWithSeats({ main: seat }, { sandbox: 'off' }, files);
  const ids = briefs.map((text) => brief(session, text, terms));
  await runNight(session);
  return { session, results: ids.map((id) => outcomeOf(session, id)) };
}

async function recordNight(script, { files = FILES, briefs = ['Sum it up'], terms = {}, pages } = {}) {
  const server = await provider(script, { pages });
  const { session } = await night(server.seat({ record: 'night.yaml' }), files, briefs, terms);
  await server.close();
  delete process.env.TEST_KEY;
  return join(session.workspace.state, 'tapes/night.yaml');
}

const replayNight = (tape, { files = FILES, briefs = ['Sum it up'], terms = {}, ...keys } = {}) =>
  night({ ...SEAT, replay: tape, ...keys }, files, briefs, terms);
const reportOf = ({ attempt }) => attempt.outcome.receipts.find(({ type }) => type === 'loop').text;

describe('a night', () => {
  test('is recorded with no key or secret, where only its owner can read it', async () => {
    const secret = 'hunter2-0123456789abcdef';
    const files = { '.env': `API_TOKEN=${secret}\n`, 'note.txt': `${secret} ${KEY}\n` };
    const echo = { text: `It is ${secret}`, calls: [['search', { pattern: secret, env: [{ [secret]: 1 }] }]] };
    const tape = await recordNight([READ, echo], { files });
    expect(read(tape)).toContain('It is [secret]');
    expect(read(tape)).not.toContain(secret);
    expect(read(tape)).not.toContain(KEY);
    expect(statSync(tape).mode & 0o777).toBe(0o600);
  });

  test('is replayed whichever attempt begins first, and is charged to no budget', async () => {
    const echo = ({ text }) => ({ text: text.includes('Apples') ? 'On apples.' : 'On pears.' });
    const tape = await recordNight([echo, echo], { briefs: ['Apples', 'Pears'] });
    const { session, results } = await replayNight(tape, { briefs: ['Pears', 'Apples'] });
    expect(results.map(reportOf)).toEqual(['On pears.', 'On apples.']);
    expect(settledSince(session.store, 'main', null, 0)).toEqual({ tokens: 0, usd: 0 });
  });

  test('has its faults, its cut-off replies and its substituted model again, and none counts against the model', async () => {
    const busy = { status: 529, headers: { 'retry-after': '0' } };
    const script = [busy, { stop: 'length', text: 'Cut' }, { model: 'small-1' }, {}, {}];
    const terms = { requires: ['never said'] };
    const { session, results } = await replayNight(await recordNight(script, { terms }), { terms });
    const [first] = session.attempts('commission-1');
    const calls = first.outcome.receipts.filter(({ type }) => type === 'call');
    expect(calls.map(({ served }) => served)).toEqual([null, ['big-5'], ['small-1']]);
    expect(results[0].reasons).toEqual(['requirement-unmet']);
    expect(events(session, 'integrity.offence')).toEqual([]);
    expect(events(session, 'failure.seen')).toEqual([]);
    expect(verdictCountsByModel(session.store, 'document')).toEqual([]);
  });

  test('on a local server is replayed with that server’s window, which decided where a long file was cut', async () => {
    const files = { 'note.txt': 'A line of the note.\n'.repeat(1000) };
    const tape = await recordNight([READ, { text: 'Long.' }], { files, pages: llamaCppPages(32_768) });
    const { results } = await replayNight(tape, { files });
    expect(reportOf(results[0])).toBe('Long.');
  });

  test('whose request differs stops with one card that says where, and gets no verdict and no retry', async () => {
    const { session } = await replayNight(await recordNight([READ]), { files: { 'note.txt': 'one\nthree\n' } });
    await runNight(session);
    expect(session.attempts('commission-1')).toMatchObject([{ verdict: null }]);
    const where =
      /exchange 3 \(line \d+\), in turn 3 \(the result of read\), line 3\. The tape has "2\\ttwo", and the request has "2\\tthree"/;
    expect(openCards(session.store)).toMatchObject([{ why: expect.stringMatching(where) }]);
  });

  test('whose first request differs is not left to wait for its seat', async () => {
    const { session, results } = await replayNight(await recordNight([]), { briefs: ['Sum it down'] });
    expect(results[0].state).toBe('waiting');
    expect(openCards(session.store)[0].why).toContain('The tape has "Sum it up", and the request has "Sum it down"');
  });

  test('is refreshed with its replies kept, and the new tape replays', async () => {
    const changed = { files: { 'note.txt': 'three\n' }, briefs: ['Sum it all up'] };
    const tape = await recordNight([READ, { text: 'Two lines.' }]);
    const { session } = await replayNight(tape, { ...changed, refreshInto: 'new.yaml' });
    const { results } = await replayNight(join(session.workspace.state, 'tapes/new.yaml'), changed);
    expect(reportOf(results[0])).toBe('Two lines.');
  });
});

describe('a tape', () => {
  const { signal } = new AbortController();
  const redactor = new Redactor();
  const asking = (text) => ({
    model: 'm',
    system: 'Be brief',
    tools: [],
    turns: [{ role: 'user', text }],
    maxOutput: 9,
  });
  const saying = (text) => async () => ({
    kind: 'reply',
    served: ['m'],
    parts: [{ type: 'text', text }],
    stop: 'end',
    usage: null,
  });
  const record = (root, question, model, stop = signal) =>
    recording(model, root, 't.yaml', redactor)(asking(question), stop);
  const player = (root, isRefresh = false) => replaying(root, 't.yaml', isRefresh, redactor);

  test('gives back any text exactly', async () => {
    const text = fc.array(
      fc.constantFrom('\n', '\r', ' ', '\t', '---', '...', '#', ': ', 'a', '\0', '\ufeff', '\u2028', '|'),
      { maxLength: 12 },
    );
    await fc.assert(
      fc.asyncProperty(
        text.map((pieces) => pieces.join('')),
        async (written) => {
          const root = folder();
          await record(root, written, saying(written));
          expect((await player(root)(asking(written), signal)).parts).toEqual([{ type: 'text', text: written }]);
        },
      ),
    );
  });

  test('gives conversations that begin alike in their order, and then the last again', async () => {
    const root = folder();
    for (const text of ['first', 'second']) await record(root, 'Well?', saying(text));
    const next = async () => (await player(root)(asking('Well?'), signal)).parts[0].text;
    expect([await next(), await next(), await next()]).toEqual(['first', 'second', 'second']);
  });

  test('invents no reply past its end, for a call that was stopped, or in a refresh for other work', async () => {
    const root = folder();
    await record(root, 'Well?', saying('Yes'));
    const aborted = async () => ({ kind: 'fault', fault: { class: 'passing', message: 'aborted' }, begun: true });
    await record(root, 'Slow?', aborted, AbortSignal.abort());
    const faultOf = async (model, text) => (await model(asking(text), signal)).fault.message;
    expect(await faultOf(player(root, true), 'Tell me of other things than these, please')).toContain(
      'no conversation left',
    );
    const model = player(root);
    await model(asking('Well?'), signal);
    expect(await faultOf(model, 'Well?')).toContain('ends at exchange 1');
    expect(await faultOf(player(root), 'Slow?')).toContain('Steward stopped that call');
  });

  test('that is full lets no call be made', async () => {
    const root = folder({ '.steward/tapes/t.yaml': '' });
    truncateSync(join(root, '.steward/tapes/t.yaml'), LIMITS.tapeBytes / 2);
    const { fault } = await record(root, 'Well?', () => expect.unreachable());
    expect(fault).toMatchObject({ class: 'unusable', message: expect.stringContaining('is full') });
  });

  test.each(
    [
      ['', /holds no exchange/],
      ['checks: {}', /exchange 1 \(line 1\): tape: must be 1/],
      [
        'tape: 1\nconversation: a\nrequest: { earlierTurns: 0, turns: [] }\nresponse: { kind: reply }',
        /response\.served/,
      ],
      ['tape: [', /exchange 1 \(line 1\)/],
      ['a: &a [1]\nb: *a', /alias/i],
      [' '.repeat(LIMITS.tapeBytes + 1), /over the limit of 32 MB/],
    ].map(([text, fault]) => ({ text, fault })),
  )('that is not sound is refused with $fault', ({ text, fault }) => {
    const root = folder();
    write(root, { 't.yaml': text });
    expect(readTape(root, 't.yaml').fault).toMatch(fault);
  });
});

test.each([
  [{ main: { keyEnv: 'K', record: '../night.yaml' } }, /file name with no folder/],
  [{ main: { provider: 'codex', keyEnv: 'K', record: 'a' } }, /not for an agent/],
  [{ main: { provider: 'codex', replay: 'a' } }, /not for an agent/],
  [{ main: { record: 'a', replay: 'b' } }, /use refreshInto/],
  [{ main: { keyEnv: 'K', refreshInto: 'a' } }, /needs replay/],
  [{ main: { replay: '.steward/tapes/a', refreshInto: 'a' } }, /another name/],
  [{ main: { replay: 'a' }, real: { keyEnv: 'K' } }, /must have replay too/],
])('the seats %j are refused', (seats, message) => {
  const whole = Object.entries(seats).map(([name, keys]) => [name, { ...SEAT, ...keys }]);
  expect(() => parseConfig(JSON.stringify({ seats: Object.fromEntries(whole) }))).toThrow(message);
});
