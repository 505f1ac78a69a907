import { expect, test } from 'vitest';
import { trySeat } from '../../app/operations/doctor-seats.js';
import { claude, standInAgent } from '../support/agents.js';
import { llamaCppPages, ollamaPages } from '../support/local-servers.js';
import { APIS, callTool, provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';

async function diagnose(seat) {
  const { store, config, seatUsage } = openFolderWithSeats({ main: seat }, { sandbox: 'off' });
  const found = await trySeat(store, config, 'main', config.seats.main, new AbortController().signal);
  return { ...found, charged: seatUsage('main').windows[0].settled };
}

const refuses = (message, status = 400) => ({ proof: { status, error: { type: 'invalid_request_error', message } } });

test.each(APIS)('a seat passes with one tool call through %s, which is charged', async (api) => {
  const server = await provider();
  expect(await diagnose(server.seat({ api }))).toMatchObject({ result: 'pass', charged: 110 });
  expect(server.proofs).toHaveLength(1);
});

test('an agent passes by giving the call as its structured reply', async () => {
  const { seat } = standInAgent([claude.done({ structured_output: { ready: { word: 'yes' } } })]);
  expect(await diagnose(seat)).toMatchObject({ result: 'pass' });
});

test('a seat passes with its real window to paste', async () => {
  const server = await provider([], { pages: ollamaPages(32_768) });
  expect(await diagnose(server.seat({ api: 'chat' }))).toMatchObject({
    result: 'pass',
    detail: expect.stringContaining('`contextWindow: 32768`'),
  });
});

test.each([
  ['answers in words', { proof: { calls: undefined } }, {}, /call a tool, and did not/],
  ['calls the tool wrongly', { proof: callTool('ready', {}) }, {}, /not the one that it was asked for/],
  ['thinks until it is cut off', { proof: { calls: undefined, stop: 'length' } }, {}, /cut off/],
  ['has no tools', refuses('big-5 does not support tools'), {}, /a model that can call tools/],
  ['has a small window', { pages: ollamaPages(4096) }, {}, /OLLAMA_CONTEXT_LENGTH/],
  ['takes no effort', refuses('"big-5" does not support thinking'), { effort: 'high' }, /Remove "effort: high"/],
  ['ignores effort', { pages: llamaCppPages(128_000) }, { effort: 'high' }, /llama.cpp ignores effort/],
  [
    'has a lower limit on output',
    refuses('max_tokens is too large'),
    { maxOutput: '60k' },
    /Lower the seat’s maxOutput/,
  ],
  ['needs Responses for tools', refuses('Use /v1/responses.'), {}, /`api: responses`/],
  ['refuses max_tokens', refuses("Use 'max_completion_tokens' instead."), {}, /`api: responses`/],
  ['has no Responses API', refuses('Not found', 404), { api: 'responses' }, /`api: chat`/],
  [
    'has another name and window',
    { usual: { model: 'big.gguf' }, pages: llamaCppPages(32_768) },
    { servedAs: 'old' },
    /`servedAs: \["old","big.gguf"\]`.*`contextWindow: 32768`/,
  ],
  [
    'has another name, and need not prove it',
    { usual: { model: 'small-1' } },
    { provenance: 'unproven-ok' },
    /servedAs/,
  ],
])('a seat fails, with what to do, if its model %s', async (_, options, keys, said) => {
  const { result, detail, fix } = await diagnose((await provider([], options)).seat({ api: 'chat', ...keys }));
  expect(result).toBe('fail');
  expect(`${detail} ${fix}`).toMatch(said);
});
