import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { MIN_OUTPUT_TOKENS } from '../../core/records/context-limits.js';
import { isModel, type WantedModel } from '../../core/records/provenance.js';
import type { LoopEnding } from '../../core/records/receipt.js';
import type { CallFault, Endpoint } from '../../core/records/seat.js';
import { NO_USAGE, worstUsage } from '../../core/records/spend.js';
import type { Redactor } from '../../core/secrets/redactor.js';
import { sha256 } from '../../core/text/text.js';
import type { Clock } from '../../core/time/clock.js';
import type { Allowance } from '../allowance.js';
import { faultFrom, mayHaveBeenProcessed } from '../faults.js';
import { modelName, tryParseJson } from '../model.js';
import { keyOf } from '../provider.js';
import { asksProviderToFetch } from './provider-fetches.js';
import { forwardReply, forwardRequest, readErrorReply } from './upstream.js';
import { UsageReader } from './usage-reader.js';

const MAX_REQUEST_BYTES = 32 * 1024 * 1024;
const DEFAULT_MAX_OUTPUT = 32_000;
/** Tools that the provider runs and bills separately from tokens. */
const SEPARATELY_BILLED_TOOLS =
  /^(web_search|web_fetch|code_execution|code_interpreter|image_generation|file_search|mcp)/;
/** Names, pictures, and reasoning that the provider has signed. Secrets are removed from the rest of a request. */
const SENT_UNCHANGED = /^(model|id|\w+_id|data|image_url|thinking|signature|encrypted_content)$/;

const Request = z.looseObject({
  model: z.string(),
  max_tokens: z.number().optional(),
  max_output_tokens: z.number().nullish(),
  thinking: z.looseObject({ budget_tokens: z.number().optional() }).optional(),
  tools: z.array(z.looseObject({ type: z.string().optional() })).optional(),
});

export interface WitnessOptions {
  endpoint: Endpoint;
  model: string;
  allowance: Allowance;
  redactor: Redactor;
  /** The marker at the end of the brief. The first call is relayed only if it contains the marker. */
  endMarker: string;
  /**
   * How many bytes of the first call may cost one token each. The rest is the agent's instructions, in plain English.
   */
  denseBytes: number;
  /** If this is set, the work stops at the first reply from any other model. */
  stopsUnlessServedBy: WantedModel | null;
  /** Stops the agent. */
  stop(ending: LoopEnding): void;
}

/**
 * A relay on loopback, for one attempt. The agent gets the relay's token in place of the key. A call is relayed only if
 * its worst-case usage fits the allowance. Each call gets a receipt, based on the provider's reply.
 */
export class Witness {
  readonly token = `steward-${randomBytes(24).toString('hex')}`;
  calls = 0;
  /** Why the latest call failed. */
  fault: CallFault | null = null;
  private lastMeasured: { bytes: number; tokens: number } | null = null;
  /** Calls are made one at a time, so that each is checked against the real usage of the earlier calls. */
  private callQueue: Promise<void> = Promise.resolve();
  private readonly closing = new AbortController();
  private readonly server: Server;

  constructor(
    private readonly options: WitnessOptions,
    private readonly clock: Clock,
  ) {
    this.server = createServer(
      (request, response) => void this.receive(request, response).catch(() => response.destroy()),
    );
  }

  /** Starts the relay and returns its address. */
  async open(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${z.object({ port: z.number() }).parse(this.server.address()).port}`;
  }

  /** When this resolves, every call has its receipt and the token no longer works. */
  async close(): Promise<void> {
    this.closing.abort();
    this.server.close().closeAllConnections();
    await this.callQueue;
  }

  private get api(): 'messages' | 'responses' {
    return this.options.endpoint.api === 'messages' ? 'messages' : 'responses';
  }

  private async receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = '', headers } = request;
    const givenToken = String(headers['x-api-key'] ?? headers.authorization?.replace(/^Bearer /i, ''));
    if (sha256(givenToken) !== sha256(this.token))
      return refuse(response, 401, 'This relay serves one attempt, and that is not its token.');
    if (method !== 'POST' || url.split('?')[0] !== `/v1/${this.api}`)
      return refuse(response, 404, `Only POST /v1/${this.api} is relayed.`);
    if (!(Number(headers['content-length']) <= MAX_REQUEST_BYTES))
      return refuse(response, 413, 'The request is too large, or does not give its length.');

    const raw = await text(request);
    const body = Request.safeParse(tryParseJson(raw)).data;
    if (body?.model !== this.options.model)
      return refuse(response, 400, `This work may call only ${this.options.model}.`);
    if (body.tools?.some(({ type = '' }) => SEPARATELY_BILLED_TOOLS.test(type)))
      return refuse(response, 400, 'Tools that the provider runs are not relayed.');
    if (asksProviderToFetch(body))
      return refuse(response, 400, 'A request that has the provider fetch an address is not relayed.');
    this.callQueue = this.callQueue
      .then(() => this.call(request, raw, body, response))
      .catch(() => void response.destroy());
  }

  private async call(
    request: IncomingMessage,
    raw: string,
    body: z.infer<typeof Request>,
    response: ServerResponse,
  ): Promise<void> {
    const { endpoint, allowance, redactor, endMarker, denseBytes, stopsUnlessServedBy: wanted, stop } = this.options;
    if (this.closing.signal.aborted || response.destroyed) return;
    const bytes = Buffer.byteLength(raw);
    const measured = this.lastMeasured;
    const input = measured
      ? measured.tokens + Math.max(0, bytes - measured.bytes)
      : Math.ceil((bytes + 2 * Math.min(bytes, denseBytes)) / 3);
    const longestReply = endpoint.maxOutput ?? DEFAULT_MAX_OUTPUT;
    const requestedOutput = body.max_tokens ?? body.max_output_tokens ?? longestReply;
    const maxOutput = Math.min(requestedOutput, longestReply, allowance.outputRoom(input));
    if (this.calls === 0 && !raw.includes(endMarker)) {
      stop({ kind: 'undelivered' });
      return refuse(response, 400, 'The brief is cut short.');
    }
    if (maxOutput < Math.min(requestedOutput, MIN_OUTPUT_TOKENS)) {
      stop({ kind: 'limit', of: 'tokens' });
      return refuse(response, 400, 'This work has reached its cap.');
    }

    this.calls += 1;
    const worstCase = worstUsage(input, maxOutput, allowance.price);
    const disconnected = new AbortController();
    response.on('close', () => disconnected.abort());
    let reader: UsageReader | null = null;
    let ended = false;
    try {
      const reply = await forwardRequest(
        endpoint,
        request,
        JSON.stringify(redactor.redactAll(this.withOutputLimit(body, maxOutput), SENT_UNCHANGED)),
        AbortSignal.any([disconnected.signal, this.closing.signal]),
      );
      if (!reply.ok) return await this.relayError(reply, response);
      this.fault = null;
      reader = new UsageReader(this.api, reply.headers.get('content-type')?.includes('event-stream') ?? false);
      for (const name of modelName.parse(reply.headers.get('openai-model'))) reader.served.add(name);
      await forwardReply(reply, response, (chunk) => reader?.write(chunk));
      reader.end();
      ended = true;
    } catch (error) {
      if (!reader?.usage && !disconnected.signal.aborted) this.fault = faultFrom(error, this.clock.real(), null);
      if (!reader)
        allowance.charge({
          served: null,
          ...(mayHaveBeenProcessed(error)
            ? { usage: worstCase, basis: 'cut-off' }
            : { usage: NO_USAGE, basis: 'measured' }),
        });
      response.destroy();
    }
    if (!reader) return;

    const served = [...reader.served];
    const { usage, error } = reader;
    if (error) this.fault = faultFrom(error, this.clock.real(), keyOf(endpoint));
    const isWhole = ended && !error;
    const basisWithoutUsage = isWhole ? 'unreported' : 'cut-off';
    const basis = usage ? 'measured' : basisWithoutUsage;
    allowance.charge({ served: served.length > 0 || isWhole ? served : null, usage: usage ?? worstCase, basis });
    if (usage && !error) this.lastMeasured = { bytes, tokens: usage.input + usage.cacheRead + usage.cacheWrite };
    if (wanted && served.some((name) => !isModel(wanted, name))) stop({ kind: 'substituted' });
  }

  private async relayError(reply: Response, response: ServerResponse): Promise<void> {
    const { body, fault } = await readErrorReply(this.options.endpoint, reply, this.clock.real());
    this.fault = fault;
    this.options.allowance.charge({ served: null, usage: NO_USAGE, basis: 'measured' });
    // Otherwise the agent would keep retrying, or sleep for as long as the provider asks.
    if (fault.class === 'exhausted' || fault.class === 'unusable') this.options.stop({ kind: 'fault', fault });
    await forwardReply(
      new Response(body, { status: Math.max(reply.status, 400), headers: reply.headers }),
      response,
      () => {},
    ).catch(() => {});
  }

  private withOutputLimit(body: z.infer<typeof Request>, maxOutput: number): object {
    if (this.api === 'responses') return { ...body, max_output_tokens: maxOutput };
    return { ...body, max_tokens: maxOutput, thinking: fitThinking(body.thinking, maxOutput) };
  }
}

type Thinking = z.infer<typeof Request>['thinking'];

/** A thinking budget must be below the reply's limit, and also has a minimum size. If none fits, thinking is left out. */
function fitThinking(thinking: Thinking, maxOutput: number): Thinking {
  if (!thinking?.budget_tokens || thinking.budget_tokens < maxOutput) return thinking;
  return maxOutput > 2048 ? { ...thinking, budget_tokens: Math.floor(maxOutput / 2) } : undefined;
}

/** Sends an error in the format that both APIs use. */
function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'Content-Type': 'application/json', Connection: 'close' });
  response.end(JSON.stringify({ type: 'error', error: { type: 'invalid_request_error', message } }));
}
