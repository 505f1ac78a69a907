import { randomUUID } from 'node:crypto';
import type OpenAI from 'openai';
import { z } from 'zod';
import { isOpenAiHost } from '../core/records/seat.js';
import { REASONING_FIELDS, ReasoningCollector } from './chat-reasoning.js';
import { IncompleteStreamError } from './faults.js';
import {
  type Api,
  callsOf,
  inputOf,
  type ModelReply,
  modelName,
  type ToolCall,
  type Turn,
  textOf,
  tokenCount,
} from './model.js';
import { clientFor } from './openai.js';
import { InputDetails, openaiUsage } from './usage.js';

const optionalText = z.string().nullish();
const CallPiece = z.object({
  index: z.int().nullish(),
  id: optionalText,
  function: z.object({ name: optionalText, arguments: optionalText }).nullish(),
  extra_content: z.unknown().optional(),
});
const Chunk = z.object({
  model: modelName,
  choices: z
    .array(
      z.object({
        delta: z
          .object({
            content: optionalText,
            refusal: optionalText,
            tool_calls: z.array(CallPiece).nullish(),
            ...REASONING_FIELDS,
          })
          .nullish(),
        finish_reason: optionalText,
      }),
    )
    .nullish(),
  usage: z
    .object({ prompt_tokens: tokenCount, completion_tokens: tokenCount, prompt_tokens_details: InputDetails })
    .nullish(),
});

/** The Chat Completions API, which Ollama, llama.cpp, vLLM and OpenRouter support. */
export const chat: Api = async (connection, { model, system, tools, turns, maxOutput }, signal) => {
  // OpenAI refuses `max_tokens` for its newer models, and other servers ignore `max_completion_tokens`.
  const isOpenAi = isOpenAiHost(connection.baseUrl);
  const stream = await clientFor(connection).chat.completions.create(
    {
      model,
      stream: true,
      stream_options: { include_usage: true },
      ...(isOpenAi ? { max_completion_tokens: maxOutput } : { max_tokens: maxOutput }),
      reasoning_effort: connection.effort,
      messages: [{ role: 'system', content: system }, ...turns.flatMap(messagesFor)],
      ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
    },
    { signal },
  );
  return () => readReply(stream);
};

function messagesFor(turn: Turn): OpenAI.ChatCompletionMessageParam[] {
  if (turn.role === 'user') return [{ role: 'user', content: turn.text }];
  if (turn.role === 'tools')
    return turn.results.map(({ id, text }) => ({ role: 'tool', tool_call_id: id, content: text }));
  const calls = callsOf(turn.parts).map(
    (call) =>
      ({
        type: 'function',
        id: call.id,
        function: { name: call.name, arguments: JSON.stringify(inputOf(call)) },
        ...(call.extraContent !== undefined && { extra_content: call.extraContent }),
      }) as const,
  );
  const reasoning = turn.parts.find((part) => part.type === 'chat_reasoning')?.fields;
  return [
    { role: 'assistant', content: textOf(turn.parts), ...reasoning, ...(calls.length > 0 && { tool_calls: calls }) },
  ];
}

async function readReply(stream: AsyncIterable<unknown>): Promise<ModelReply> {
  const served = new Set<string>();
  const calls = new ToolCallCollector();
  const reasoning = new ReasoningCollector();
  let events = 0;
  let text = '';
  let refused = false;
  let finishReason: string | null = null;
  let counts: z.infer<typeof Chunk>['usage'];
  for await (const event of stream) {
    events += 1;
    const { model, choices, usage } = Chunk.parse(event);
    const { delta, finish_reason: reason } = choices?.[0] ?? {};
    for (const name of model) served.add(name);
    for (const call of delta?.tool_calls ?? []) calls.add(call);
    reasoning.add(delta ?? {});
    text += delta?.content ?? '';
    refused ||= Boolean(delta?.refusal) || reason === 'content_filter';
    finishReason = reason || finishReason;
    counts = usage ?? counts;
  }
  if (finishReason === null || finishReason === 'error') throw new IncompleteStreamError(events);
  const stop = finishReason === 'length' ? 'length' : 'end';
  return {
    kind: 'reply',
    served: [...served],
    parts: [...reasoning.parts, ...(text ? [{ type: 'text', text } as const] : []), ...calls.all],
    stop: refused ? 'refusal' : stop,
    usage: openaiUsage(counts?.prompt_tokens, counts?.completion_tokens, counts?.prompt_tokens_details),
  };
}

/** Assembles tool calls from streamed pieces. Some servers give every call the same index, or no id. */
class ToolCallCollector {
  readonly all: ToolCall[] = [];
  private readonly latestByIndex = new Map<number, ToolCall>();

  add({ index, id, function: fragment, extra_content: extra }: z.infer<typeof CallPiece>): void {
    let call = this.latestByIndex.get(index ?? 0);
    const startsNewCall = id ? id !== call?.id : Boolean(fragment?.name && call?.name);
    if (!call || startsNewCall) {
      call = { type: 'call', id: id || randomUUID(), name: '', input: '' };
      this.all.push(call);
      this.latestByIndex.set(index ?? 0, call);
    }
    call.name ||= fragment?.name ?? '';
    call.input += fragment?.arguments ?? '';
    if (extra != null) call.extraContent = extra;
  }
}
