import type { SeatConfig, SeatSettings } from '../../core/config/seats.js';
import type { OrchestratorRequest } from '../../models/model.js';
import type { Store } from '../../store/store.js';
import { callSeat, type SeatCallResult } from '../budget/seat-call.js';

const READY: OrchestratorRequest = {
  system: 'Reply with one word.',
  turns: [{ role: 'user', text: 'Ready?' }],
  tools: [],
  maxOutput: 64,
};

/**
 * Makes one small call, and reads the serving model from the reply's model field. What the model says about itself does
 * not count.
 */
export function proveSeat(
  store: Store,
  settings: SeatSettings,
  name: string,
  seat: SeatConfig,
  signal: AbortSignal,
): Promise<SeatCallResult> {
  return callSeat(store, settings, name, seat, 'proof', READY, signal);
}
