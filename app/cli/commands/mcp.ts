import type { Servers } from '../../servers.js';
import type { Invocation } from '../invocation.js';

export async function serveMcp({ sessionOptions, signal }: Invocation, servers: Servers): Promise<null> {
  await servers.serveMcp(sessionOptions, signal);
  return null;
}
