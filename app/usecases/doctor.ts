import type { Progress } from '../../core/progress.js';
import type { Diagnostic } from '../operations/diagnostic.js';
import { doctor } from '../operations/doctor.js';
import type { Session } from '../session.js';

/** Tests each part by using it. Only the calls to seats are recorded. */
export function diagnoseSetup(session: Session, progress: Progress, signal: AbortSignal): Promise<Diagnostic[]> {
  const hasSeats = Object.keys(session.config.seats).length > 0;
  return doctor(hasSeats ? session.write() : session.read(), progress, signal);
}
