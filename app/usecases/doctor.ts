import type { Progress } from '../../core/progress.js';
import { doctor } from '../operations/doctor.js';
import type { Examination } from '../operations/examination.js';
import type { Session } from '../session.js';

/** Tries each part for real. Calls to seats are the only thing that it records. */
export function examineSetup(session: Session, progress: Progress, signal: AbortSignal): Promise<Examination[]> {
  const hasSeats = Object.keys(session.config.seats).length > 0;
  return doctor(hasSeats ? session.write() : session.read(), progress, signal);
}
