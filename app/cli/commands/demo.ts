import { builtFile } from '../../../core/built.js';
import { shellLine } from '../../../core/text/text.js';
import type { Servers } from '../../servers.js';
import { runDemo } from '../../usecases/demo.js';
import { LOOPBACK } from '../../web-address.js';
import type { Invocation } from '../invocation.js';
import { paragraphs } from '../layout.js';
import type { Output } from '../output.js';
import { nightOutput } from './night.js';
import { addressOf, closeOnAbort, serverJson } from './serve.js';

export async function demo(
  invocation: Invocation,
  servers: Servers,
  dir: string | undefined,
  options: { serve: boolean },
): Promise<Output> {
  const { progress, signal } = invocation;
  const folder = dir === undefined ? undefined : invocation.resolvePath(dir);
  const { session, night } = await runDemo(folder, invocation.flags.now, progress, signal);
  invocation.useSession(session);
  const { root } = session.workspace;
  const output = nightOutput(session.workspace, night);
  const json = { ...output.json, workspace: root };
  // After "npm start" in a clone, nothing called steward is on the author's PATH.
  const steward = process.env.npm_lifecycle_event === 'start' ? builtFile('bin/steward.cjs') : 'steward';
  const text = `\n${paragraphs(output.text, `To look around: ${shellLine([steward, '-C', root, 'card', 'review'])}`)}`;
  if (!options.serve) return { ...output, json, text };

  const server = await servers.startWeb(session, LOOPBACK);
  const address = addressOf(server);
  // If no browser opens, the address is still printed.
  if (process.stdout.isTTY && !invocation.flags.json) {
    const { default: open } = await import('open');
    await open(address).catch(() => {});
  }
  return {
    ...output,
    json: { ...json, ...serverJson(server) },
    text: paragraphs(text, `The narrated report is at this address, until you press Ctrl-C:\n${address}`),
    keepRunning: () => closeOnAbort(server, signal),
  };
}
