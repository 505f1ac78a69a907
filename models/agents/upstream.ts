/** The witness's side that faces the provider. Only here is the key put into a request. */

import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import type { CallFault, Endpoint } from '../../core/records/seat.js';
import { faultFrom } from '../faults.js';
import { parsedJson } from '../model.js';
import { keyOf } from '../provider.js';

const PASSED_ON =
  /^(accept|content-type|user-agent|originator|session[-_]id|x-app|(anthropic|x-stainless|x-codex)-.+|openai-beta)$/;
const PASSED_BACK =
  /^(content-type|retry-after|(x-)?request-id|x-should-retry|(anthropic-ratelimit|x-ratelimit|x-codex)-.+|openai-model)$/;

export function passOn(
  endpoint: Endpoint,
  { url = '', headers }: IncomingMessage,
  body: string,
  signal: AbortSignal,
): Promise<Response> {
  const [{ api, baseUrl }, key] = [endpoint, keyOf(endpoint) ?? 'none'];
  const base =
    api === 'messages'
      ? `${baseUrl?.replace(/(\/v1)?\/?$/, '') ?? 'https://api.anthropic.com'}/v1`
      : (baseUrl?.replace(/\/$/, '') ?? 'https://api.openai.com/v1');
  const given = Object.entries(headers).flatMap(([name, value]): [string, string][] =>
    PASSED_ON.test(name) ? [[name, String(value)]] : [],
  );
  return fetch(base + url.slice('/v1'.length), {
    method: 'POST',
    headers: [...given, api === 'messages' ? ['x-api-key', key] : ['authorization', `Bearer ${key}`]],
    body,
    signal,
    // A redirect would carry the key to another host.
    redirect: 'manual',
  });
}

/** Streams a reply to the agent, and shows each piece to `see` first. */
export async function passBack(
  reply: Response,
  response: ServerResponse,
  see: (chunk: Uint8Array) => void,
): Promise<void> {
  response.writeHead(reply.status, Object.fromEntries([...reply.headers].filter(([name]) => PASSED_BACK.test(name))));
  await pipeline(async function* () {
    for await (const chunk of reply.body ?? []) {
      see(chunk);
      yield chunk;
    }
  }, response);
}

const word = z.string().nullish().catch(null);
const Refusal = z.object({ error: z.object({ message: word, type: word, code: word, error_code: word }) });

/** A reply that is an error. Its body may quote the key, which the agent must not get. */
export async function refusalOf(
  endpoint: Endpoint,
  reply: Response,
  now: number,
): Promise<{ body: string; fault: CallFault }> {
  const [key, said] = [keyOf(endpoint), await reply.text()];
  const body = key ? said.replaceAll(key, '[the key]') : said;
  const { message, type, code, error_code: errorCode } = Refusal.safeParse(parsedJson(body)).data?.error ?? {};
  const { status, headers } = reply;
  return { body, fault: faultFrom({ message: message ?? body, status, headers, type, code, errorCode }, now, key) };
}
