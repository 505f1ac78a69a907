import { once } from 'node:events';
import type { Servers, WebServer } from '../../servers.js';
import { watchStore } from '../../usecases/lost-store.js';
import { isLoopback } from '../../web-address.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

export async function serve(
  { session, signal, progress }: Invocation,
  servers: Servers,
  options: { port?: number; host?: string },
): Promise<Output> {
  const host = options.host || session.config.web.host;
  const server = await servers.startWeb(session, host, options.port ?? session.config.web.port);
  return {
    json: serverJson(server),
    text: `This morning’s page is at this address, until you press Ctrl-C:\n${addressOf(server)}`,
    warnings: hostWarnings(host),
    async keepRunning() {
      await Promise.all([closeOnAbort(server, signal), watchStore(session, progress, signal)]);
    },
  };
}

export function addressOf({ url, token }: WebServer): string {
  return `${url}/?token=${token}`;
}

export function serverJson({ url, token, feedUrl }: WebServer): object {
  return { url, token, feedUrl };
}

export async function closeOnAbort(server: WebServer, signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
  await server.close();
}

export function hostWarnings(host: string): string[] {
  return isLoopback(host) ? [] : [`${host} can be reached from other machines, and the token travels unencrypted.`];
}
