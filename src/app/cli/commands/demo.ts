import { realpathSync } from 'node:fs';
import open from 'open';
import { workspaceAt } from '../../../core/workspace.js';
import { buildProject, commissionSamples, demoFolder } from '../../demo/build.js';
import { night } from '../../night.js';
import { LOOPBACK, startServer } from '../../web/server.js';
import { type Invocation, timeFrom } from '../invocation.js';
import { paragraphs } from '../layout.js';
import type { Output } from '../output.js';
import { nightOutput } from './night.js';
import { addressOf, serverJson, untilStopped } from './serve.js';

export async function demo(
  invocation: Invocation,
  dir: string | undefined,
  options: { serve: boolean },
): Promise<Output> {
  const { progress, signal } = invocation;
  // Checked before any folder is made or cleared.
  if (invocation.flags.now !== undefined) timeFrom('--now', invocation.flags.now, 'UTC');
  const root = realpathSync(demoFolder(dir === undefined ? undefined : invocation.path(dir)));
  progress.done(`Building a sample project in ${root}, and running a night in it.`);
  await buildProject(root, invocation.enter(workspaceAt(root)).clock.now());

  // Entered again, now that the project has its steward.yaml.
  invocation.enter(workspaceAt(root));
  const session = invocation.write();
  await commissionSamples(session, progress);
  const output = nightOutput(session.workspace, await night(session, progress, signal));
  const json = { ...output.json, workspace: root };
  const text = `\n${paragraphs(output.text, `To look around: steward -C ${root} card list`)}`;
  if (!options.serve) return { ...output, json, text };

  const server = await startServer(session, session.config.web.port, LOOPBACK).catch(() =>
    startServer(session, 0, LOOPBACK),
  );
  const address = addressOf(server);
  // A machine with no browser still has the address.
  if (process.stdout.isTTY && !invocation.flags.json) await open(address).catch(() => {});
  return {
    ...output,
    json: { ...json, ...serverJson(server) },
    text: paragraphs(text, `The narrated report is at this address, until you press Ctrl-C:\n${address}`),
    linger: () => untilStopped(server, signal),
  };
}
