import Anthropic from '@anthropic-ai/sdk';
import { z } from 'zod';
import type { Usage } from '../core/records/spend.js';
import { NO_USAGE } from '../core/records/spend.js';
import { CLIENT_OPTIONS, withoutEnvVariable } from '../core/sdk.js';
import { EndedStreamError, IncompleteStreamError } from './faults.js';
import { type Api, inputOf, type ModelReply, modelName, type Part, type Turn } from './model.js';
import { MessagesCounts, messagesUsage } from './usage.js';

const textOrEmpty = z.string().default('');
const Start = z.object({ message: z.object({ model: modelName, usage: MessagesCounts.nullish() }) });
const Block = z.object({
  index: z.int(),
  content_block: z.object({
    type: z.string(),
    text: textOrEmpty,
    id: textOrEmpty,
    name: textOrEmpty,
    thinking: textOrEmpty,
    signature: textOrEmpty,
    data: textOrEmpty,
    input: z.unknown().optional(),
    to: z.object({ model: modelName }).optional(),
  }),
});
const Delta = z.object({
  index: z.int(),
  delta: z.object({ text: textOrEmpty, partial_json: textOrEmpty, thinking: textOrEmpty, signature: textOrEmpty }),
});
const End = z.object({ delta: z.object({ stop_reason: z.string().nullish() }), usage: MessagesCounts.nullish() });

const STOP_REASONS = new Map<string, ModelReply['stop']>([
  ['max_tokens', 'length'],
  ['pause_turn', 'pause'],
  ['refusal', 'refusal'],
  ['model_context_window_exceeded', 'context'],
]);

/** Anthropic's Messages API. */
export const messages: Api = async ({ baseUrl, key, effort }, { model, system, tools, turns, maxOutput }, signal) => {
  // The SDK adds /v1 itself, but people who are used to other APIs often include it.
  const baseURL = baseUrl?.replace(/\/v1\/?$/, '') ?? 'https://api.anthropic.com';
  const client = withoutEnvVariable(
    'ANTHROPIC_CUSTOM_HEADERS',
    () => new Anthropic({ ...CLIENT_OPTIONS, baseURL, apiKey: key, authToken: null, openTelemetry: false }),
  );
  const cache_control = { type: 'ephemeral' } as const;
  const stream = await client.messages.create(
    {
      model,
      stream: true,
      max_tokens: maxOutput,
      ...(effort && effort !== 'none' && effort !== 'minimal' && { output_config: { effort } }),
      // This cache marker keeps the tools and the contract cached across attempts. The marker below follows the end of
      // the conversation.
      system: [{ type: 'text', text: system, cache_control }],
      messages: turns.map(messageFor),
      ...(tools.length > 0 && {
        cache_control,
        tools: tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters })),
      }),
    },
    { signal },
  );
  return () => readReply(withUsageOnError(stream));
};

type Events = AsyncIterable<Anthropic.RawMessageStreamEvent>;

/** An error can arrive inside a stream. Then only what came before it is charged: nothing, before `message_start`. */
async function* withUsageOnError(stream: Events): Events {
  let usage: Usage | null = NO_USAGE;
  try {
    for await (const event of stream) {
      if (event.type === 'message_start') {
        const counts = Start.parse(event).message.usage;
        usage = counts ? messagesUsage(counts, counts) : null;
      }
      // Output is counted only at the end, and thinking is not all sent. So once output has begun, the cost is unknown.
      if (event.type === 'content_block_start') usage = null;
      yield event;
    }
  } catch (error) {
    throw error instanceof Anthropic.APIError && error.type && usage ? new EndedStreamError(error, usage) : error;
  }
}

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
  if (part.type === 'text') return part.text.trim() === '' ? [] : [{ type: 'text', text: part.text }];
  return part.type === 'thinking' || part.type === 'redacted_thinking' ? [part] : [];
}

type CollectedBlock = z.infer<typeof Block>['content_block'] & { json: string };

async function readReply(stream: Events): Promise<ModelReply> {
  const served: string[] = [];
  const blocks = new Map<number, CollectedBlock>();
  let events = 0;
  let initialCounts = MessagesCounts.parse({});
  let end: z.infer<typeof End> | null = null;
  for await (const event of stream) {
    events += 1;
    if (event.type === 'message_start') {
      const { message } = Start.parse(event);
      served.push(...message.model);
      initialCounts = message.usage ?? initialCounts;
    } else if (event.type === 'content_block_start') {
      const { index, content_block: block } = Block.parse(event);
      // After a fallback in mid-stream, the first event still names the requested model.
      served.push(...(block.to?.model ?? []));
      blocks.set(index, { ...block, json: '' });
    } else if (event.type === 'content_block_delta') {
      const { index, delta } = Delta.parse(event);
      const block = blocks.get(index);
      if (!block) throw new IncompleteStreamError(events);
      for (const key of ['text', 'thinking', 'signature'] as const) block[key] += delta[key];
      block.json += delta.partial_json;
    } else if (event.type === 'message_delta') end = End.parse(event);
  }
  if (!end?.delta.stop_reason) throw new IncompleteStreamError(events);
  const stop = STOP_REASONS.get(end.delta.stop_reason) ?? 'end';
  return {
    kind: 'reply',
    served,
    parts: [...blocks.values()].flatMap(partFrom),
    stop,
    usage: messagesUsage(initialCounts, end.usage ?? {}),
  };
}

function partFrom({ type, text, id, name, json, input, thinking, signature, data }: CollectedBlock): Part[] {
  if (type === 'text') return [{ type, text }];
  if (type === 'tool_use') return [{ type: 'call', id, name, input: json || JSON.stringify(input ?? {}) }];
  if (type === 'thinking') return [{ type, thinking, signature }];
  return type === 'redacted_thinking' ? [{ type, data }] : [];
}
