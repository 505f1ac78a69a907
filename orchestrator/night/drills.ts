import type { Config } from '../../core/config/schema.js';
import type { Progress } from '../../core/progress.js';
import { HOUR } from '../../core/time/duration.js';
import { record } from '../../store/events.js';
import { drillsDue } from '../../store/guards.js';
import type { LeasedStore } from '../../store/store.js';
import type { RunDrill } from '../runtime/context.js';

/** Nights do not begin at the same second. Without this margin, a weekly drill could slip to the eighth night. */
const DUE_MARGIN = 6 * HOUR;

/** A night's step: runs the drills that are due, and records them. It throws if any did not pass. */
export async function runDueDrills(
  store: LeasedStore,
  config: Config,
  runDrill: RunDrill,
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  if (config.drills === 'off') return;
  const faults: string[] = [];
  for (const name of drillsDue(store, Math.max(config.drills - DUE_MARGIN, config.drills / 2))) {
    progress.doing(`Drilling: ${name}`);
    const drilled = await runDrill(name, config, signal);
    record(store, { type: 'drill.ran', ...drilled });
    if (drilled.result !== 'pass')
      faults.push(`the drill ${name} ${drilled.result === 'fail' ? 'failed' : 'could not run'}: ${drilled.detail}`);
  }
  if (faults.length > 0) throw new Error(faults.join('; '));
}
