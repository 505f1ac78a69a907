import type { SeatConfig, SeatSettings } from '../../core/config/seats.js';
import type { OwnRequest } from '../../models/model.js';
import type { Store } from '../../store/store.js';
import { callSeat, type OwnCall } from '../budget/own-call.js';

const READY: OwnRequest = {
  system: 'Reply with one word.',
  turns: [{ role: 'user', text: 'Ready?' }],
  tools: [],
  maxOutput: 64,
};

/** Makes one small call, and reads from the reply's own field which model served it. What the model says of itself is nothing. */
export function proveSeat(
  store: Store,
  settings: SeatSettings,
  name: string,
  seat: SeatConfig,
  signal: AbortSignal,
): Promise<OwnCall> {
  return callSeat(store, settings, name, seat, 'proof', READY, signal);
}
