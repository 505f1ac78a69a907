import type { z } from 'zod';
import type { Redactor } from '../../../core/secrets/redactor.js';
import { ForgeError } from '../forge.js';
import { faultOf, jsonOf } from './faults.js';

export interface ApiRequest {
  method: 'GET' | 'POST' | 'PATCH';
  /** From the API's root, with no slash in front. */
  path: string;
  body?: object | undefined;
  /** The reply is not JSON, and may hold terminal codes. */
  isLog?: boolean;
}

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
  /** It was longer than `REPLY_BYTES`, so part of it is missing. */
  isCut: boolean;
}

/** A way to reach a forge's API. `send` throws a `ForgeError` only if there is no reply. */
export interface Transport {
  host: string;
  origin: string;
  /** What the author should do about a login that does not work, with no full stop. */
  loginFix: string;
  pageSize: { parameter: string; most: number };
  send(request: ApiRequest): Promise<Reply>;
}

export const REPLY_BYTES: number = 16 * 1024 * 1024;
export const MAX_PAGES = 100;

/** JSON, pages and errors, which GitHub and Gitea do alike. */
export class ForgeApi {
  constructor(
    readonly transport: Transport,
    readonly redactor: Redactor,
    readonly now: () => number,
  ) {}

  /** Throws unless the status is a success or one of `expected`. */
  async send(request: ApiRequest, expected: readonly number[] = []): Promise<Reply> {
    const reply = await this.transport.send(request);
    if (reply.status < 300) return reply;
    const fault = faultOf(reply, this.transport, this.redactor, this.now());
    if (expected.includes(reply.status) && fault.fault !== 'rate-limit') return reply;
    throw fault;
  }

  parse<Data>({ text, isCut }: Reply, shape: z.ZodType<Data>): Data {
    const { host } = this.transport;
    if (isCut) throw new ForgeError('refused', `${host} sent a reply that is too large to read.`);
    const parsed = shape.safeParse(jsonOf(text));
    if (parsed.success) return parsed.data;
    throw new ForgeError(
      'unreachable',
      `${host} did not answer as its API does. Check "forge" in steward.yaml, and any proxy or sign-in page on the way.`,
    );
  }

  async get<Data>(path: string, shape: z.ZodType<Data>): Promise<Data> {
    return this.parse(await this.send({ method: 'GET', path }), shape);
  }

  /** Every page, or the first `enoughPages`. Pages are asked for by number, so no address in a reply gets the token. */
  async list<Entry>(path: string, shape: z.ZodType<Entry[]>, enoughPages = Infinity): Promise<Entry[]> {
    const { parameter, most } = this.transport.pageSize;
    const entries: Entry[] = [];
    for (let page = 1; page <= MAX_PAGES; page += 1) {
      const query = `${path.includes('?') ? '&' : '?'}${parameter}=${most}&page=${page}`;
      const reply = await this.send({ method: 'GET', path: path + query });
      const found = this.parse(reply, shape);
      entries.push(...found);
      // Some of Gitea's lists have only a total, which also counts what the login may not see.
      const total = Number(reply.headers.get('x-total-count'));
      const isShortOfTotal = entries.length < total && (found.length > 0 || page * most < total);
      const hasNext = reply.headers.get('link')?.includes('rel="next"') || isShortOfTotal;
      if (!hasNext || page === enoughPages) return entries;
    }
    throw this.tooManyPages(path);
  }

  tooManyPages(what: string): ForgeError {
    return new ForgeError('refused', `${this.transport.host} has too many pages of ${what} to read.`);
  }
}
