/** Asks Ollama or llama.cpp for the context window that it really gives a model. Neither says so in a reply. */

import { z } from 'zod';
import { httpFetch } from '../core/http.js';
import { type Endpoint, isOpenAiHost } from '../core/records/seat.js';
import { MINUTE, SECOND } from '../core/time/duration.js';
import { keyFault, keyOf } from './provider.js';

const ANSWER_TIMEOUT = 10 * SECOND;
const LOAD_TIMEOUT = 3 * MINUTE;
/** Ollama's and llama.cpp's. */
const DEFAULT_PORTS = ['11434', '8080'];
/** The window that the advice suggests. */
const ROOMY_WINDOW = 32_768;

export interface LocalServer {
  name: 'Ollama' | 'llama.cpp';
  window: number;
  /** How to get a larger window, as a sentence with no full stop. */
  toEnlarge: string;
}

const tokens = z.int().positive();
const Loaded = z.object({ models: z.array(z.object({ name: z.string(), context_length: tokens.optional() })) });
const Shown = z.object({ parameters: z.string().default(''), model_info: z.record(z.string(), z.unknown()).catch({}) });
const Props = z.object({
  default_generation_settings: z.object({ n_ctx: tokens }),
  total_slots: tokens.catch(1),
});

/** Resolves to the JSON at a path of the server, or to null for any failure. */
type Ask = (path: string, body?: object, timeoutMs?: number) => Promise<unknown>;

/** Null for any other server, and for one that does not say. This uses no tokens. */
export async function findLocalServer(
  endpoint: Endpoint,
  model: string,
  signal: AbortSignal,
): Promise<LocalServer | null> {
  const { baseUrl, agent } = endpoint;
  // A login is an account at a hosted provider, whatever gateway stands before it.
  if (baseUrl === null || isOpenAiHost(baseUrl) || agent?.home || keyFault(endpoint)) return null;
  // A server with Anthropic's API is nearly always a gateway, which should get no request that it does not expect.
  if (endpoint.api === 'messages' && !DEFAULT_PORTS.includes(new URL(baseUrl).port)) return null;
  const key = keyOf(endpoint);
  const ask: Ask = (path, body, timeoutMs = ANSWER_TIMEOUT) =>
    httpFetch(baseUrl.replace(/(\/v1)?\/?$/, '') + path, {
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
      headers: { 'Content-Type': 'application/json', ...(key && { Authorization: `Bearer ${key}` }) },
      // A redirect would carry the key to another host.
      redirect: 'manual',
      signal: AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)]),
    })
      .then((response) => response.json())
      .catch(() => null);
  return Loaded.safeParse(await ask('/api/ps')).success ? askOllama(ask, model) : askLlamaCpp(ask, model);
}

async function askOllama(ask: Ask, model: string): Promise<LocalServer | null> {
  // Only a loaded model has a window, and another program may have loaded it with a different one. A request with no
  // prompt loads it as Steward's calls will.
  await ask('/api/generate', { model }, LOAD_TIMEOUT);
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  const loaded = Loaded.safeParse(await ask('/api/ps')).data?.models;
  const shown = Shown.safeParse(await ask('/api/show', { model })).data;
  const inModelfile = tokens.safeParse(Number(shown?.parameters.match(/^num_ctx\s+(\d+)/m)?.[1])).data;
  const window = loaded?.find(({ name }) => names.includes(name.toLowerCase()))?.context_length ?? inModelfile;
  if (window === undefined) return null;

  const info = shown?.model_info ?? {};
  let toEnlarge = `Start Ollama with OLLAMA_CONTEXT_LENGTH=${ROOMY_WINDOW} or more`;
  if (inModelfile)
    toEnlarge = `Raise num_ctx in its Modelfile to ${ROOMY_WINDOW}. That overrides OLLAMA_CONTEXT_LENGTH`;
  if (info[`${info['general.architecture']}.context_length`] === window)
    toEnlarge = 'That is all that the model has, so choose another';
  return { name: 'Ollama', window, toEnlarge };
}

async function askLlamaCpp(ask: Ask, model: string): Promise<LocalServer | null> {
  const props = Props.safeParse(await ask(`/props?model=${encodeURIComponent(model)}`)).data;
  if (!props) return null;
  const slots = props.total_slots > 1 ? ' and --parallel 1' : '';
  const toEnlarge = `Start llama-server with --ctx-size ${ROOMY_WINDOW} or more${slots}`;
  return { name: 'llama.cpp', window: props.default_generation_settings.n_ctx, toEnlarge };
}
