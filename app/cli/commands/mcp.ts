import { once } from 'node:events';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { mcpServer } from '../../mcp/server.js';
import type { Invocation } from '../invocation.js';
import { version } from '../version.js';

/** Serves until its client hangs up. A submission that is being judged then goes back in line. */
export async function serveMcp(invocation: Invocation): Promise<null> {
  const [closing, calls] = [new AbortController(), new Set<Promise<unknown>>()];
  const track = (call: Promise<unknown>): void => {
    calls.add(call);
    void call.finally(() => calls.delete(call));
  };
  const serving = serveStdio(() => mcpServer(invocation.flags, version(), closing.signal, track));
  await Promise.race([once(process.stdin, 'end'), once(invocation.signal, 'abort')]);
  closing.abort();
  await Promise.all(calls);
  await serving.close();
  return null;
}
