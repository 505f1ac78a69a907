import { describe, expect, test, vi } from 'vitest';
import { Redactor } from '../../core/secrets/redactor.js';
import { modelAt } from '../../models/provider.js';
import { openCards } from '../../store/cards.js';
import { firstUserMessage, tokensIn } from '../support/conversations.js';
import { llamaCppPages, ollamaPages } from '../support/local-servers.js';
import { callTool, provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { brief, manualClock, outcomeOf, runNight } from '../support/session.js';

async function nightOn(server, terms = {}, files = {}) {
  const session = openFolderWithSeats({ main: server.seat({ api: 'chat' }) }, { sandbox: 'off' }, files);
  const id = brief(session, 'Write a note', terms);
  await runNight(session);
  return { ...session, ...outcomeOf(session, id) };
}

describe('a window that is too small is named, and no call is made', () => {
  test.each([
    ['Ollama', ollamaPages(4096), {}, /4,096 tokens.*OLLAMA_CONTEXT_LENGTH=32768/],
    ['Ollama, for work that names the seat', ollamaPages(4096), { seat: 'main' }, /OLLAMA_CONTEXT_LENGTH=/],
    ['Ollama, with a Modelfile', ollamaPages(8192, { parameters: 'num_ctx     8192' }), {}, /Raise num_ctx/],
    ['Ollama, with a small model', ollamaPages(8192, { trained: 8192 }), {}, /choose another/],
    ['llama.cpp', llamaCppPages(4096, 2), {}, /--ctx-size 32768 or more and --parallel 1/],
  ])('at %s', async (_, pages, terms, advice) => {
    const server = await provider([], { pages });
    const { state, store, seatUsage } = await nightOn(server, terms);
    expect(state).toBe('queued');
    expect(openCards(store)).toMatchObject([{ why: expect.stringMatching(advice) }]);
    expect(seatUsage('main').windows).toMatchObject([{ settled: 0, reserved: 0 }]);
    expect([...server.proofs, ...server.requests]).toEqual([]);
  });
});

test('work keeps to the server’s window when that is smaller than the seat’s', async () => {
  const server = await provider([], { pages: ollamaPages(20_000) });
  expect((await nightOn(server)).state).toBe('passed');
  expect(server.requests[0].body.max_tokens).toBe(5000);
});

test('when an unknown server drops the brief, its reply is not acted on, and the work goes on with the brief', async () => {
  const WINDOW = 20_000;
  const page = 'Some words on a line of the page.\n'.repeat(300);
  let reads = 0;
  const reply = (asked) => {
    if (tokensIn(asked) > WINDOW) return { text: 'Lost.', usage: { input: WINDOW - 4000 } };
    reads += 1;
    return {
      ...(reads > 8 ? { text: 'Whole.' } : callTool('read', { path: 'page' })),
      usage: { input: tokensIn(asked) },
    };
  };
  const server = await provider(Array(30).fill(reply));
  const { state, attempt } = await nightOn(server, { cap: 900_000 }, { page });
  expect(state).toBe('passed');
  expect(server.requests.some((asked) => tokensIn(asked) > WINDOW)).toBe(true);
  expect(attempt.outcome.receipts.find(({ type }) => type === 'loop').text).toBe('Whole.');
  expect(firstUserMessage(server.requests.at(-1))).toContain('Write a note');
});

describe('a request that the server did not read whole', () => {
  const words = (count) => 'word '.repeat(count);
  const first = [{ role: 'user', text: words(3000) }];
  const said = { role: 'model', parts: [{ type: 'text', text: 'Looking.' }] };
  const result = (text) => [...first, said, { role: 'tools', results: [{ id: 'c', text, isError: false }] }];

  /** The reply to the last of these requests, each of which the server counts as it says. */
  async function lastReply(endpoint, ...calls) {
    const server = await provider(calls.map(([, input]) => ({ usage: { input, output: 1000 } })));
    const model = modelAt({ api: 'chat', baseUrl: server.baseUrl, ...endpoint }, new Redactor(), manualClock());
    const request = { model: 'big-5', system: words(500), tools: [{ name: 'a', description: '' }], maxOutput: 4000 };
    let reply = null;
    for (const [turns] of calls) reply = await model({ ...request, turns }, new AbortController().signal);
    return reply;
  }

  test('is a fault of the seat, and is charged, if the smallest window would have held it', async () => {
    expect(await lastReply({}, [first, 2048])).toMatchObject({
      fault: { class: 'unusable', message: expect.stringMatching(/only 2,048 tokens.*OLLAMA_CONTEXT_LENGTH/) },
      usage: { input: 2048 },
    });
  });

  test('is found when the count does not grow with the conversation', async () => {
    const reply = await lastReply({}, [first, 7000], [result(words(1000)), 7100]);
    expect(reply.fault.class).toBe('unusable');
  });

  test('is found when it does not grow with a reminder either', async () => {
    const reply = await lastReply({}, [first, 4096], [[...first, said, { role: 'user', text: 'Go on' }], 4096]);
    expect(reply.fault.class).toBe('unusable');
  });

  test('is found when dense text nearly fills a known window', async () => {
    const reply = await lastReply({ truncatesAt: 16_000 }, [first, 9000], [result('x'.repeat(8000)), 15_000]);
    expect(reply).toMatchObject({ stop: 'context', parts: [] });
  });

  test('is not suspected when earlier reasoning is left out after a user’s turn', async () => {
    const second = result('More');
    const third = [...second, said, { role: 'user', text: 'Go on' }];
    expect(await lastReply({}, [first, 4000], [second, 5010], [third, 4050])).toMatchObject({ stop: 'end' });
  });

  test.each([
    ['blank space takes few tokens', [result(' '.repeat(20_000)), 4200]],
    ['the count is less than the system prompt alone', [result('More'), 100]],
  ])('is not suspected when %s', async (_, second) => {
    expect(await lastReply({}, [first, 4000], second)).toMatchObject({ kind: 'reply', stop: 'end' });
  });
});

test('a gateway with Anthropic’s API is sent nothing but calls', async () => {
  const asked = vi.fn(() => ({}));
  const server = await provider([], { pages: { '/api/ps': asked, '/props': asked } });
  const session = openFolderWithSeats({ main: server.seat({ api: 'messages' }) }, { sandbox: 'off' });
  const id = brief(session, 'Write a note');
  await runNight(session);
  expect(outcomeOf(session, id).state).toBe('passed');
  expect(asked).not.toHaveBeenCalled();
});
