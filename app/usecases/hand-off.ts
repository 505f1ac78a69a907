import { seatNamed } from '../../core/config/seats.js';
import { StewardError } from '../../core/errors.js';
import { checkNoteSize } from '../../core/limits.js';
import type { Progress } from '../../core/progress.js';
import type { Generation } from '../../core/records/generation.js';
import { clip, oneLine } from '../../core/text/text.js';
import { handOff } from '../../orchestrator/runtime/requested-handoff.js';
import { runWithWorkers } from '../../orchestrator/runtime/run-with-workers.js';
import { servicesFor } from '../services.js';
import type { Session } from '../session.js';
import { NEVER_TAKEN } from './lease.js';

/** Moves the lease to another seat now, and returns the generation that then has it. */
export async function handOffLease(
  session: Session,
  to: string | null,
  why: string | null,
  progress: Progress,
  signal: AbortSignal,
): Promise<Generation> {
  const { config } = session;
  const reason = oneLine(why ?? '') || null;
  checkNoteSize('--reason', reason);
  if (Object.keys(config.seats).length === 0)
    throw new StewardError('refused', 'There is no seat to hand the lease to.');
  if (to !== null && !seatNamed(config, to))
    throw new StewardError('not-found', `There is no seat "${clip(to, 64)}". See "steward seat list".`);
  if (to !== null && reason === null)
    throw new StewardError('usage', '--to overrides the choice of a successor, so say why, with --reason.');

  const request = { kind: 'lease handoff', to, reason } as const;
  const next = await runWithWorkers(session.write(), request, servicesFor(session), progress, signal, (handler) =>
    handOff(handler.orchestrator, to, reason, progress),
  );
  if (!next) throw new StewardError('unavailable', NEVER_TAKEN);
  return next;
}
