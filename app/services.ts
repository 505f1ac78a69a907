import type { Clock } from '../core/time/clock.js';
import type { Workspace } from '../core/workspace.js';
import type { Services } from '../orchestrator/runtime/context.js';
import { narratorFor } from './narration.js';

/** The real narrator and drills, for an orchestrator. Each is loaded on first use. */
export function servicesFor({ workspace, clock }: { workspace: Workspace; clock: Clock }): Services {
  return {
    narrator: narratorFor(workspace),
    runDrill: async (name, config, signal) => (await import('./drills/run.js')).runDrill(name, config, clock, signal),
  };
}
