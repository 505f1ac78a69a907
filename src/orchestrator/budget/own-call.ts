import { randomUUID } from 'node:crypto';
import { endpointOf, type SeatConfig, type SeatSettings, seatNamed } from '../../core/config/seats.js';
import { MINUTE } from '../../core/duration.js';
import { isDead, thisProcess } from '../../core/process-identity.js';
import { isModel } from '../../core/records/provenance.js';
import type { Receipt } from '../../core/records/receipt.js';
import type { CallFault, Rest } from '../../core/records/seat.js';
import { spendOf, worstUsage } from '../../core/records/spend.js';
import { listOf } from '../../core/words.js';
import { inputBound, Meter } from '../../models/meter.js';
import type { ModelReply, OwnRequest } from '../../models/model.js';
import { modelAt } from '../../models/provider.js';
import { ownCallsInFlight, reserve, settle } from '../../store/charges.js';
import { haltedAt } from '../../store/halt.js';
import { isHandingOff } from '../../store/handoffs.js';
import { getLease } from '../../store/lease.js';
import type { Store } from '../../store/store.js';
import { whyNotHolder } from '../handoff/successor.js';
import { noteSeatWorks, REST_FOR, restAfter, restSeat } from './rest.js';
import { narrow, standingOf } from './standing.js';

/** A local server may first have to load the model. */
const ANSWER_WITHIN = 3 * MINUTE;
const TRIES = 3;

/**
 * `undecided`: it was interrupted, or there was no room for it. `failed` comes with the rest that the seat would earn.
 * A reply is only ever from the model that was asked for, going by its own field.
 */
export type OwnCall =
  | { kind: 'served'; servedModel: string; reply: ModelReply }
  | { kind: 'failed'; rest: Rest; fault?: CallFault }
  | { kind: 'undecided' };

/** One call of the orchestrator's own: reserved before it is made, and settled after. */
export async function callSeat(
  store: Store,
  settings: SeatSettings,
  name: string,
  seat: SeatConfig,
  what: string,
  asked: OwnRequest,
  signal: AbortSignal,
): Promise<OwnCall> {
  const { model } = seat;
  const [request, purpose] = [{ ...asked, model }, `${what}-${randomUUID()}`];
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
  const failed = (kind: Rest['kind'], cause: string): OwnCall => ({
    kind: 'failed',
    rest: { kind, cause, until: now + REST_FOR },
  });
  if (signal.aborted) return { kind: 'undecided' };
  if (reply === null || deadline.aborted) return failed('fault', 'it did not answer in time');
  if (reply.kind === 'fault') return { kind: 'failed', rest: restAfter(reply.fault, now), fault: reply.fault };
  const [servedModel, others] = [
    reply.served[0],
    [...new Set(reply.served)].filter((served) => !isModel(model, served)),
  ];
  if (servedModel === undefined) return failed('proof', 'its reply does not name the model that served it');
  return others.length > 0
    ? failed('proof', `it was asked for ${model}, and ${listOf(others)} answered`)
    : { kind: 'served', servedModel, reply };
}

/** The lease's seat, if it may make a call now. */
export function fitLeaseSeat(store: Store, settings: SeatSettings): [name: string, seat: SeatConfig] | null {
  const name = getLease(store)?.seat ?? null;
  const seat = seatNamed(settings, name);
  if (name === null || !seat || isHandingOff(store) || haltedAt(store) !== null) return null;
  return whyNotHolder(settings, standingOf(store, settings, name, seat)) === null ? [name, seat] : null;
}

/** Asks the lease's model. A seat that fails, or answers with another model, is rested, and so loses the lease. */
export async function askOwnModel(
  store: Store,
  settings: SeatSettings,
  what: string,
  request: OwnRequest,
  signal: AbortSignal,
): Promise<OwnCall> {
  const fit = fitLeaseSeat(store, settings);
  if (!fit) return { kind: 'undecided' };
  const call = await callSeat(store, settings, ...fit, what, request, signal);
  if (call.kind === 'served') noteSeatWorks(store, fit[0]);
  if (call.kind === 'failed' && call.fault?.class !== 'too-long' && call.fault?.class !== 'rejected')
    restSeat(store, settings, fit[0], call.rest);
  return call;
}

/** A call whose process died, or lost the lease, is charged all that it reserved. */
export function settleLostCalls(store: Store): void {
  for (const { purpose, at, caller } of ownCallsInFlight(store)) {
    if (isDead(caller) || store.clock.now() - at > 2 * ANSWER_WITHIN) settle(store, purpose, null, null);
  }
}
