import Anthropic from '@anthropic-ai/sdk';
import { z } from 'zod';
import { CLIENT_OPTIONS, withoutVariable } from '../core/sdk.js';
import { Unfinished } from './faults.js';
import { type Api, inputOf, type ModelReply, modelName, type Part, type Turn } from './model.js';
import { MessagesCounts, messagesUsage } from './usage.js';

const piece = z.string().default('');
const Start = z.object({ message: z.object({ model: modelName, usage: MessagesCounts.nullish() }) });
const Block = z.object({
  index: z.int(),
  content_block: z.object({
    type: z.string(),
    text: piece,
    id: piece,
    name: piece,
    thinking: piece,
    signature: piece,
    data: piece,
    input: z.unknown().optional(),
    to: z.object({ model: modelName }).optional(),
  }),
});
const Delta = z.object({
  index: z.int(),
  delta: z.object({ text: piece, partial_json: piece, thinking: piece, signature: piece }),
});
const End = z.object({ delta: z.object({ stop_reason: z.string().nullish() }), usage: MessagesCounts.nullish() });

const STOPS = new Map<string, ModelReply['stop']>([
  ['max_tokens', 'length'],
  ['pause_turn', 'pause'],
  ['refusal', 'refusal'],
  ['model_context_window_exceeded', 'context'],
]);

/** Anthropic's Messages API. */
export const messages: Api = async ({ baseUrl, key }, { model, system, tools, turns, maxOutput }, signal) => {
  // The SDK adds /v1 itself, and people who know other APIs will have written it.
  const baseURL = baseUrl?.replace(/\/v1\/?$/, '') ?? 'https://api.anthropic.com';
  const client = withoutVariable(
    'ANTHROPIC_CUSTOM_HEADERS',
    () => new Anthropic({ ...CLIENT_OPTIONS, baseURL, apiKey: key, authToken: null, openTelemetry: false }),
  );
  const cache_control = { type: 'ephemeral' } as const;
  const stream = await client.messages.create(
    {
      model,
      stream: true,
      max_tokens: maxOutput,
      // One mark keeps the tools and the contract for every attempt. The other moves along with the conversation.
      system: [{ type: 'text', text: system, cache_control }],
      messages: turns.map(messageFor),
      ...(tools.length > 0 && {
        cache_control,
        tools: tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters })),
      }),
    },
    { signal },
  );
  return () => read(stream);
};

function messageFor(turn: Turn): Anthropic.MessageParam {
  if (turn.role === 'user') return { role: 'user', content: turn.text };
  if (turn.role === 'model') return { role: 'assistant', content: turn.parts.flatMap(blockFor) };
  return {
    role: 'user',
    content: turn.results.map(({ id, text, isError }) => ({
      type: 'tool_result',
      tool_use_id: id,
      content: text,
      is_error: isError,
    })),
  };
}

function blockFor(part: Part): Anthropic.ContentBlockParam[] {
  if (part.type === 'call') return [{ type: 'tool_use', id: part.id, name: part.name, input: inputOf(part) }];
  return part.type === 'reasoning' || (part.type === 'text' && part.text.trim() === '') ? [] : [part];
}

type Gathered = z.infer<typeof Block>['content_block'] & { json: string };

async function read(stream: AsyncIterable<Anthropic.RawMessageStreamEvent>): Promise<ModelReply> {
  const served: string[] = [];
  const blocks = new Map<number, Gathered>();
  let [events, opening] = [0, MessagesCounts.parse({})];
  let end: z.infer<typeof End> | null = null;
  for await (const event of stream) {
    events += 1;
    if (event.type === 'message_start') {
      const { message } = Start.parse(event);
      served.push(...message.model);
      opening = message.usage ?? opening;
    } else if (event.type === 'content_block_start') {
      const { index, content_block: block } = Block.parse(event);
      // After a fallback in mid-stream, the opening event still names the model that was asked for.
      served.push(...(block.to?.model ?? []));
      blocks.set(index, { ...block, json: '' });
    } else if (event.type === 'content_block_delta') {
      const { index, delta } = Delta.parse(event);
      const block = blocks.get(index);
      if (!block) throw new Unfinished(events);
      for (const key of ['text', 'thinking', 'signature'] as const) block[key] += delta[key];
      block.json += delta.partial_json;
    } else if (event.type === 'message_delta') end = End.parse(event);
  }
  if (!end?.delta.stop_reason) throw new Unfinished(events);
  const stop = STOPS.get(end.delta.stop_reason) ?? 'end';
  return {
    kind: 'reply',
    served,
    parts: [...blocks.values()].flatMap(partFrom),
    stop,
    usage: messagesUsage(opening, end.usage ?? {}),
  };
}

function partFrom({ type, text, id, name, json, input, thinking, signature, data }: Gathered): Part[] {
  if (type === 'text') return [{ type, text }];
  if (type === 'tool_use') return [{ type: 'call', id, name, input: json || JSON.stringify(input ?? {}) }];
  if (type === 'thinking') return [{ type, thinking, signature }];
  return type === 'redacted_thinking' ? [{ type, data }] : [];
}
