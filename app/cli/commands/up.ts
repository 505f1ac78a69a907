import { existsSync } from 'node:fs';
import { type Role, up } from '../../../orchestrator/runtime/daemon.js';
import { startServer, startServerSomewhere } from '../../web/server.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { addressOf, serverJson, warningsAbout } from './serve.js';

export async function runUp(
  invocation: Invocation,
  options: { port?: number; host?: string; exitOnUpdate?: boolean },
): Promise<Output> {
  const { signal, progress } = invocation;
  const broken = invocation.excuseConfig();
  // An edit that Steward has already outlived, and told of, does not keep it from starting again.
  if (broken && !existsSync(invocation.here.workspace.lastGood)) throw broken;
  const session = invocation.write();
  const host = options.host || session.config.web.host;
  const server = await (options.port === undefined
    ? startServerSomewhere(session, host)
    : startServer(session, options.port, host));

  // A spinner has no place in a log that runs for weeks.
  const lines = { doing() {}, done: (text: string) => progress.done(text) };
  let running = Promise.resolve();
  const role = await new Promise<Role>((ready, failed) => {
    running = up(session, lines, signal, ready, options.exitOnUpdate).finally(() => server.close());
    running.then(() => ready('standby'), failed);
  });
  // Where output goes to a service's log, the token stays out of it.
  const where = process.stdout.isTTY ? addressOf(server) : `${server.url} (the token is in ${session.workspace.token})`;
  return {
    json: { ...serverJson(server), role },
    text: `Steward is ${role === 'holder' ? 'up' : 'standing by'}. The reports are at ${where}`,
    warnings: [
      ...warningsAbout(host),
      ...(broken ? [`The last good configuration is in force. ${broken.message}`] : []),
    ],
    linger: () => running,
  };
}
