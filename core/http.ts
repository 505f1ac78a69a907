import type { Dispatcher } from 'undici';
import { MINUTE } from './time/duration.js';

/** How long a server may be silent. Node's own limit is five minutes, and a local model can read a prompt for longer. */
export const SILENCE_TIMEOUT: number = 10 * MINUTE;

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** A proxy variable cannot be used, so the request was not sent. The message is a clause. */
export class ProxyError extends Error {}

/** By proxy settings. There is one for loopback and one for the rest, unless the variables change. */
const dispatchers = new Map<string, Dispatcher>();

/** `fetch` for every request that Steward makes to another server. It follows the proxy variables, except on loopback. */
export async function httpFetch(input: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const { hostname } = new URL(input instanceof Request ? input.url : input);
  const withDispatcher = { ...init, dispatcher: await dispatcherFor(hostname) };
  return fetch(input, withDispatcher);
}

async function dispatcherFor(hostname: string): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = await import('undici');
  const isDirect = LOOPBACK.test(hostname);
  const proxies = {
    httpProxy: isDirect ? '' : proxyIn('http_proxy'),
    httpsProxy: isDirect ? '' : proxyIn('https_proxy'),
    noProxy: variable('no_proxy'),
  };
  const key = JSON.stringify(proxies);
  const dispatcher =
    dispatchers.get(key) ??
    new EnvHttpProxyAgent({ ...proxies, headersTimeout: SILENCE_TIMEOUT, bodyTimeout: SILENCE_TIMEOUT });
  dispatchers.set(key, dispatcher);
  return dispatcher;
}

function variable(name: string): string {
  return (process.env[name] || process.env[name.toUpperCase()] || '').trim();
}

/** The error leaves out the value, which may hold a password. Going round an unusable proxy is not Steward's choice. */
function proxyIn(name: string): string {
  const value = variable(name);
  const url = value === '' || value.includes('://') ? value : `http://${value}`;
  if (url === '' || (/^https?:/i.test(url) && URL.canParse(url))) return url;
  throw new ProxyError(`the variable ${name.toUpperCase()} must name an http:// or https:// proxy`);
}
