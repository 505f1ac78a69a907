import { once } from 'node:events';
import type { Server } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { Hono } from 'hono';
import { z } from 'zod';
import { NO_USAGE } from '../../core/records/spend.js';
import { reserve, settle } from '../../store/charges.js';
import type { Store } from '../../store/store.js';

/** Every scripted seat requests this model. The names make clear that no real model did the work. */
const SCRIPTED_MODEL = 'scripted-large';
export const SMALLER_MODEL = 'scripted-small';

export interface ScriptedCall {
  seat: string;
  /** The request, as it was sent. */
  text: string;
  /** True for a commission's call, and false for the test call that proves a seat. */
  isWork: boolean;
}

export interface ScriptedReply {
  /** The report of the work. For a seat's test call, the whole reply. */
  text?: string;
  /** The files that the scripted model writes before it finishes, by path. */
  files?: Record<string, string>;
  /** The model that the reply names. The default is the requested model. */
  model?: string;
}

export type Script = (call: ScriptedCall) => ScriptedReply;

const ChatRequest = z.object({ model: z.string(), tools: z.array(z.unknown()).optional() });
const WebhookBody = z.object({ body: z.string() });

/** A fake Chat Completions server on loopback. It also receives notices, as a webhook. */
export class ScriptedProvider {
  readonly calls: ScriptedCall[] = [];
  readonly notices: string[] = [];
  private readonly server: Server;

  static async start(script: Script): Promise<ScriptedProvider> {
    const provider = new ScriptedProvider(script);
    await once(provider.server.listen(0, '127.0.0.1'), 'listening');
    return provider;
  }

  private constructor(script: Script) {
    const app = new Hono();
    app.post('/notices', async (c) => {
      const { body } = WebhookBody.parse(await c.req.json());
      this.notices.push(body);
      return c.json(this.notices.length);
    });
    app.post('/:seat/chat/completions', async (c) => {
      const text = await c.req.text();
      const { model, tools } = ChatRequest.parse(JSON.parse(text));
      const call = { seat: c.req.param('seat'), text, isWork: tools !== undefined };
      this.calls.push(call);
      const stream = eventStreamOf({ model, text: 'Done.', files: {}, ...script(call) }, call);
      return c.body(stream, 200, { 'Content-Type': 'text/event-stream', Connection: 'close' });
    });
    this.server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false });
  }

  get url(): string {
    const { port } = z.object({ port: z.number() }).parse(this.server.address());
    return `http://127.0.0.1:${port}`;
  }

  /** The steward.yaml entries for seats on this provider. A five-hour budget does not reset at a calendar boundary. */
  seats(names: readonly string[], tokens: number): Record<string, object> {
    const seat = (name: string): object => ({
      provider: 'openai',
      baseUrl: `${this.url}/${name}`,
      model: SCRIPTED_MODEL,
      budgets: [{ tokens, per: '5h' }],
    });
    return Object.fromEntries(names.map((name) => [name, seat(name)]));
  }

  async close(): Promise<void> {
    await once(this.server.close(), 'close');
  }
}

function eventStreamOf({ model, text, files }: Required<ScriptedReply>, call: ScriptedCall): string {
  const toolUses = [
    ...Object.entries(files).map(([path, content]) => ({ name: 'edit', input: { path, new: content } })),
    { name: 'finish', input: { outcome: 'done', report: text } },
  ];
  const toolCalls = toolUses.map(({ name, input }, index) => ({
    index,
    id: `call-${index}`,
    function: { name, arguments: JSON.stringify(input) },
  }));
  const choice = call.isWork
    ? { delta: { tool_calls: toolCalls }, finish_reason: 'tool_calls' }
    : { delta: { content: text }, finish_reason: 'stop' };
  const usage = { prompt_tokens: Math.ceil(call.text.length / 4), completion_tokens: Math.ceil(text.length / 4) };
  return `data: ${JSON.stringify({ model, choices: [choice], usage })}\n\n`;
}

/** Records tokens that a scripted seat used earlier in the day. */
export function recordEarlierUsage(store: Store, seat: string, tokens: number): void {
  const purpose = `earlier-${seat}`;
  const usage = { ...NO_USAGE, input: tokens };
  reserve(store, { purpose, seat, model: SCRIPTED_MODEL, tokens, usd: null });
  settle(store, purpose, [{ type: 'call', served: [SCRIPTED_MODEL], usage, basis: 'measured' }], null);
}
