import { describe, expect, test } from 'vitest';
import { STARTER_SEATS } from '../../app/operations/starting-files.js';
import { endpointOf, Seats } from '../../core/config/seats.js';
import { NO_USAGE } from '../../core/records/spend.js';
import { Redactor } from '../../core/secrets/redactor.js';
import { Conversation } from '../../jobs/worker/loop/conversation.js';
import { Witness } from '../../models/agents/witness.js';
import { Allowance } from '../../models/allowance.js';
import { isBusy } from '../../models/faults.js';
import { Meter } from '../../models/meter.js';
import { modelAt } from '../../models/provider.js';
import { read } from '../support/files.js';
import { provider } from '../support/provider.js';
import { manualClock } from '../support/session.js';

const REQUEST = {
  model: 'big-5',
  system: 'The contract',
  tools: [{ name: 'read', description: 'Reads', parameters: { type: 'object' } }],
  turns: [{ role: 'user', text: 'The brief' }],
  maxOutput: 2000,
};
const { signal } = new AbortController();

const stream = (...events) => ({
  raw: events
    .map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
    .join(''),
});

async function scripted(api, ...script) {
  const server = await provider(script);
  return {
    server,
    model: modelAt({ api, baseUrl: server.baseUrl, keyEnv: 'TEST_KEY' }, new Redactor(), manualClock()),
  };
}

/** The request that follows this reply. */
async function requestAfter(api, reply) {
  const { server, model } = await scripted(api, reply);
  const { parts } = await model(REQUEST, signal);
  await model({ ...REQUEST, turns: [...REQUEST.turns, { role: 'model', parts }] }, signal);
  return server.requests[1].body;
}

describe('an overloaded error inside Anthropic’s stream', () => {
  const overloaded = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
  const start = { type: 'message_start', message: { model: 'big-5', usage: { input_tokens: 40, output_tokens: 1 } } };
  const output = { type: 'content_block_start', index: 0, content_block: { type: 'thinking' } };

  const CHARGES = [
    ['nothing before the message starts', [], { usage: NO_USAGE, basis: 'measured' }],
    ['its counts once the message has started', [start], { usage: { input: 40, output: 1 }, basis: 'measured' }],
    ['the most that it could be once output has begun', [start, output], { usage: { output: 2000 }, basis: 'cut-off' }],
  ];

  test.each(CHARGES)('is charged %s', async (_, before, charge) => {
    const { model } = await scripted('messages', stream(...before, overloaded));
    const receipts = [];
    const allowance = new Allowance({ tokens: 100_000, usd: null }, null, (receipt) => receipts.push(receipt));
    await new Meter(model, allowance).call(REQUEST, signal);
    expect(receipts[0]).toMatchObject(charge);
  });

  test.each(CHARGES)('is charged by an agent’s witness %s', async (_, before, charge) => {
    const { baseUrl } = await provider([stream(...before, overloaded)]);
    const receipts = [];
    const allowance = new Allowance({ tokens: 100_000, usd: null }, null, (receipt) => receipts.push(receipt));
    const options = { model: 'big-5', allowance, redactor: new Redactor(), endMarker: '', denseBytes: 0 };
    const witness = new Witness({ ...options, endpoint: { api: 'messages', baseUrl } }, manualClock());
    const reply = await fetch(`${await witness.open()}/v1/messages`, {
      method: 'POST',
      headers: { 'x-api-key': witness.token },
      body: JSON.stringify({ model: 'big-5', max_tokens: 2000, tools: [] }),
    });
    await reply.text();
    await witness.close();
    // A reply that names no model would leave the whole attempt unverified.
    expect(receipts).toMatchObject([{ ...charge, served: before.length > 0 ? ['big-5'] : null }]);
    expect(isBusy(witness.fault.message)).toBe(true);
  });

  test('counts as a busy provider', async () => {
    const { model } = await scripted('messages', stream(overloaded));
    expect(isBusy((await model(REQUEST, signal)).fault.message)).toBe(true);
  });
});

describe('reasoning goes back as it came', () => {
  const chat = (...deltas) =>
    stream(...deltas.map((delta) => ({ choices: [{ delta }] })), { choices: [{ delta: {}, finish_reason: 'stop' }] });
  const turnAfter = async (...deltas) => (await requestAfter('chat', chat(...deltas))).messages.at(-1);

  test('Gemini’s signature, on its call', async () => {
    const extra_content = { google: { thought_signature: 'opaque' } };
    const call = { index: 0, id: 'c1', function: { name: 'read', arguments: '{}' }, extra_content };
    expect((await turnAfter({ tool_calls: [call] })).tool_calls).toMatchObject([{ extra_content }]);
  });

  test('DeepSeek’s text, put together', async () => {
    const turn = await turnAfter({ reasoning_content: 'First ' }, { reasoning_content: 'read.' }, { content: 'Hi' });
    expect(turn).toEqual({ role: 'assistant', content: 'Hi', reasoning_content: 'First read.' });
  });

  test('OpenRouter’s details, put together', async () => {
    const piece = (more) => ({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...more }] });
    const encrypted = { type: 'reasoning.encrypted', index: 1, data: 'opaque' };
    const turn = await turnAfter(piece({ text: 'a' }), piece({ text: 'b', signature: 's' }), {
      reasoning_details: [encrypted],
    });
    expect(turn.reasoning_details).toEqual([
      { type: 'reasoning.text', index: 0, text: 'ab', signature: 's' },
      encrypted,
    ]);
  });

  test('after a chapter is cut too, less the thinking that Anthropic signed', () => {
    const gemini = { type: 'reasoning.encrypted', format: 'google-gemini-v1' };
    const fields = { reasoning_content: 'First read.', reasoning_details: [{ format: 'anthropic-claude-v1' }, gemini] };
    const conversation = new Conversation('The brief', 16_000, 0);
    conversation.add({
      parts: [
        { type: 'chat_reasoning', fields },
        { type: 'text', text: 'Hi' },
      ],
      results: [],
    });
    conversation.restart('The brief');
    expect(conversation.turns[1].parts[0].fields).toEqual({ ...fields, reasoning_details: [gemini] });
  });

  test('nothing, to a server that sent none', async () => {
    expect(await turnAfter({ content: 'Hi' })).toEqual({ role: 'assistant', content: 'Hi' });
  });

  test('the phase of a Responses message', async () => {
    const output = [{ type: 'message', phase: 'commentary', content: [{ type: 'output_text', text: 'Looking.' }] }];
    const { input } = await requestAfter('responses', stream({ type: 'response.completed', response: { output } }));
    expect(input.at(-1)).toEqual({ role: 'assistant', content: 'Looking.', phase: 'commentary' });
  });
});

test.each([
  [undefined, 'responses'],
  ['https://eu.api.openai.com/v1', 'responses'],
  ['https://shop.openai.azure.com/openai/v1', 'responses'],
  ['https://shop.openai.azure.com/openai/deployments/big', 'chat'],
  ['https://api.openai.com.example.org/v1', 'chat'],
  ['http://127.0.0.1:11434/v1', 'chat'],
])('the API of an openai seat at %s is %s', (baseUrl, api) => {
  expect(endpointOf({ provider: 'openai', baseUrl }).api).toBe(api);
});

test('Ollama’s empty reply through Responses is a reply', async () => {
  const { model } = await scripted('responses', stream({ type: 'response.completed', response: { output: null } }));
  expect(await model(REQUEST, signal)).toMatchObject({ kind: 'reply', parts: [] });
});

test.each(Object.keys(STARTER_SEATS))(
  'the seat that init offers for %s has room for five reviewed attempts',
  (name) => {
    const { cap, budgets } = Seats.parse(STARTER_SEATS)[name];
    expect(budgets[0].tokens).toBeGreaterThanOrEqual(5 * (cap + cap / 3));
  },
);

test('a model that refuses tools on Chat Completions has the setting named', async () => {
  const error = { type: 'invalid_request_error', message: 'Function tools are not supported here. Use /v1/responses.' };
  const { model } = await scripted('chat', { status: 400, error });
  expect((await model(REQUEST, signal)).fault.message).toContain('"api: responses"');
});

test.each([
  ['openai', 'openai/resources/shared.d.ts'],
  ['anthropic', '@anthropic-ai/sdk/resources/messages/messages.d.ts'],
])('the model that init offers for %s is one that its SDK lists', (seat, types) => {
  expect(read(import.meta.dirname, '../../node_modules', types)).toContain(`'${STARTER_SEATS[seat].model}'`);
});
