import { randomUUID } from 'node:crypto';

const halves = (text) => [text.slice(0, text.length / 2), text.slice(text.length / 2)];
const json = (input) => (typeof input === 'string' ? input : JSON.stringify(input));

/** The events that each API streams for one reply. Usage is counted the way that API counts it. */
export const STREAMS = {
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
      input_tokens: totalInput(usage),
      output_tokens: usage.output,
      total_tokens: totalInput(usage) + usage.output,
      input_tokens_details: cacheDetails(usage),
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
      prompt_tokens: totalInput(usage),
      completion_tokens: usage.output,
      prompt_tokens_details: cacheDetails(usage),
    };
    return [
      ...deltas.map((delta) => ({ model, choices: [{ delta }] })),
      { model, choices: [{ delta: {}, finish_reason: reason }] },
      { model, choices: [], usage: counts },
    ];
  },
};
const totalInput = ({ input, cacheRead, cacheWrite }) => input + cacheRead + cacheWrite;
const cacheDetails = ({ cacheRead, cacheWrite }) => ({ cached_tokens: cacheRead, cache_write_tokens: cacheWrite });
