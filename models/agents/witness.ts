import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { isModel } from '../../core/records/provenance.js';
import type { LoopEnding } from '../../core/records/receipt.js';
import type { CallFault, Endpoint } from '../../core/records/seat.js';
import { NO_USAGE, worstUsage } from '../../core/records/spend.js';
import { sha256 } from '../../core/text/text.js';
import type { Clock } from '../../core/time/clock.js';
import type { Allowance } from '../allowance.js';
import { faultFrom, mayHaveBeenTaken } from '../faults.js';
import { LEAST_OUTPUT } from '../meter.js';
import { modelName, parsedJson } from '../model.js';
import { Tap } from './tap.js';
import { passBack, passOn, refusalOf } from './upstream.js';

const LARGEST_REQUEST = 32 * 1024 * 1024;
const LONGEST_REPLY = 32_000;
/** Tools that the provider runs, and bills apart from the tokens. */
const BILLED_APART = /^(web_search|web_fetch|code_execution|code_interpreter|image_generation|file_search|mcp)/;

const Request = z.looseObject({
  model: z.string(),
  max_tokens: z.number().optional(),
  max_output_tokens: z.number().nullish(),
  thinking: z.looseObject({ budget_tokens: z.number().optional() }).optional(),
  tools: z.array(z.looseObject({ type: z.string().optional() })).optional(),
});

export interface WitnessTerms {
  endpoint: Endpoint;
  model: string;
  allowance: Allowance;
  /** The last words of the brief. The first call is let through only if it holds them. */
  tail: string;
  /** How much of that call is text that may be a token a byte. The rest is the agent's own plain English. */
  denseBytes: number;
  /** The first reply by another model ends the work. */
  stopsAtSubstitute: boolean;
  /** Ends the agent. */
  stop(ending: LoopEnding): void;
}

/**
 * A relay on loopback, for one attempt. The agent gets its token in place of the key. It lets a call through only if the
 * most that it could use fits the allowance, and leaves a receipt for each, from the provider's own reply.
 */
export class Witness {
  readonly token = `steward-${randomBytes(24).toString('hex')}`;
  calls = 0;
  /** Why the latest call failed. */
  fault: CallFault | null = null;
  private known: { bytes: number; tokens: number } | null = null;
  /** Calls are made one at a time, so that each is judged on what those before it really used. */
  private turn: Promise<void> = Promise.resolve();
  private readonly closing = new AbortController();
  private readonly server: Server;

  constructor(
    private readonly terms: WitnessTerms,
    private readonly clock: Clock,
  ) {
    this.server = createServer(
      (request, response) => void this.receive(request, response).catch(() => response.destroy()),
    );
  }

  /** Returns its address. */
  async open(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${z.object({ port: z.number() }).parse(this.server.address()).port}`;
  }

  /** Once it resolves, every call has its receipt, and the token opens nothing. */
  async close(): Promise<void> {
    this.closing.abort();
    this.server.close().closeAllConnections();
    await this.turn;
  }

  private get api(): 'messages' | 'responses' {
    return this.terms.endpoint.api === 'messages' ? 'messages' : 'responses';
  }

  private async receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = '', headers } = request;
    const given = String(headers['x-api-key'] ?? headers.authorization?.replace(/^Bearer /i, ''));
    if (sha256(given) !== sha256(this.token))
      return refuse(response, 401, 'This relay serves one attempt, and that is not its token.');
    if (method !== 'POST' || url.split('?')[0] !== `/v1/${this.api}`)
      return refuse(response, 404, `Only POST /v1/${this.api} is relayed.`);
    if (!(Number(headers['content-length']) <= LARGEST_REQUEST))
      return refuse(response, 413, 'The request is too large, or does not give its length.');

    const raw = await text(request);
    const body = Request.safeParse(parsedJson(raw)).data;
    if (body?.model !== this.terms.model) return refuse(response, 400, `This work may call only ${this.terms.model}.`);
    if (body.tools?.some(({ type = '' }) => BILLED_APART.test(type)))
      return refuse(response, 400, 'Tools that the provider runs are not relayed.');
    this.turn = this.turn.then(() => this.call(request, raw, body, response)).catch(() => void response.destroy());
  }

  private async call(
    request: IncomingMessage,
    raw: string,
    body: z.infer<typeof Request>,
    response: ServerResponse,
  ): Promise<void> {
    const { allowance, tail, denseBytes, stop } = this.terms;
    if (this.closing.signal.aborted || response.destroyed) return;
    const [bytes, known] = [Buffer.byteLength(raw), this.known];
    const input = known
      ? known.tokens + Math.max(0, bytes - known.bytes)
      : Math.ceil((bytes + 2 * Math.min(bytes, denseBytes)) / 3);
    const wanted = body.max_tokens ?? body.max_output_tokens ?? LONGEST_REPLY;
    const most = Math.min(wanted, LONGEST_REPLY, allowance.outputRoom(input));
    const isCut = this.calls === 0 && !raw.includes(tail);
    if (isCut || most < Math.min(wanted, LEAST_OUTPUT)) {
      stop(isCut ? { kind: 'undelivered' } : { kind: 'limit', of: 'tokens' });
      return refuse(response, 400, isCut ? 'The brief is cut short.' : 'This work has reached its cap.');
    }

    this.calls += 1;
    const worst = worstUsage(input, most, allowance.price);
    const hungUp = new AbortController();
    response.on('close', () => hungUp.abort());
    let tap: Tap | null = null;
    let ended = false;
    try {
      const reply = await passOn(
        this.terms.endpoint,
        request,
        JSON.stringify(this.capped(body, most)),
        AbortSignal.any([hungUp.signal, this.closing.signal]),
      );
      if (!reply.ok) return await this.refused(reply, response);
      this.fault = null;
      tap = new Tap(this.api, reply.headers.get('content-type')?.includes('event-stream') ?? false);
      for (const name of modelName.parse(reply.headers.get('openai-model'))) tap.served.add(name);
      await passBack(reply, response, (chunk) => tap?.write(chunk));
      tap.end();
      ended = true;
    } catch (error) {
      if (!tap?.usage && !hungUp.signal.aborted) this.fault = faultFrom(error, this.clock.real(), null);
      if (!tap)
        allowance.charge({
          served: null,
          ...(mayHaveBeenTaken(error) ? { usage: worst, basis: 'cut-off' } : { usage: NO_USAGE, basis: 'measured' }),
        });
      response.destroy();
    }
    if (!tap) return;

    const [served, { usage }] = [[...tap.served], tap];
    const basis = usage ? 'measured' : ended ? 'unreported' : 'cut-off';
    allowance.charge({ served: served.length > 0 || ended ? served : null, usage: usage ?? worst, basis });
    if (usage) this.known = { bytes, tokens: usage.input + usage.cacheRead + usage.cacheWrite };
    if (this.terms.stopsAtSubstitute && served.some((name) => !isModel(this.terms.model, name)))
      stop({ kind: 'substituted' });
  }

  private async refused(reply: Response, response: ServerResponse): Promise<void> {
    const { body, fault } = await refusalOf(this.terms.endpoint, reply, this.clock.real());
    this.fault = fault;
    this.terms.allowance.charge({ served: null, usage: NO_USAGE, basis: 'measured' });
    // The agent would try again and again, or sleep for as long as the provider asks.
    if (fault.class === 'exhausted' || fault.class === 'unusable') this.terms.stop({ kind: 'fault', fault });
    await passBack(
      new Response(body, { status: Math.max(reply.status, 400), headers: reply.headers }),
      response,
      () => {},
    ).catch(() => {});
  }

  private capped(body: z.infer<typeof Request>, most: number): object {
    if (this.api === 'responses') return { ...body, max_output_tokens: most };
    const { thinking } = body;
    // A budget for thinking must lie within the reply's, and has a least size of its own.
    const fitted =
      thinking?.budget_tokens && thinking.budget_tokens >= most
        ? most > 2048
          ? { ...thinking, budget_tokens: Math.floor(most / 2) }
          : undefined
        : thinking;
    return { ...body, max_tokens: most, thinking: fitted };
  }
}

/** In the shape that both APIs give their errors. */
function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'Content-Type': 'application/json', Connection: 'close' });
  response.end(JSON.stringify({ type: 'error', error: { type: 'invalid_request_error', message } }));
}
