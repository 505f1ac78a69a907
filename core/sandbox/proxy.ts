import { once } from 'node:events';
import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import { z } from 'zod';
import { clip } from '../text/text.js';
import type { LoopbackServer } from './loopback.js';

/** These are reached without the proxy, so that work can test against servers that it starts itself. */
const LOOPBACK_NAMES = ['localhost', '127.0.0.1'];
const MAX_REFUSED_HOSTS = 20;

/** The network of a command that may reach only some servers. */
export interface LimitedNetwork {
  /** The only servers that its sandbox may reach. */
  servers: LoopbackServer[];
  env: NodeJS.ProcessEnv;
  refusedHosts: Set<string>;
  close(): void;
}

/** Starts a proxy that lets through only these servers, by way of the author's own proxy if there is one. */
export async function openLimitedNetwork(allowed: readonly LoopbackServer[]): Promise<LimitedNetwork> {
  const { createHttpProxyServer } = await import('@anthropic-ai/sandbox-runtime/dist/sandbox/http-proxy.js');
  const { resolveParentProxy } = await import('@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js');
  const refusedHosts = new Set<string>();
  const proxy: Server = createHttpProxyServer({
    parentProxy: resolveParentProxy(),
    filter(port, host) {
      if (allowed.some((server) => server.host === host.toLowerCase() && server.port === port)) return true;
      const name = port === 443 || port === 80 ? host : `${host}:${port}`;
      if (refusedHosts.size < MAX_REFUSED_HOSTS) refusedHosts.add(clip(name, 260));
      return false;
    },
  });
  // The server forgets a connection once it has become a tunnel.
  const connections = new Set<Socket>();
  proxy.on('connection', (socket) => connections.add(socket.on('close', () => connections.delete(socket))));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const { port } = z.object({ port: z.number() }).parse(proxy.address());

  const url = `http://127.0.0.1:${port}`;
  const direct = LOOPBACK_NAMES.join(',');
  return {
    servers: [{ host: '127.0.0.1', port }, ...allowed.filter(({ host }) => LOOPBACK_NAMES.includes(host))],
    env: { HTTPS_PROXY: url, https_proxy: url, HTTP_PROXY: url, http_proxy: url, NO_PROXY: direct, no_proxy: direct },
    refusedHosts,
    close() {
      proxy.close();
      for (const connection of connections) connection.destroy();
    },
  };
}

export function serverAt(address: string): LoopbackServer {
  const { hostname, port, protocol } = new URL(address);
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || (protocol === 'https:' ? 443 : 80)) };
}
