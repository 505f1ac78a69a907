import { StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import type { Generation } from '../../core/records/generation.js';
import { getHandoff, isHandingOff } from '../../store/handoffs.js';
import { listGenerations } from '../../store/lease.js';
import { requestHandoff } from '../handoff/bands.js';
import type { Orchestrator } from './orchestrator.js';
import { waitWhile } from './wait.js';

/** Moves the lease because the author asked, and returns the generation that then has it. */
export async function handOff(
  orchestrator: Orchestrator,
  to: string | null,
  reason: string | null,
  progress: Progress,
): Promise<Generation | undefined> {
  const { store, config } = orchestrator;
  const id = requestHandoff(store, config, to, reason);
  await waitWhile(orchestrator, () => isHandingOff(store), progress);
  const { state, why } = getHandoff(store, id);
  if (state === 'dropped') throw new StewardError('refused', `The lease was not handed on. ${why}`);
  return listGenerations(store).at(-1);
}
