import type { Drilled, Guard } from '../../../core/records/guard.js';
import { GUARD_NAMES } from '../../../core/records/guard.js';
import { runDrill } from '../../drills/run.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { examinationsOutput } from './examinations.js';
export async function drill(invocation: Invocation, only: Guard | undefined): Promise<Output> {
  const [{ config, clock }, { progress, signal }] = [invocation.here, invocation];
  const drilled: Drilled[] = [];
  for (const name of only ? [only] : GUARD_NAMES) {
    progress.doing(`Drilling: ${name}`);
    drilled.push(await runDrill(name, config, clock, signal));
  }
  const asChecks = drilled.map(({ name, result, detail }) => ({ check: name, result, detail, fix: null }));
  return { ...examinationsOutput(asChecks), json: drilled };
}
