import { StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import type { Generation } from '../../core/records/generation.js';
import { getHandoff, isHandingOff } from '../../store/handoffs.js';
import { listGenerations } from '../../store/lease.js';
import { START_NOTHING } from '../dispatch/scope.js';
import { requestHandoff } from '../handoff/bands.js';
import type { Orchestrator } from './orchestrator.js';
import { workWhile } from './wait-for-work.js';

/** Moves the lease at the author's word, and returns the generation that then has it. */
export async function handOff(
  shift: Orchestrator,
  to: string | null,
  reason: string | null,
  progress: Progress,
): Promise<Generation | undefined> {
  const { store, config } = shift.session;
  const id = requestHandoff(store, config, to, reason);
  await workWhile(
    shift,
    () => START_NOTHING,
    () => Number(isHandingOff(store)),
    progress,
  );
  const { state, why } = getHandoff(store, id);
  if (state === 'dropped') throw new StewardError('refused', `The lease was not handed on. ${why}`);
  return listGenerations(store).at(-1);
}
