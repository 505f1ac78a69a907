import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../core/time/duration.js';
import { recordAnswer } from '../../decisions/answer.js';
import { pinRuling } from '../../decisions/rulings.js';
import { cancelCommission } from '../../decisions/work.js';
import { recall } from '../../registry/recall.js';
import { openCards } from '../../store/cards.js';
import { ANSWER_CLAIMS } from '../support/claims.js';
import { expectValid, firstUserMessage, lastTurnText, tokensIn, turnsOf } from '../support/conversations.js';
import { git } from '../support/files.js';
import { APIS, callTool, provider } from '../support/provider.js';
import { addAuthorRuling } from '../support/rulings.js';
import { openWithSeats } from '../support/seats.js';
import { brief, events, outcomeOf, runNight } from '../support/session.js';

const BRIEF = 'Read every page, and tell me the “vault code”.\n  Keep   this spacing.';
const SMALL = { contextWindow: 32_000, tokens: 100_000_000 };
const LONG = { cap: 50_000_000 };
const PAGES = Object.fromEntries(
  Array.from({ length: 10 }, (_, n) => [`page-${n}`, `Line of page ${n}, with nothing much on it.\n`.repeat(40)]),
);
const pageReads = (turns) =>
  Array.from({ length: turns }, (_, n) => ({ ...callTool('read', { path: `page-${n % 10}` }), thinking: 'signed' }));
const unconfined = (seats, files, keys = {}) => openWithSeats(seats, { sandbox: 'off', ...keys }, files);

describe('chapters', () => {
  test.each(APIS)(
    'through %s, 300 turns fit a window of 32,000 tokens, and the first chapter can be read back',
    async (api) => {
      const server = await provider([
        callTool('read', { path: 'vault' }),
        callTool('checkpoint', { notes: 'The plan: read on.' }),
        ...pageReads(295),
        callTool('recall', { query: 'vault code is' }),
        (asked) => callTool('open', { id: /chapter-[\d.]+\d/.exec(lastTurnText(asked))[0], find: 'CODE IS' }),
        (asked) => callTool('finish', { report: /code is (\w+)/.exec(lastTurnText(asked))[1] }),
      ]);
      const session = unconfined(
        { main: server.seat({ api, ...SMALL }) },
        { ...PAGES, vault: 'The vault code is heliotrope.' },
      );
      addAuthorRuling(session, 'Write in English.');
      const id = brief(session, BRIEF, LONG);
      await runNight(session);

      const { requests } = server;
      expect(outcomeOf(session, id).state).toBe('passed');
      expect(requests).toHaveLength(300);
      expect(server.proofs).toHaveLength(1);
      expect(outcomeOf(session, id).attempt.outcome.receipts.find(({ type }) => type === 'loop').text).toBe(
        'heliotrope',
      );
      expect(requests.at(-3).text).not.toContain('heliotrope');
      expect(firstUserMessage(requests.at(-1))).toMatch(
        /The plan: read on[\s\S]+chapter-1\.1\.1: Turns 1 to \d+: read vault/,
      );
      let cuts = 0;
      for (const [n, request] of requests.entries()) {
        const { body, text } = request;
        expectValid(body);
        expect(tokensIn(request) + (body.max_tokens ?? body.max_output_tokens)).toBeLessThanOrEqual(32_000);
        expect(firstUserMessage(request)).toContain(BRIEF);
        expect(text).toContain('Write in English.');
        const before = requests[n - 1] ?? request;
        if (firstUserMessage(before) !== firstUserMessage(request)) cuts += 1;
        else
          expect(JSON.stringify(turnsOf(request)).startsWith(JSON.stringify(turnsOf(before)).slice(0, -1))).toBe(true);
      }
      expect(cuts).toBe(recall(session.store, '').searched.chapter - 1);
    },
  );

  test('if the context window is smaller than configured, its size is learned from the provider’s error', async () => {
    const TOO_LONG = {
      status: 400,
      error: { type: 'invalid_request_error', message: 'prompt is too long: 20001 tokens > 20000 maximum' },
    };
    const steps = pageReads(60);
    const server = await provider(
      Array(80).fill((asked) => (tokensIn(asked) > 20_000 ? TOO_LONG : (steps.shift() ?? {}))),
    );
    const session = unconfined({ main: server.seat({ tokens: 100_000_000 }) }, PAGES);
    const id = brief(session, BRIEF, LONG);
    await runNight(session);
    expect(outcomeOf(session, id).state).toBe('passed');
    expect(steps).toEqual([]);
    expect(server.requests.length).toBeLessThan(65);
  });

  test('twenty large results in one turn still fit', async () => {
    const big = { big: 'A line of a large file.\n'.repeat(2000) };
    const server = await provider([{ calls: Array(20).fill(['read', { path: 'big' }]) }]);
    const session = unconfined({ main: server.seat(SMALL) }, big);
    brief(session, BRIEF, LONG);
    await runNight(session);
    expect(turnsOf(server.requests[1]).at(-1).content).toHaveLength(20);
    expect(tokensIn(server.requests[1])).toBeLessThan(24_000);
  });

  test('the output of a failed command is dropped from the context once the command has been run again', async () => {
    const run = callTool('run', { command: 'sh noisy.sh' });
    const server = await provider([run, run, run, callTool('edit', { path: 'mended', new: 'x' }), run]);
    const noisy =
      'test -f mended && exit; n=$(( $(cat n 2>/dev/null) + 1 )); echo $n > n; yes "fault number $n" | head -600; exit 1';
    const session = unconfined({ main: server.seat(SMALL) }, { 'noisy.sh': noisy });
    brief(session, BRIEF, LONG);
    await runNight(session);
    expect(server.requests[1].text).toContain('fault number 1');
    expect(server.requests.at(-1).text).not.toContain('fault number 1');
    expect(recall(session.store, 'fault number 1').hits[0].id).toBe('chapter-1.1.1');
  });
});

describe('artifacts', () => {
  const openArtifact = (more) => (asked) => callTool('open', { id: /artifact-\w+/.exec(asked.text)[0], ...more });

  test.each([
    [
      'of many lines',
      'seq -f "entry %g of the log" 1 9000; echo "the needle is 7431"; seq -f "entry %g again" 1 14000',
    ],
    ['on one line', 'seq -s , 1 40000 | tr -d "\\n"; printf "the needle is 7431"; seq -s , 1 40000'],
  ])('a result of 400 KB %s never enters a request, and a line is found in it', async (_, script) => {
    const server = await provider([
      callTool('run', { command: 'sh log.sh' }),
      openArtifact({ find: 'Needle' }),
      openArtifact({ line: 300 }),
    ]);
    const session = unconfined({ main: server.seat(SMALL) }, { 'log.sh': script });
    brief(session, BRIEF, LONG);
    await runNight(session);
    expect(Math.max(...server.requests.map(({ text }) => text.length))).toBeLessThan(32_000);
    expect(server.requests.slice(1).map(lastTurnText)).toEqual([
      expect.stringMatching(/^(?!.*needle).*start and end of 4\d\d KB/),
      expect.stringContaining('the needle is 7431'),
      expect.stringMatching(/300\\t.*Go on from line/),
    ]);
  });

  test('an artifact is kept without the secret that it held', async () => {
    const secret = `ghp_${'a1B2'.repeat(9)}`;
    const server = await provider([
      callTool('run', { command: 'cat key; seq 1 9000' }),
      openArtifact({}),
      callTool('read', { path: 'key' }),
    ]);
    const session = unconfined({ main: server.seat() }, { key: `token ${secret}\n` });
    const id = brief(session);
    await runNight(session);
    expect(outcomeOf(session, id).state).toBe('passed');
    expect(lastTurnText(server.requests[2])).toMatch('token [secret]');
    expect(recall(session.store, '8999')).toMatchObject({ result: 'found', withheld: 0 });
    expect(session.store.db.serialize().includes(secret)).toBe(false);
  });
});

describe('checkpoints', () => {
  const writeReply = (path, text) => callTool('edit', { path, new: text });
  const CHANGE = { kind: 'change', checks: ['test'] };

  /** A night that ends in the middle of the model's fourth call. */
  async function interruptedNight(duringLastCall = () => {}) {
    const first = await provider([
      writeReply('step-one', 'done'),
      callTool('checkpoint', { notes: 'Step one is done. Left: two, three.' }),
      writeReply('step-two', 'done'),
      () => {
        session.clock.jump(HOUR);
        duringLastCall(session);
        return { cut: 'hang' };
      },
    ]);
    const second = await provider([
      callTool('open', { id: 'chapter-1.1.1', find: 'step-two' }),
      writeReply('answer', '42\n'),
    ]);
    const session = unconfined({ first: first.seat({ per: 'week' }), second: second.seat({ model: 'other-6' }) });
    const id = brief(session, BRIEF, CHANGE);
    const { report } = await runNight(session, { until: session.clock.now() + HOUR });
    return { session, id, second, report };
  }

  test('work that is stopped at the end of a night continues the next night, on another seat, from where it stopped', async () => {
    const { session, id, second, report } = await interruptedNight();
    expect(outcomeOf(session, id).state).toBe('queued');
    expect(openCards(session.store)).toEqual([]);
    expect(report.markdown).toContain('Its work so far is kept');

    session.clock.jump(DAY);
    session.spend('first', 960_000);
    const next = await runNight(session);
    const { state, attempt } = outcomeOf(session, id);
    expect(state).toBe('passed');
    expect(attempt.order.assignment.seat).toBe('second');
    expect(second.requests).toHaveLength(3);
    expect(firstUserMessage(second.requests[0])).toMatch(
      /Keep {3}this[\s\S]+Step one is done[\s\S]+edit step-one, step-two/,
    );
    expect(lastTurnText(second.requests[1])).toContain('Wrote step-two');
    expect(git(session.root, 'diff', '--name-only', 'HEAD', attempt.branch).split('\n')).toEqual([
      'answer',
      'step-one',
      'step-two',
    ]);
    expect(next.report.markdown).toContain('It goes on from work by big-5.');
  });

  test('work that is cancelled as the night ends keeps nothing', async () => {
    const { session, id } = await interruptedNight(({ store }) =>
      cancelCommission(store, 'commission-1', 'you cancelled it'),
    );
    expect(outcomeOf(session, id)).toMatchObject({ state: 'cancelled', attempt: { branch: null } });
  });

  test('an audit that reached its cap goes on, and may cite what it read before', async () => {
    const server = await provider([
      { ...callTool('read', { path: 'answer' }), usage: { input: 29_000 } },
      { text: 'See answer:1.', claims: ANSWER_CLAIMS },
    ]);
    const session = unconfined({ main: server.seat() });
    const id = brief(session, 'Look', { kind: 'audit', cap: 30_000 });
    await runNight(session);
    recordAnswer(session.store, 'card-1', { choice: 'retry', note: 'Go on, “briefly”.', except: [], channel: 'cli' });
    await runNight(session);
    expect(outcomeOf(session, id).state).toBe('passed');
    expect(firstUserMessage(server.requests[1])).toMatch(/Go on, “briefly”[\s\S]+read answer/);
  });

  test('the rerun of a substituted attempt cannot recall the substitute’s work', async () => {
    const server = await provider([
      { text: 'Quince.', model: 'small-4' },
      callTool('recall', { query: 'quince' }),
      callTool('open', { id: 'chapter-1.1.1' }),
    ]);
    const session = unconfined({ main: server.seat() });
    brief(session);
    await runNight(session);
    expect(server.requests.slice(2).map(lastTurnText)).toEqual([
      expect.stringContaining('Nothing matched'),
      expect.stringContaining('there is no chapter-1.1.1'),
    ]);
  });
});

describe('rulings in a brief', () => {
  test('pinned rulings come first, then the item’s, then the relevant ones, each with its source, and the rest are counted', async () => {
    const server = await provider();
    const session = unconfined({ main: server.seat(SMALL) });
    brief(session, 'Mend the invoices');
    const relevant = addAuthorRuling(session, 'An invoice rounds half up.').id;
    const forItem = addAuthorRuling(session, 'Be brief.', { item: 'item-1' }).id;
    const pinned = addAuthorRuling(session, 'No new dependency.').id;
    pinRuling(session.store, pinned, true);
    for (let n = 0; n < 60; n += 1) addAuthorRuling(session, `Topic ${n}: ${'filler '.repeat(60)}`);
    await runNight(session);
    const [{ text: system }] = server.requests[0].body.system;
    const includedIds = [...system.matchAll(/^(ruling-\d+) \(stated by the author/gm)].map(([, id]) => id);
    expect(includedIds.slice(0, 4)).toEqual([pinned, forItem, relevant, 'ruling-63']);
    expect(system).toContain(`${63 - includedIds.length} more rulings are in force, and withheld`);
  });

  test('required context that does not fit is refused with its sizes, before any call', async () => {
    const server = await provider();
    const session = unconfined({ main: server.seat(SMALL) });
    const id = brief(session);
    const ruling = addAuthorRuling(session, 'word '.repeat(6000)).id;
    pinRuling(session.store, ruling, true);
    await runNight(session);
    expect(server.requests).toEqual([]);
    expect(openCards(session.store)[0].why).toMatch(
      /^It must carry 30,\d{3} bytes \(21 for the brief .+ 32,000-token context window .+ room for 24,000\.$/,
    );
    pinRuling(session.store, ruling, false);
    recordAnswer(session.store, 'card-1', { choice: 'retry', note: null, except: [], channel: 'cli' });
    await runNight(session);
    expect(outcomeOf(session, id).state).toBe('passed');
  });
});

test('research may cite a record that it recalled, but no other record and not its own text', async () => {
  const citing = (place, quote) => ({
    text: `Quinces keep. [${place}]`,
    claims: [{ claim: 'They keep.', place, quote }],
  });
  const server = await provider([
    citing('item-1', 'quinces in the cellar'),
    ...Array(3).fill(citing('chapter-1.1.1', 'Quinces keep.')),
    callTool('recall', { query: 'quinces in the cellar' }),
    citing('item-1', 'quinces in the cellar'),
  ]);
  const session = unconfined(
    { main: server.seat() },
    { 'TODO.md': '- [x] Store the quinces in the cellar\n' },
    { concurrency: 1, orchestrator: { assist: ['recall'] } },
  );
  await runNight(session);
  const ids = [1, 2].map(() => brief(session, 'Find out', { kind: 'research' }));
  await runNight(session);
  expect(ids.map((id) => session.attempts(id).map(({ verdict }) => verdict.reasons[0]?.code))).toEqual([
    ['citation-unfounded', 'claim-unfounded'],
    [undefined],
  ]);
  expect(events(session, 'attempt.judged')).toHaveLength(3);
});

test('an oversized checkpoint is refused, and the model is told when a turn is too large to keep', async () => {
  const server = await provider([
    callTool('checkpoint', { notes: '計'.repeat(7900) }),
    callTool('edit', { path: 'long', new: 'A line.\n'.repeat(5000) }),
    callTool('run', { command: 'seq 400000' }),
  ]);
  const session = unconfined({ main: server.seat({ contextWindow: 16_000 }) });
  const id = brief(session);
  await runNight(session);
  const { receipts } = outcomeOf(session, id).attempt.outcome;
  expect(receipts.find(({ tool }) => tool === 'checkpoint').note).toContain('over the limit of 6 KB');
  expect(server.requests.slice(2).map(lastTurnText)).toEqual([
    expect.stringContaining('end the last chapter'),
    expect.stringContaining('Its middle was too large to keep'),
  ]);
  for (const { body } of server.requests) expectValid(body);
});
