import type { Role } from '../../../orchestrator/runtime/daemon.js';
import type { Servers } from '../../servers.js';
import { notifyIfStoreLost } from '../../usecases/lost-store.js';
import { runDaemon } from '../../usecases/up.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { addressOf, hostWarnings, serverJson } from './serve.js';

export async function runUp(
  invocation: Invocation,
  servers: Servers,
  options: { port?: number; host?: string; exitOnUpdate?: boolean },
): Promise<Output> {
  const { signal, progress } = invocation;
  const session = invocation.sessionDespiteBadConfig;
  const { configError } = session;
  const host = options.host || session.config.web.host;
  await notifyIfStoreLost(session, progress, signal);
  const server = await servers.startWeb(session, host, options.port);

  // No spinner, because this output may go to a log for weeks.
  const linesOnly = { doing() {}, done: (text: string) => progress.done(text) };
  let running = Promise.resolve();
  const role = await new Promise<Role>((resolve, reject) => {
    running = runDaemon(session, linesOnly, signal, { onRole: resolve, exitOnUpdate: options.exitOnUpdate }).finally(
      () => server.close(),
    );
    running.then(() => resolve('standby'), reject);
  });
  // The token is printed only to a terminal, so that it stays out of a service's log.
  const address = process.stdout.isTTY
    ? addressOf(server)
    : `${server.url} (the token is in ${session.workspace.token})`;
  return {
    json: { ...serverJson(server), role },
    text: `Steward is ${role === 'holder' ? 'up' : 'standing by'}. The reports are at ${address}`,
    warnings: [
      ...hostWarnings(host),
      ...(configError ? [`The last good configuration is in force. ${configError.message}`] : []),
    ],
    keepRunning: () => running,
  };
}
