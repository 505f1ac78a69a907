import type { Progress } from '../../core/progress.js';
import type { DrillResult, Guard } from '../../core/records/guard.js';
import { GUARD_NAMES } from '../../core/records/guard.js';
import { runDrill } from '../drills/run.js';
import type { Session } from '../session.js';

/** Runs one drill or all drills, each in a temporary workspace. */
export async function runDrills(
  { config, clock }: Session,
  only: Guard | undefined,
  progress: Progress,
  signal: AbortSignal,
): Promise<DrillResult[]> {
  const results: DrillResult[] = [];
  for (const name of only ? [only] : GUARD_NAMES) {
    progress.doing(`Drilling: ${name}`);
    results.push(await runDrill(name, config, clock, signal));
  }
  return results;
}
