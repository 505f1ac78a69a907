import type { Role } from '../../../orchestrator/runtime/daemon.js';
import type { Servers } from '../../servers.js';
import { runDaemon } from '../../usecases/up.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { addressOf, serverJson, warningsAbout } from './serve.js';

export async function runUp(
  invocation: Invocation,
  servers: Servers,
  options: { port?: number; host?: string; exitOnUpdate?: boolean },
): Promise<Output> {
  const { signal, progress } = invocation;
  const session = invocation.sessionDespiteBadConfig;
  const { configError } = session;
  const host = options.host || session.config.web.host;
  const server = await servers.startWeb(session, host, options.port);

  // A spinner has no place in a log that runs for weeks.
  const lines = { doing() {}, done: (text: string) => progress.done(text) };
  let running = Promise.resolve();
  const role = await new Promise<Role>((ready, failed) => {
    running = runDaemon(session, lines, signal, { onRole: ready, exitOnUpdate: options.exitOnUpdate }).finally(() =>
      server.close(),
    );
    running.then(() => ready('standby'), failed);
  });
  // Where output goes to a service's log, the token stays out of it.
  const where = process.stdout.isTTY ? addressOf(server) : `${server.url} (the token is in ${session.workspace.token})`;
  return {
    json: { ...serverJson(server), role },
    text: `Steward is ${role === 'holder' ? 'up' : 'standing by'}. The reports are at ${where}`,
    warnings: [
      ...warningsAbout(host),
      ...(configError ? [`The last good configuration is in force. ${configError.message}`] : []),
    ],
    linger: () => running,
  };
}
