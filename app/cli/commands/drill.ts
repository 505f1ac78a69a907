import type { Guard } from '../../../core/records/guard.js';
import { runDrills } from '../../usecases/drill.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { diagnosticsOutput } from './diagnostics-text.js';

export async function drill({ session, progress, signal }: Invocation, only: Guard | undefined): Promise<Output> {
  const results = await runDrills(session, only, progress, signal);
  const asChecks = results.map(({ name, result, detail }) => ({ check: name, result, detail, fix: null }));
  return { ...diagnosticsOutput(asChecks), json: results };
}
