import { isWebAddress } from '../../core/config/fields.js';
import type { Address } from '../../core/config/notify.js';
import { codeOf, messageOf } from '../../core/errors.js';
import { SECOND } from '../../core/time/duration.js';

/** Its message is a clause that never holds the address, which is usually a secret. */
export class DeliveryFault extends Error {
  constructor(
    message: string,
    /** How long the other end asked to be left alone. */
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

const ANSWER_WITHIN = 15 * SECOND;
const LONGEST_ANSWER = 64 * 1024;

export function urlOf({ url, urlEnv = '' }: Address): URL {
  const written = url ?? process.env[urlEnv]?.trim();
  if (!written) throw new DeliveryFault(`the variable ${urlEnv} is not set`);
  if (!isWebAddress(written))
    throw new DeliveryFault(`the variable ${urlEnv} does not hold an http:// or https:// address`);
  return new URL(written);
}

/** POSTs `json`, or GETs if there is none. Returns the answer's text if its status is a success. */
export async function call(
  address: URL,
  json: object | null,
  signal: AbortSignal,
  headers: Record<string, string> = {},
): Promise<string> {
  const url = Object.assign(new URL(address), { username: '', password: '' });
  const login = `${decodeURIComponent(address.username)}:${decodeURIComponent(address.password)}`;
  const deadline = AbortSignal.timeout(ANSWER_WITHIN);
  try {
    const response = await fetch(url, {
      method: json ? 'POST' : 'GET',
      body: json && JSON.stringify(json),
      headers: {
        'User-Agent': 'Steward',
        ...(json && { 'Content-Type': 'application/json' }),
        ...(login !== ':' && { Authorization: `Basic ${Buffer.from(login).toString('base64')}` }),
        ...headers,
      },
      // Followed, a redirect would turn the POST into a GET, and a sign-in page would pass for a confirmation.
      redirect: 'manual',
      signal: AbortSignal.any([signal, deadline]),
    });
    const text = await startOf(response);
    if (response.ok) return text;
    throw new DeliveryFault(
      `it answered with status ${response.status}`,
      Number(response.headers.get('Retry-After')) * SECOND || 0,
    );
  } catch (error) {
    if (error instanceof DeliveryFault) throw error;
    if (deadline.aborted) throw new DeliveryFault('it did not answer in time');
    const cause = error instanceof Error ? error.cause : null;
    throw new DeliveryFault(`the connection failed (${codeOf(cause) ?? messageOf(error)})`);
  }
}

async function startOf({ body }: Response): Promise<string> {
  let text = '';
  for await (const piece of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += piece;
    if (text.length >= LONGEST_ANSWER) break;
  }
  return text.trim();
}
