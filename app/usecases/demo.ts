import { realpathSync } from 'node:fs';
import { loadConfig } from '../../core/config/load.js';
import type { Progress } from '../../core/progress.js';
import { sandboxFor } from '../../core/sandbox/find.js';
import { systemClock } from '../../core/time/clock.js';
import { parseTimeOption } from '../../core/time/time-options.js';
import { workspaceAt } from '../../core/workspace.js';
import type { Night } from '../../orchestrator/night/night.js';
import { addSampleCommissions, buildProject, prepareDemoFolder } from '../demo/build.js';
import { demoScript, seatsYaml } from '../demo/seats.js';
import { ScriptedProvider } from '../drills/scripted-provider.js';
import { Session } from '../session.js';
import { runNightNow } from './night.js';

/** Builds the sample project in `folder`, or in a temporary one, and runs a night in it. The caller closes the session. */
export async function runDemo(
  folder: string | undefined,
  now: string | undefined,
  progress: Progress,
  signal: AbortSignal,
): Promise<{ session: Session; night: Night }> {
  // Checked before any folder is created or cleared.
  if (now !== undefined) parseTimeOption('--now', now, 'UTC');
  const root = realpathSync(prepareDemoFolder(folder));
  progress.done(
    `Building a sample project in ${root}, and running a night in it. Its two seats are scripted: no model is called.`,
  );
  const provider = await ScriptedProvider.start(demoScript());
  let session: Session | undefined;
  try {
    const startAt = now === undefined ? undefined : parseTimeOption('--now', now, loadConfig(root).timezone);
    const hasSandbox = (await sandboxFor('auto')) !== null;
    await buildProject(root, systemClock(startAt).now(), seatsYaml(provider, hasSandbox));
    session = new Session(workspaceAt(root), loadConfig(root), now);
    await addSampleCommissions(session.write(), progress);
    return { session, night: await runNightNow(session, null, progress, signal) };
  } catch (error) {
    session?.close();
    throw error;
  } finally {
    await provider.close();
  }
}
