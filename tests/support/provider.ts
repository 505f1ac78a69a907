import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as bodyOf } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const APIS = ['messages', 'responses', 'chat'];
export const KEY = 'dummy-key-0123456789';

/** A reply that uses one tool. */
export const using = (name, input = {}) => ({ calls: [[name, input]] });

const halves = (text) => [text.slice(0, text.length / 2), text.slice(text.length / 2)];
const json = (input) => (typeof input === 'string' ? input : JSON.stringify(input));

/** Each API's stream for one reply, with its usage counted as that API counts it. */
const STREAMS = {
  messages({ model, text, calls, stop, usage, thinking }) {
    const blocks = [
      ...(thinking ? [[{ type: 'thinking', thinking: '' }, [{ type: 'signature_delta', signature: thinking }]]] : []),
      ...(text
        ? [[{ type: 'text', text: '' }, halves(text).map((piece) => ({ type: 'text_delta', text: piece }))]]
        : []),
      ...calls.map(([name, input, id]) => [
        { type: 'tool_use', id, name, input: {} },
        halves(json(input)).map((piece) => ({ type: 'input_json_delta', partial_json: piece })),
      ]),
    ];
    const opening = usage && {
      input_tokens: usage.input,
      output_tokens: 1,
      cache_read_input_tokens: usage.cacheRead,
      cache_creation_input_tokens: usage.cacheWrite,
    };
    const reason = { length: 'max_tokens' }[stop] ?? stop ?? (calls.length > 0 ? 'tool_use' : 'end_turn');
    return [
      {
        type: 'message_start',
        message: { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', content: [], model, usage: opening },
      },
      ...blocks.flatMap(([block, deltas], index) => [
        { type: 'content_block_start', index, content_block: block },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: reason }, usage: usage && { output_tokens: usage.output } },
      { type: 'message_stop' },
    ];
  },
  responses({ model, text, calls, stop, usage, thinking }) {
    const output = [
      ...(thinking ? [{ type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: thinking }] : []),
      ...(text ? [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] }] : []),
      ...calls.map(([name, input, id]) => ({ type: 'function_call', call_id: id, name, arguments: json(input) })),
    ];
    const counts = usage && {
      input_tokens: inAll(usage),
      output_tokens: usage.output,
      total_tokens: inAll(usage) + usage.output,
      input_tokens_details: details(usage),
    };
    const incomplete = stop && { reason: { length: 'max_output_tokens', refusal: 'content_filter' }[stop] };
    return [
      { type: 'response.created', response: { model, output: [] } },
      ...output.map((item) => ({ type: 'response.output_item.done', item })),
      {
        type: `response.${stop ? 'incomplete' : 'completed'}`,
        response: { id: 'resp_1', model, output, usage: counts, incomplete_details: incomplete },
      },
    ];
  },
  chat({ model, text, calls, stop, usage }) {
    const deltas = [
      ...halves(text).map((content) => ({ content })),
      ...calls.flatMap(([name, input, id], index) => [
        { tool_calls: [{ index, id, function: { name, arguments: '' } }] },
        ...halves(json(input)).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
      ]),
    ];
    const reason = { refusal: 'content_filter' }[stop] ?? stop ?? (calls.length > 0 ? 'tool_calls' : 'stop');
    const counts = usage && {
      prompt_tokens: inAll(usage),
      completion_tokens: usage.output,
      prompt_tokens_details: details(usage),
    };
    return [
      ...deltas.map((delta) => ({ model, choices: [{ delta }] })),
      { model, choices: [{ delta: {}, finish_reason: reason }] },
      { model, choices: [], usage: counts },
    ];
  },
};
const inAll = ({ input, cacheRead, cacheWrite }) => input + cacheRead + cacheWrite;
const details = ({ cacheRead, cacheWrite }) => ({ cached_tokens: cacheRead, cache_write_tokens: cacheWrite });

/**
 * A scripted provider on loopback, which speaks all three APIs. Calls with tools use up `script` in turn, and then
 * finish; a proof gets `proof`. A reply is `{text, calls, model, usage, stop, thinking}`, whose text alone is handed in with
 * the finish tool unless it is `plain`; a function that gives one; or a failure:
 * `{status, error, headers}`, `{raw}`, `{cut: 'drop' | 'hang'}` or `{cut: an error event}`.
 */
export async function provider(script = [], { proof = {}, usual = {} } = {}) {
  const scripted = { script, proof, requests: [], proofs: [] };
  const server = createServer(async (request, response) => {
    const [text, api] = [await bodyOf(request), APIS.find((name) => request.url.includes(name))];
    if (!api || request.method !== 'POST') return response.writeHead(api ? 426 : 404).end();
    const asked = { url: request.url, headers: request.headers, text, body: JSON.parse(text) };
    const isProof = !asked.body.tools || text.includes('Reply with one word.');
    const n = (isProof ? scripted.proofs : scripted.requests).push(asked);
    const next = !isProof ? (scripted.script.shift() ?? {}) : scripted.proof;
    const given = { ...usual, ...(typeof next === 'function' ? await next(asked) : next) };
    if (given.status) {
      response.writeHead(given.status, { 'Content-Type': 'application/json', ...given.headers });
      return response.end(
        JSON.stringify({ type: 'error', error: { type: 'api_error', message: 'No', ...given.error } }),
      );
    }
    response.writeHead(200, { 'Content-Type': 'text/event-stream', ...given.headers });
    if (given.raw) return response.end(given.raw);
    const canFinish = asked.body.tools?.some((tool) => (tool.function ?? tool).name === 'finish');
    if (canFinish && !given.calls && !given.stop && !given.plain)
      Object.assign(given, { calls: [['finish', { report: given.text ?? 'Done.' }]], text: '' });
    const events = STREAMS[api]({
      ...{ model: asked.body.model, text: given.calls ? '' : 'Done.', ...given },
      calls: (given.calls ?? []).map((call, index) => [...call, `call_${n}_${index}`]),
      usage: given.usage === null ? undefined : { input: 100, output: 10, cacheRead: 0, cacheWrite: 0, ...given.usage },
    });
    const sent = given.cut ? [events[0], ...(typeof given.cut === 'object' ? [given.cut] : [])] : events;
    const stream = sent
      .map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
      .join('');
    return given.cut === 'hang' ? response.write(stream) : response.end(stream);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  process.env.TEST_KEY = KEY;
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;

  /** A seat on this provider, as steward.yaml has it. */
  const seat = ({ api = 'messages', tokens = 1_000_000, per = 'day', ...keys } = {}) => ({
    ...(api === 'messages' ? { provider: 'anthropic' } : { provider: 'openai', api }),
    ...{ baseUrl, model: 'big-5', keyEnv: 'TEST_KEY', budgets: [{ tokens, per }], ...keys },
  });
  return Object.assign(scripted, { baseUrl, seat, close });
}
