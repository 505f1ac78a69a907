import { describe, expect, onTestFinished, test } from 'vitest';
import { Redactor } from '../../core/secrets/redactor.js';
import { modelAt } from '../../models/provider.js';
import { APIS, callTool, KEY, loopbackProvider, provider } from '../support/provider.js';
import { manualClock } from '../support/session.js';

const TOOLS = [{ name: 'read', description: 'Reads', parameters: { type: 'object', properties: {} } }];
const REQUEST = {
  model: 'big-5',
  system: 'The contract',
  tools: TOOLS,
  turns: [{ role: 'user', text: 'The brief' }],
  maxOutput: 777,
};

const scriptedModel = async (api, ...script) => withClient(api, await provider(script));

function withClient(api, server) {
  const call = (request = {}, { signal = new AbortController().signal, keyEnv = 'TEST_KEY' } = {}) =>
    modelAt(
      { api, baseUrl: server.baseUrl, keyEnv },
      new Redactor(),
      manualClock(),
    )({ ...REQUEST, ...request }, signal);
  return { ...server, call };
}
const replyTo = async (api, reply) => (await scriptedModel(api, reply)).call();

describe.each(APIS)('the %s API', (api) => {
  test('streams text and tool calls, and counts each token once', async () => {
    const usage = { input: 11, output: 22, cacheRead: 330, cacheWrite: 44 };
    const { call, requests } = await scriptedModel(api, {
      text: 'Let me look, Zoë.',
      calls: [
        ['read', { path: 'a' }],
        ['read', { path: 'b' }],
      ],
      usage,
    });
    expect(await call()).toEqual({
      kind: 'reply',
      stop: 'end',
      usage,
      served: expect.arrayContaining(['big-5']),
      parts: [
        { type: 'text', text: 'Let me look, Zoë.' },
        { type: 'call', id: 'call_1_0', name: 'read', input: '{"path":"a"}' },
        { type: 'call', id: 'call_1_1', name: 'read', input: '{"path":"b"}' },
      ],
    });
    const [{ url, body, headers }] = requests;
    expect(url).toMatch(/^\/v1\/[a-z]{4}/);
    expect(body.stream).toBe(true);
    expect(body.max_tokens ?? body.max_output_tokens).toBe(777);
    expect(JSON.stringify(body.system ?? body.instructions ?? body.messages[0])).toContain('The contract');
    expect(headers['x-api-key'] ?? headers.authorization).toContain(KEY);
  });

  test('resends the whole conversation with its beginning unchanged, so that the prompt cache works', async () => {
    const { call, requests } = await scriptedModel(api, { ...callTool('read', { path: 'a' }), thinking: 'opaque' });
    const { parts } = await call();
    await call({
      turns: [
        ...REQUEST.turns,
        { role: 'model', parts },
        { role: 'tools', results: [{ id: 'call_1_0', text: 'The file', failed: false }] },
      ],
    });
    const [first, second] = requests.map(({ body: { messages, input, ...rest } }) => ({
      rest,
      turns: messages ?? input,
    }));
    expect(second.rest).toEqual(first.rest);
    expect(second.turns.slice(0, first.turns.length)).toEqual(first.turns);
    expect(JSON.stringify(second.turns)).toMatch(
      api === 'chat' ? /call_1_0.*call_1_0.*The file/ : /opaque.*call_1_0.*call_1_0.*The file/,
    );
    if (api !== 'chat') expect(first.rest.cache_control ?? first.rest.prompt_cache_key).toBeTruthy();
  });

  test.each(['length', 'refusal'])('reports the stop reason %s', async (stop) => {
    expect(await replyTo(api, { stop })).toMatchObject({ stop });
  });

  test('reports the model that the reply names, and never invents a missing model or usage', async () => {
    expect(new Set((await replyTo(api, { model: 'small-4' })).served)).toEqual(new Set(['small-4']));
    expect(await replyTo(api, { model: undefined, usage: null })).toMatchObject({
      kind: 'reply',
      served: [],
      usage: null,
    });
  });

  test.each([
    [400, { type: 'invalid_request_error', message: 'You have reached your specified API usage limits.' }, 'exhausted'],
    [402, { type: 'billing_error' }, 'exhausted'],
    [429, { type: 'insufficient_quota', code: 'credit_balance_exhausted' }, 'exhausted'],
    [
      429,
      {
        type: 'rate_limit_error',
        code: 'enforced_spend_limit_reached',
        details: { error_code: 'enforced_spend_limit_reached' },
      },
      'exhausted',
    ],
    [429, { type: 'rate_limit_error' }, 'passing'],
    [529, { type: 'overloaded_error' }, 'passing'],
    [500, {}, 'passing'],
    [401, { type: 'authentication_error' }, 'unusable'],
    [403, { type: 'permission_error' }, 'unusable'],
    [404, { type: 'not_found_error' }, 'rejected'],
    [400, { type: 'invalid_request_error' }, 'rejected'],
    [400, { type: 'invalid_request_error', message: 'prompt is too long: 250000 tokens' }, 'too-long'],
    [413, { type: 'request_too_large' }, 'too-long'],
  ])('classifies %i %j as %s, after one request that costs nothing', async (status, error, kind) => {
    const { call, requests } = await scriptedModel(api, { status, error });
    expect(await call()).toMatchObject({ kind: 'fault', fault: { class: kind }, begun: false });
    expect(requests).toHaveLength(1);
  });

  test('treats a Retry-After of a day as an exhausted account, and does not wait', async () => {
    expect((await replyTo(api, { status: 429, headers: { 'Retry-After': '86400' } })).fault).toMatchObject({
      class: 'exhausted',
      retryAfterMs: 86_400_000,
    });
  });

  test.each([
    [{ cut: 'drop' }, 'passing'],
    [{ cut: { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } } }, 'passing'],
    [{ raw: '<html>Welcome</html>' }, 'unusable'],
    [{ raw: 'event: message_start\ndata: {oops\n\n' }, 'unusable'],
    [{ usage: { input: -1 } }, 'unusable'],
  ])('classifies the broken reply %j as %s, and notes that it may have been charged', async (reply, kind) => {
    expect(await replyTo(api, reply)).toMatchObject({ kind: 'fault', fault: { class: kind }, begun: true });
  });

  test('says that a server cannot be reached, at no cost', async () => {
    const { call, close } = withClient(api, await loopbackProvider());
    close();
    expect(await call()).toMatchObject({ fault: { message: 'it could not be reached (ECONNREFUSED)' }, begun: false });
  });

  test('stops when it is aborted in the middle of a stream', async () => {
    const { call, requests } = withClient(api, await loopbackProvider([{ cut: 'hang' }]));
    const aborter = new AbortController();
    const result = call({}, aborter);
    await expect.poll(() => requests).toHaveLength(1);
    aborter.abort();
    expect(await result).toMatchObject({ kind: 'fault', begun: true });
  });

  test('reads only the configured key from the environment, and never quotes that key', async () => {
    for (const vendor of ['ANTHROPIC', 'OPENAI']) {
      const sdkVariables = {
        API_KEY: 'not-for-you',
        AUTH_TOKEN: 'not-for-you',
        ORG_ID: 'not-for-you',
        CUSTOM_HEADERS: 'X-Secret: not-for-you',
      };
      for (const [name, value] of Object.entries(sdkVariables)) {
        process.env[`${vendor}_${name}`] = value;
        onTestFinished(() => void delete process.env[`${vendor}_${name}`]);
      }
    }
    const { call, requests } = await scriptedModel(api, {}, { status: 401, error: { message: `Bad key ${KEY}` } });
    await call({}, { keyEnv: null });
    expect(JSON.stringify(requests[0].headers)).not.toContain('not-for-you');
    expect((await call()).fault.message).toBe('it answered 401 (Bad key [the key])');
    expect((await call({}, { keyEnv: 'UNSET' })).fault.message).toBe('the variable UNSET is not set');
    expect(requests).toHaveLength(2);
  });
});

test.each([
  ['pause_turn', 'pause'],
  ['model_context_window_exceeded', 'context'],
  ['stop_sequence', 'end'],
])('the Messages API’s stop reason %s maps to %s', async (stop, meaning) => {
  expect((await replyTo('messages', { stop })).stop).toBe(meaning);
});

test('a fallback in the middle of a Messages stream counts as served by both models', async () => {
  const events = [
    { type: 'message_start', message: { model: 'big-5' } },
    {
      type: 'content_block_start',
      index: 0,
      content_block: { type: 'fallback', from: { model: 'big-5' }, to: { model: 'small-4' } },
    },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' } },
  ];
  const raw = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
  expect((await replyTo('messages', { raw })).served).toEqual(['big-5', 'small-4']);
});

test('Chat tool calls with the same index, which Ollama may send, are kept separate', async () => {
  const completeCall = (id) => ({
    choices: [{ delta: { tool_calls: [{ index: 0, id, function: { name: 'read', arguments: '{}' } }] } }],
  });
  const raw = [completeCall('a'), completeCall('b'), { choices: [{ finish_reason: 'stop' }] }]
    .map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`)
    .join('');
  expect((await replyTo('chat', { raw })).parts).toMatchObject([
    { id: 'a', input: '{}' },
    { id: 'b', input: '{}' },
  ]);
});
