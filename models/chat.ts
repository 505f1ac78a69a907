import { randomUUID } from 'node:crypto';
import type OpenAI from 'openai';
import { z } from 'zod';
import { Unfinished } from './faults.js';
import {
  type Api,
  callsOf,
  inputOf,
  type ModelReply,
  modelName,
  type ToolCall,
  type Turn,
  textOf,
  tokens,
} from './model.js';
import { clientFor } from './openai.js';
import { InputDetails, openaiUsage } from './usage.js';

const piece = z.string().nullish();
const CallPiece = z.object({
  index: z.int().nullish(),
  id: piece,
  function: z.object({ name: piece, arguments: piece }).nullish(),
});
const Chunk = z.object({
  model: modelName,
  choices: z
    .array(
      z.object({
        delta: z.object({ content: piece, refusal: piece, tool_calls: z.array(CallPiece).nullish() }).nullish(),
        finish_reason: piece,
      }),
    )
    .nullish(),
  usage: z.object({ prompt_tokens: tokens, completion_tokens: tokens, prompt_tokens_details: InputDetails }).nullish(),
});

/** Chat Completions, which Ollama, llama.cpp, vLLM and OpenRouter speak. */
export const chat: Api = async (connection, { model, system, tools, turns, maxOutput }, signal) => {
  // OpenAI refuses the old name for its newer models, and other servers ignore the new one.
  const isOpenAi = connection.baseUrl === null || new URL(connection.baseUrl).hostname === 'api.openai.com';
  const stream = await clientFor(connection).chat.completions.create(
    {
      model,
      stream: true,
      stream_options: { include_usage: true },
      ...(isOpenAi ? { max_completion_tokens: maxOutput } : { max_tokens: maxOutput }),
      messages: [{ role: 'system', content: system }, ...turns.flatMap(messagesFor)],
      ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
    },
    { signal },
  );
  return () => read(stream);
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
      }) as const,
  );
  return [{ role: 'assistant', content: textOf(turn.parts), ...(calls.length > 0 && { tool_calls: calls }) }];
}

async function read(stream: AsyncIterable<unknown>): Promise<ModelReply> {
  const served = new Set<string>();
  const calls = new Calls();
  let [events, text, refused] = [0, '', false];
  let finish: string | null = null;
  let counts: z.infer<typeof Chunk>['usage'];
  for await (const event of stream) {
    events += 1;
    const { model, choices, usage } = Chunk.parse(event);
    const { delta, finish_reason: reason } = choices?.[0] ?? {};
    for (const name of model) served.add(name);
    for (const call of delta?.tool_calls ?? []) calls.add(call);
    text += delta?.content ?? '';
    refused ||= Boolean(delta?.refusal) || reason === 'content_filter';
    finish = reason || finish;
    counts = usage ?? counts;
  }
  if (finish === null || finish === 'error') throw new Unfinished(events);
  return {
    kind: 'reply',
    served: [...served],
    parts: [...(text ? [{ type: 'text', text } as const] : []), ...calls.all],
    stop: refused ? 'refusal' : finish === 'length' ? 'length' : 'end',
    usage: openaiUsage(counts?.prompt_tokens, counts?.completion_tokens, counts?.prompt_tokens_details),
  };
}

/** Puts tool calls together from their pieces. Some servers give every call the same index, or no id. */
class Calls {
  readonly all: ToolCall[] = [];
  private readonly open = new Map<number, ToolCall>();

  add({ index, id, function: given }: z.infer<typeof CallPiece>): void {
    let call = this.open.get(index ?? 0);
    if (!call || (id ? id !== call.id : given?.name && call.name)) {
      call = { type: 'call', id: id || randomUUID(), name: '', input: '' };
      this.all.push(call);
      this.open.set(index ?? 0, call);
    }
    call.name ||= given?.name ?? '';
    call.input += given?.arguments ?? '';
  }
}
