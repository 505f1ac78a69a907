import OpenAI from 'openai';
import { z } from 'zod';
import { sha256 } from '../core/text/text.js';
import { IncompleteStreamError } from './faults.js';
import { type Api, inputOf, type ModelReply, modelName, type Part, type Turn, tokenCount } from './model.js';
import { clientFor } from './openai.js';
import { InputDetails, openaiUsage } from './usage.js';

const textOrEmpty = z.string().default('');
const Item = z.object({
  type: z.string(),
  id: textOrEmpty,
  call_id: textOrEmpty,
  name: textOrEmpty,
  arguments: textOrEmpty,
  encrypted_content: z.string().nullish(),
  phase: z.enum(['commentary', 'final_answer']).nullish().catch(null),
  content: z.array(z.object({ type: z.string(), text: textOrEmpty })).nullish(),
});
const Response = z.object({
  model: modelName,
  // Ollama sends null for a reply with no output.
  output: z.array(Item).nullish(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  usage: z
    .object({ input_tokens: tokenCount, output_tokens: tokenCount, input_tokens_details: InputDetails })
    .nullish(),
});

/** OpenAI's Responses API. Nothing is stored at the provider, so each call carries the whole conversation. */
export const responses: Api = async (connection, { model, system, tools, turns, maxOutput }, signal) => {
  const stream = await clientFor(connection).responses.create(
    {
      model,
      stream: true,
      store: false,
      max_output_tokens: maxOutput,
      reasoning: connection.effort && { effort: connection.effort },
      instructions: system,
      input: turns.flatMap(itemsFor),
      ...(tools.length > 0 && {
        tools: tools.map((tool) => ({ type: 'function', ...tool, strict: false })),
        prompt_cache_key: sha256(JSON.stringify([system, turns[0]])).slice(0, 32),
      }),
    },
    { signal },
  );
  return () => readReply(stream);
};

function itemsFor(turn: Turn): OpenAI.Responses.ResponseInputItem[] {
  if (turn.role === 'user') return [{ role: 'user', content: turn.text }];
  if (turn.role === 'tools')
    return turn.results.map(({ id, text }) => ({ type: 'function_call_output', call_id: id, output: text }));
  return turn.parts.flatMap((part): OpenAI.Responses.ResponseInputItem[] => {
    if (part.type === 'text') return [{ role: 'assistant', content: part.text, phase: part.phase }];
    if (part.type === 'reasoning') return [{ ...part, summary: [] }];
    if (part.type !== 'call') return [];
    return [{ type: 'function_call', call_id: part.id, name: part.name, arguments: JSON.stringify(inputOf(part)) }];
  });
}

async function readReply(stream: AsyncIterable<OpenAI.Responses.ResponseStreamEvent>): Promise<ModelReply> {
  const streamed: z.infer<typeof Item>[] = [];
  const served: string[] = [];
  let events = 0;
  for await (const event of stream) {
    events += 1;
    if (event.type === 'error' || event.type === 'response.failed') {
      const error = event.type === 'error' ? event : (event.response.error ?? { message: 'the response failed' });
      throw new OpenAI.APIError(undefined, error, undefined, new Headers());
    }
    if (event.type === 'response.created') served.push(...Response.parse(event.response).model);
    if (event.type === 'response.output_item.done') streamed.push(Item.parse(event.item));
    if (event.type !== 'response.completed' && event.type !== 'response.incomplete') continue;

    const { model, output, usage, incomplete_details: incomplete } = Response.parse(event.response);
    const items = output?.length ? output : streamed;
    const refused =
      incomplete?.reason === 'content_filter' ||
      items.some(({ content }) => content?.some(({ type }) => type === 'refusal'));
    const stop = event.type === 'response.incomplete' ? 'length' : 'end';
    return {
      kind: 'reply',
      served: [...served, ...model],
      parts: items.flatMap(partsFrom),
      stop: refused ? 'refusal' : stop,
      usage: openaiUsage(usage?.input_tokens, usage?.output_tokens, usage?.input_tokens_details),
    };
  }
  throw new IncompleteStreamError(events);
}

function partsFrom({
  type,
  id,
  call_id,
  name,
  arguments: input,
  encrypted_content,
  phase,
  content,
}: z.infer<typeof Item>): Part[] {
  if (type === 'function_call') return [{ type: 'call', id: call_id, name, input }];
  if (type === 'reasoning') return encrypted_content ? [{ type, id, encrypted_content }] : [];
  return type === 'message' ? (content ?? []).map(({ text }) => ({ type: 'text', text, ...(phase && { phase }) })) : [];
}
