import { once } from 'node:events';
import type { Server } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { Hono } from 'hono';
import { z } from 'zod';
import { NO_USAGE } from '../../core/records/spend.js';
import { reserve, settle } from '../../store/charges.js';
import type { Store } from '../../store/store.js';

/** Every scripted seat asks for this model. The names are there so that nobody takes its work for a real model's. */
const SCRIPTED_MODEL = 'scripted-large';
export const LESSER_MODEL = 'scripted-small';

export interface ScriptedCall {
  seat: string;
  /** The request, as it was sent. */
  text: string;
  /** It is for a commission, and not a proof. */
  isWork: boolean;
}

export interface ScriptedReply {
  /** Its report, or for a proof its whole reply. */
  text?: string;
  /** Files that it writes, by path, before it finishes. */
  files?: Record<string, string>;
  /** The model that the reply names. By default, the one that was asked for. */
  model?: string;
}

export type Script = (call: ScriptedCall) => ScriptedReply;

const Asked = z.object({ model: z.string(), tools: z.array(z.unknown()).optional() });
const Letter = z.object({ body: z.string() });

/** A provider of Chat Completions on loopback, with no model behind it. It also takes notices, as a webhook. */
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
    app.post('/notices', async (c) => c.json(this.notices.push(Letter.parse(await c.req.json()).body)));
    app.post('/:seat/chat/completions', async (c) => {
      const text = await c.req.text();
      const { model, tools } = Asked.parse(JSON.parse(text));
      const call = { seat: c.req.param('seat'), text, isWork: tools !== undefined };
      this.calls.push(call);
      const stream = streamOf({ model, text: 'Done.', files: {}, ...script(call) }, call);
      return c.body(stream, 200, { 'Content-Type': 'text/event-stream', Connection: 'close' });
    });
    this.server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false });
  }

  get url(): string {
    const { port } = z.object({ port: z.number() }).parse(this.server.address());
    return `http://127.0.0.1:${port}`;
  }

  /** Seats on this provider, as steward.yaml has them. Five hours have no calendar boundary to fall across. */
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

function streamOf({ model, text, files }: Required<ScriptedReply>, call: ScriptedCall): string {
  const uses = [
    ...Object.entries(files).map(([path, content]) => ({ name: 'edit', input: { path, new: content } })),
    { name: 'finish', input: { outcome: 'done', report: text } },
  ];
  const toolCalls = uses.map(({ name, input }, index) => ({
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

/** Puts use from earlier in the day on a scripted seat's ledger. */
export function spendEarlier(store: Store, seat: string, tokens: number): void {
  const purpose = `earlier-${seat}`;
  const usage = { ...NO_USAGE, input: tokens };
  reserve(store, { purpose, seat, model: SCRIPTED_MODEL, tokens, usd: null });
  settle(store, purpose, [{ type: 'call', served: [SCRIPTED_MODEL], usage, basis: 'measured' }], null);
}
