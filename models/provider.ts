import type { CallFault, Endpoint } from '../core/records/seat.js';
import type { Clock } from '../core/time/clock.js';
import { faultFrom, mayHaveBeenTaken } from './faults.js';
import type { Api, Model } from './model.js';

/** An SDK takes a while to load and much memory to keep, so only one that is used is. */
const APIS: Record<Endpoint['api'], () => Promise<Api>> = {
  messages: async () => (await import('./messages.js')).messages,
  responses: async () => (await import('./responses.js')).responses,
  chat: async () => (await import('./chat.js')).chat,
};

/** A seat's key, from this process's environment. */
export function keyOf({ keyEnv }: Endpoint): string | null {
  return (keyEnv && process.env[keyEnv]?.trim()) || null;
}

/** Why an endpoint's key cannot be used, if it needs one. */
export function keyFault(endpoint: Endpoint): CallFault | null {
  const [{ keyEnv }, key] = [endpoint, keyOf(endpoint)];
  if (!keyEnv || /^[!-~]+$/.test(key ?? '')) return null;
  const message = `the variable ${keyEnv} ${key ? 'holds more than a key' : 'is not set'}`;
  return { class: 'unusable', message, retryAfterMs: null };
}

/** The model behind an endpoint. The key goes into the request's header and nowhere else. */
export function modelAt(endpoint: Endpoint, clock: Clock): Model {
  return async (request, signal) => {
    const { api, baseUrl } = endpoint;
    const [key, fault] = [keyOf(endpoint), keyFault(endpoint)];
    if (fault) return { kind: 'fault', fault, begun: false };
    // An SDK leaves a listener on the signal of each call.
    const own = AbortSignal.any([signal]);
    const system = request.law ? `${request.system}\n\n${request.law}` : request.system;
    let begun = false;
    try {
      // With no key at all, an SDK would go looking for one of the author's.
      const read = await (await APIS[api]())({ baseUrl, key: key ?? 'none' }, { ...request, system }, own);
      begun = true;
      return await read();
    } catch (error) {
      return { kind: 'fault', fault: faultFrom(error, clock.real(), key), begun: begun || mayHaveBeenTaken(error) };
    }
  };
}
