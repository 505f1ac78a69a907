import { realpathSync } from 'node:fs';
import { builtFile } from '../../../core/built.js';
import { sandboxFor } from '../../../core/sandbox/find.js';
import { shellLine } from '../../../core/text/text.js';
import { workspaceAt } from '../../../core/workspace.js';
import type { Night } from '../../../orchestrator/night/night.js';
import { runWithWorkers } from '../../../orchestrator/runtime/request-handler.js';
import { buildProject, commissionSamples, demoFolder } from '../../demo/build.js';
import { demoScript, seatsYaml } from '../../demo/seats.js';
import { ScriptedProvider } from '../../drills/scripted-provider.js';
import type { Session } from '../../session.js';
import { LOOPBACK, startServerSomewhere } from '../../web/server.js';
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
  progress.done(
    `Building a sample project in ${root}, and running a night in it. Its two seats are scripted: no model is called.`,
  );
  const { session, night } = await sampleNight(invocation, root);
  const output = nightOutput(session.workspace, night);
  const json = { ...output.json, workspace: root };
  // After "npm start" in a clone, nothing called steward is on the author's PATH.
  const steward = process.env.npm_lifecycle_event === 'start' ? builtFile('bin/steward.cjs') : 'steward';
  const text = `\n${paragraphs(output.text, `To look around: ${shellLine([steward, '-C', root, 'card', 'review'])}`)}`;
  if (!options.serve) return { ...output, json, text };

  const server = await startServerSomewhere(session, LOOPBACK);
  const address = addressOf(server);
  // A machine with no browser still has the address.
  if (process.stdout.isTTY && !invocation.flags.json) {
    const { default: open } = await import('open');
    await open(address).catch(() => {});
  }
  return {
    ...output,
    json: { ...json, ...serverJson(server) },
    text: paragraphs(text, `The narrated report is at this address, until you press Ctrl-C:\n${address}`),
    linger: () => untilStopped(server, signal),
  };
}

async function sampleNight(invocation: Invocation, root: string): Promise<{ session: Session; night: Night }> {
  const { progress, signal } = invocation;
  const provider = await ScriptedProvider.start(demoScript());
  try {
    await buildProject(
      root,
      invocation.enter(workspaceAt(root)).clock.now(),
      seatsYaml(provider, (await sandboxFor('auto')) !== null),
    );
    // Entered again, now that the project has its steward.yaml.
    invocation.enter(workspaceAt(root));
    const session = invocation.write();
    await commissionSamples(session, progress);
    const plan = { until: null };
    const night = await runWithWorkers(session, { kind: 'night', ...plan }, progress, signal, (desk) =>
      desk.night(plan),
    );
    return { session, night };
  } finally {
    await provider.close();
  }
}
