import type { SeatSettings } from '../../core/config/seats.js';
import type { Commission } from '../../core/records/commission.js';
import { termsForNote } from '../../decisions/revise.js';
import { whyNoSeat } from '../budget/admission.js';

/** Whether there is a seat on which a model could read a remark about this work. */
export function hasModelToRevise(settings: SeatSettings, { terms }: Commission): boolean {
  return whyNoSeat(settings, termsForNote(terms)) === null;
}
