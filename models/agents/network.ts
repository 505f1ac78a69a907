import { once } from 'node:events';
import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import { z } from 'zod';
import type { Agent } from '../../core/records/seat.js';
import type { LoopbackServer } from '../../core/sandbox/loopback.js';
import { clip } from '../../core/text/text.js';

/** Where each agent sends its calls when the seat has no `baseUrl`, and where it renews its login. */
const PROVIDER_HOSTS: Record<Agent['name'], { calls: string[]; login: string }> = {
  'claude-code': { calls: ['api.anthropic.com'], login: 'platform.claude.com' },
  codex: { calls: ['chatgpt.com', 'api.openai.com'], login: 'auth.openai.com' },
};

/** These are reached without the proxy, so that work can test against servers that it starts itself. */
const LOOPBACK_NAMES = ['localhost', '127.0.0.1'];
const MAX_REFUSED_HOSTS = 20;

/** The network of an agent whose work has not been granted one. */
export interface AgentNetwork {
  /** The only servers that its sandbox may reach. */
  servers: LoopbackServer[];
  env: NodeJS.ProcessEnv;
  refusedHosts: Set<string>;
  close(): void;
}

/**
 * Starts a proxy that lets through only what the agent itself needs, by way of the author's own proxy if there is one.
 * `baseUrl` is the witness, or the seat's own address.
 */
export async function openAgentNetwork(agent: Agent, baseUrl: string | null): Promise<AgentNetwork> {
  const { createHttpProxyServer } = await import('@anthropic-ai/sandbox-runtime/dist/sandbox/http-proxy.js');
  const { resolveParentProxy } = await import('@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js');
  const base = baseUrl === null ? null : serverAt(baseUrl);
  const { calls, login } = PROVIDER_HOSTS[agent.name];
  const providerHosts = agent.home ? [login, ...(base ? [] : calls)] : [];
  const allowed = [...providerHosts.map((host) => ({ host, port: 443 })), ...(base ? [base] : [])];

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
    servers: [{ host: '127.0.0.1', port }, ...(base && LOOPBACK_NAMES.includes(base.host) ? [base] : [])],
    env: { HTTPS_PROXY: url, https_proxy: url, HTTP_PROXY: url, http_proxy: url, NO_PROXY: direct, no_proxy: direct },
    refusedHosts,
    close() {
      proxy.close();
      for (const connection of connections) connection.destroy();
    },
  };
}

/** Why the author's proxy cannot be used, as part of a sentence about the seat. Going round it is not Steward's choice. */
export function proxyFault(): string | null {
  const unusable = Object.entries(process.env).find(
    ([name, url = '']) => /^https?_proxy$/i.test(name) && /^(?!https?:)\w+:\/\//i.test(url),
  );
  return unusable ? `its agent can use only an http:// or https:// proxy, and ${unusable[0]} names another kind` : null;
}

function serverAt(address: string): LoopbackServer {
  const { hostname, port, protocol } = new URL(address);
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || (protocol === 'https:' ? 443 : 80)) };
}
