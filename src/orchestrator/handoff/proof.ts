import { randomUUID } from 'node:crypto';
import { endpointOf, type SeatConfig, type SeatSettings } from '../../core/config/seats.js';
import { MINUTE } from '../../core/duration.js';
import { isDead, thisProcess } from '../../core/process-identity.js';
import { isModel } from '../../core/records/provenance.js';
import type { Receipt } from '../../core/records/receipt.js';
import type { Rest } from '../../core/records/seat.js';
import { spendOf, worstUsage } from '../../core/records/spend.js';
import { listOf } from '../../core/words.js';
import { inputBound, Meter } from '../../models/meter.js';
import type { ModelRequest } from '../../models/model.js';
import { modelAt } from '../../models/provider.js';
import { ownCallsInFlight, reserve, settle } from '../../store/charges.js';
import type { Store } from '../../store/store.js';
import { REST_FOR, restAfter } from '../budget/rest.js';
import { narrow, standingOf } from '../budget/standing.js';

/** A local server may first have to load the model. */
const ANSWER_WITHIN = 3 * MINUTE;
const TRIES = 3;

/** `undecided`: it was interrupted, or work in flight has reserved all that the seat has left. */
export type Proof = { kind: 'proved'; servedModel: string } | { kind: 'failed'; rest: Rest } | { kind: 'undecided' };

/** Makes one small call, and reads from the reply's own field which model served it. What the model says of itself is nothing. */
export async function proveSeat(
  store: Store,
  settings: SeatSettings,
  name: string,
  seat: SeatConfig,
  signal: AbortSignal,
): Promise<Proof> {
  const { model } = seat;
  const request: ModelRequest = {
    model,
    system: 'Reply with one word.',
    turns: [{ role: 'user', text: 'Ready?' }],
    tools: [],
    maxOutput: 64,
  };
  const purpose = `proof-${randomUUID()}`;
  const reserved = store.write(() => {
    const standing = standingOf(store, settings, name, seat);
    const { price } = standing;
    const wanted = spendOf(Array(TRIES).fill(worstUsage(inputBound(request), request.maxOutput, price)), price);
    const room = narrow(wanted, standing, seat, true);
    if (standing.spent || room.tokens < wanted.tokens || room.usd !== wanted.usd) return null;
    reserve(store, { purpose, seat: name, model, ...wanted }, thisProcess());
    return { wanted, price };
  });
  if (!reserved) return { kind: 'undecided' };

  const receipts: Receipt[] = [];
  const meter = new Meter(modelAt(endpointOf(seat), store.clock), reserved.wanted, reserved.price, (call) =>
    receipts.push(call),
  );
  const deadline = AbortSignal.timeout(ANSWER_WITHIN);
  const reply = await meter.call(request, AbortSignal.any([signal, deadline]));
  settle(store, purpose, receipts, reserved.price);

  const now = store.clock.now();
  const failed = (kind: Rest['kind'], cause: string): Proof => ({
    kind: 'failed',
    rest: { kind, cause, until: now + REST_FOR },
  });
  if (signal.aborted) return { kind: 'undecided' };
  if (reply === null || deadline.aborted) return failed('fault', 'it did not answer in time');
  if (reply.kind === 'fault') return { kind: 'failed', rest: restAfter(reply.fault, now) };
  const [servedModel, others] = [
    reply.served[0],
    [...new Set(reply.served)].filter((served) => !isModel(model, served)),
  ];
  if (servedModel === undefined) return failed('proof', 'its reply does not name the model that served it');
  return others.length > 0
    ? failed('proof', `it was asked for ${model}, and ${listOf(others)} answered`)
    : { kind: 'proved', servedModel };
}

/** A proof whose process died, or lost the lease, is charged all that it reserved. */
export function settleLostProofs(store: Store): void {
  for (const { purpose, at, caller } of ownCallsInFlight(store)) {
    if (isDead(caller) || store.clock.now() - at > 2 * ANSWER_WITHIN) settle(store, purpose, null, null);
  }
}
