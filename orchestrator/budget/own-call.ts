import { randomUUID } from 'node:crypto';
import { endpointOf, type SeatConfig, type SeatSettings, seatNamed } from '../../core/config/seats.js';
import { isDead, thisProcess } from '../../core/process/identity.js';
import type { SandboxMode } from '../../core/records/order.js';
import { isModel, provenanceOf, servedModels } from '../../core/records/provenance.js';
import type { Receipt } from '../../core/records/receipt.js';
import type { CallFault, Rest } from '../../core/records/seat.js';
import { AGENT_PREAMBLE, type Agent, type Endpoint } from '../../core/records/seat.js';
import { spendOf, worstUsage } from '../../core/records/spend.js';
import { listOf } from '../../core/text/words.js';
import { MINUTE } from '../../core/time/duration.js';
import { Allowance } from '../../models/allowance.js';
import { inputBound, LEAST_OUTPUT, Meter } from '../../models/meter.js';
import type { ModelFailure, ModelReply, ModelRequest, OwnRequest } from '../../models/model.js';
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
  const [{ model }, endpoint] = [seat, endpointOf(seat)];
  const [request, purpose] = [{ ...asked, model }, `${what}-${randomUUID()}`];
  const reserved = store.write(() => {
    const standing = standingOf(store, settings, name, seat);
    const { price } = standing;
    const preamble = endpoint.agent ? [worstUsage(AGENT_PREAMBLE, LEAST_OUTPUT, price)] : [];
    const wanted = spendOf(
      [...preamble, ...Array(TRIES).fill(worstUsage(inputBound(request), request.maxOutput, price))],
      price,
    );
    const room = narrow(wanted, standing, seat, true);
    if (standing.spent || room.tokens < wanted.tokens || room.usd !== wanted.usd) return null;
    reserve(store, { purpose, seat: name, model, ...wanted }, thisProcess());
    return { wanted, price };
  });
  if (!reserved) return { kind: 'undecided' };

  const receipts: Receipt[] = [];
  const allowance = new Allowance(reserved.wanted, reserved.price, (call) => receipts.push(call));
  const deadline = AbortSignal.timeout(ANSWER_WITHIN);
  const until = AbortSignal.any([signal, deadline]);
  const reply = await (endpoint.agent
    ? throughAgent(
        store,
        { endpoint, agent: endpoint.agent, mode: settings.sandbox },
        request,
        allowance,
        receipts,
        until,
      )
    : new Meter(modelAt(endpoint, store.clock), allowance).call(request, until));
  settle(store, purpose, receipts, reserved.price);

  const now = store.clock.now();
  const failed = (kind: Rest['kind'], cause: string): OwnCall => ({
    kind: 'failed',
    rest: { kind, cause, until: now + REST_FOR },
  });
  if (signal.aborted) return { kind: 'undecided' };
  if (reply === null || deadline.aborted)
    return failed(
      'fault',
      deadline.aborted ? 'it did not answer in time' : 'it did not answer within what was set aside for the call',
    );
  if (reply.kind === 'fault') return { kind: 'failed', rest: restAfter(reply.fault, now), fault: reply.fault };
  const servedModel = reply.served[0];
  const others = [...new Set(reply.served)].filter((served) => !isModel(model, served));
  if (servedModel === undefined) return failed('proof', 'its reply does not name the model that served it');
  return others.length > 0
    ? failed('proof', `it was asked for ${model}, and ${listOf(others)} answered`)
    : { kind: 'served', servedModel, reply };
}

/** A reply as an API would have given it. The models are those in the receipts, and none if any reply named none. */
async function throughAgent(
  { workspace, clock }: Store,
  seat: { endpoint: Endpoint; agent: Agent; mode: SandboxMode },
  request: ModelRequest,
  allowance: Allowance,
  receipts: Receipt[],
  signal: AbortSignal,
): Promise<ModelReply | ModelFailure | null> {
  const { askAgent } = await import('../../models/agents/own-call.js');
  const bounds = { allowance, timeoutMs: ANSWER_WITHIN, stopsAtSubstitute: false, stopAt: 100, signal };
  const answer = await askAgent({ ...seat, workspace }, request, bounds, clock, (receipt) => receipts.push(receipt));
  if (!answer) return null;
  if ('fault' in answer) return { kind: 'fault', fault: answer.fault, begun: false };
  const served = provenanceOf(request.model, receipts) === 'unverified' ? [] : servedModels(receipts);
  return { kind: 'reply', served, parts: answer.parts, stop: 'end', usage: null };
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
