import type { Generation } from '../../core/records/generation.js';
import { knownPercent, whyUnavailable } from '../../core/records/seat.js';
import { iso } from '../../core/time/calendar.js';
import type { SeatDetails } from '../usecases/seats.js';

export function seatJson(seat: SeatDetails): object {
  const { name, model, band, resetsAt, unmeasured, windows, rest, holdsLease, deficit } = seat;
  return {
    name,
    model,
    percent: knownPercent(seat),
    band,
    resetsAt: iso(resetsAt),
    holdsLease,
    unmeasured: unmeasured !== null,
    deficit,
    unfit: whyUnavailable(seat),
    restsUntil: iso(rest?.until ?? null),
    windows: windows.map(({ isUnknown, ...window }) => ({
      ...window,
      ...(isUnknown && { settled: null, percent: null }),
      beganAt: iso(window.beganAt),
      resetsAt: iso(window.resetsAt),
    })),
  };
}

export function generationJson({ generation, seat, servedModel, reason, briefing, startedAt }: Generation): object {
  return { generation, seat, servedModel, reason, briefing, startedAt: iso(startedAt) };
}
