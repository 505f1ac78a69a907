import { describe, expect, onTestFinished, test } from 'vitest';
import { modelAt } from '../../models/provider.js';
import { APIS, KEY, loopbackProvider, provider, using } from '../support/provider.js';
import { manualClock } from '../support/session.js';

const TOOLS = [{ name: 'read', description: 'Reads', parameters: { type: 'object', properties: {} } }];
const REQUEST = {
  model: 'big-5',
  system: 'The contract',
  tools: TOOLS,
  turns: [{ role: 'user', text: 'The brief' }],
  maxOutput: 777,
};

const calling = async (api, ...script) => withClient(api, await provider(script));

function withClient(api, server) {
  const call = (request = {}, { signal = new AbortController().signal, keyEnv = 'TEST_KEY' } = {}) =>
    modelAt({ api, baseUrl: server.baseUrl, keyEnv }, manualClock())({ ...REQUEST, ...request }, signal);
  return { ...server, call };
}
const replyTo = async (api, reply) => (await calling(api, reply)).call();

describe.each(APIS)('the %s API', (api) => {
  test('streams text and tool calls, and counts each token once', async () => {
    const usage = { input: 11, output: 22, cacheRead: 330, cacheWrite: 44 };
    const { call, requests } = await calling(api, {
      text: 'Let me look, Zoë.',
      calls: [
        ['read', { path: 'a' }],
        ['read', { path: 'b' }],
      ],
      usage,
    });
    expect(await call()).toEqual({
      ...{ kind: 'reply', stop: 'end', usage, served: expect.arrayContaining(['big-5']) },
      parts: [
        { type: 'text', text: 'Let me look, Zoë.' },
        { type: 'call', id: 'call_1_0', name: 'read', input: '{"path":"a"}' },
        { type: 'call', id: 'call_1_1', name: 'read', input: '{"path":"b"}' },
      ],
    });
    const [{ url, body, headers }] = requests;
    expect([url, body.stream, body.max_tokens ?? body.max_output_tokens]).toEqual([
      expect.stringMatching(/^\/v1\/[a-z]{4}/),
      true,
      777,
    ]);
    expect(JSON.stringify(body.system ?? body.instructions ?? body.messages[0])).toContain('The contract');
    expect(headers['x-api-key'] ?? headers.authorization).toContain(KEY);
  });

  test('sends a conversation back whole, with its beginning unchanged, so that the cache holds', async () => {
    const { call, requests } = await calling(api, { ...using('read', { path: 'a' }), thinking: 'opaque' });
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
    expect([second.rest, second.turns.slice(0, first.turns.length)]).toEqual([first.rest, first.turns]);
    expect(JSON.stringify(second.turns)).toMatch(
      api === 'chat' ? /call_1_0.*call_1_0.*The file/ : /opaque.*call_1_0.*call_1_0.*The file/,
    );
    if (api !== 'chat') expect(first.rest.cache_control ?? first.rest.prompt_cache_key).toBeTruthy();
  });

  test.each(['length', 'refusal'])('reports a stop for %s', async (stop) => {
    expect(await replyTo(api, { stop })).toMatchObject({ stop });
  });

  test('names the model that the reply names, and fills in neither a model nor a usage', async () => {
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
  ])('sorts %i %j as %s, after one request that costs nothing', async (status, error, kind) => {
    const { call, requests } = await calling(api, { status, error });
    expect([await call(), requests.length]).toMatchObject([{ kind: 'fault', fault: { class: kind }, begun: false }, 1]);
  });

  test('takes a Retry-After of a day for exhaustion, and does not wait it out', async () => {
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
  ])('takes the broken reply %j for a fault that is %s, and that may have cost', async (reply, kind) => {
    expect(await replyTo(api, reply)).toMatchObject({ kind: 'fault', fault: { class: kind }, begun: true });
  });

  test('says that a server cannot be reached, at no cost', async () => {
    const { call, close } = withClient(api, await loopbackProvider());
    close();
    expect(await call()).toMatchObject({ fault: { message: 'it could not be reached (ECONNREFUSED)' }, begun: false });
  });

  test('ends at an abort in mid-stream', async () => {
    const [{ call, requests }, aborter] = [
      withClient(api, await loopbackProvider([{ cut: 'hang' }])),
      new AbortController(),
    ];
    const result = call({}, aborter);
    await expect.poll(() => requests).toHaveLength(1);
    aborter.abort();
    expect(await result).toMatchObject({ kind: 'fault', begun: true });
  });

  test('takes nothing from the environment but the key that it is told of, and never repeats that', async () => {
    for (const maker of ['ANTHROPIC', 'OPENAI']) {
      const theirs = {
        API_KEY: 'not-for-you',
        AUTH_TOKEN: 'not-for-you',
        ORG_ID: 'not-for-you',
        CUSTOM_HEADERS: 'X-Secret: not-for-you',
      };
      for (const [name, value] of Object.entries(theirs)) {
        process.env[`${maker}_${name}`] = value;
        onTestFinished(() => void delete process.env[`${maker}_${name}`]);
      }
    }
    const { call, requests } = await calling(api, {}, { status: 401, error: { message: `Bad key ${KEY}` } });
    await call({}, { keyEnv: null });
    expect(JSON.stringify(requests[0].headers)).not.toContain('not-for-you');
    expect((await call()).fault.message).toBe('it answered 401 (Bad key [the key])');
    expect([(await call({}, { keyEnv: 'UNSET' })).fault.message, requests.length]).toEqual([
      'the variable UNSET is not set',
      2,
    ]);
  });
});

test.each([
  ['pause_turn', 'pause'],
  ['model_context_window_exceeded', 'context'],
  ['stop_sequence', 'end'],
])('the Messages API’s stop %s is %s', async (stop, meaning) => {
  expect((await replyTo('messages', { stop })).stop).toBe(meaning);
});

test('a fallback in the middle of a Messages stream counts as served by both', async () => {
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

test('Chat calls that all have the same index, as Ollama’s may, stay apart', async () => {
  const whole = (id) => ({
    choices: [{ delta: { tool_calls: [{ index: 0, id, function: { name: 'read', arguments: '{}' } }] } }],
  });
  const raw = [whole('a'), whole('b'), { choices: [{ finish_reason: 'stop' }] }]
    .map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`)
    .join('');
  expect((await replyTo('chat', { raw })).parts).toMatchObject([
    { id: 'a', input: '{}' },
    { id: 'b', input: '{}' },
  ]);
});
