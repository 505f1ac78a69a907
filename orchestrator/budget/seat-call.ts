import { randomUUID } from 'node:crypto';
import { endpointOf, type SeatConfig, type SeatSettings, seatNamed } from '../../core/config/seats.js';
import { isDead, thisProcess } from '../../core/process/identity.js';
import type { SandboxMode } from '../../core/records/order.js';
import { isModel, provenanceOf, servedModels } from '../../core/records/provenance.js';
import type { Receipt } from '../../core/records/receipt.js';
import type { CallFault, Cooldown } from '../../core/records/seat.js';
import { AGENT_PREAMBLE, type Agent, type Endpoint } from '../../core/records/seat.js';
import { spendOf, worstUsage } from '../../core/records/spend.js';
import { labelIfReplayed } from '../../core/records/tape.js';
import type { Redactor } from '../../core/secrets/redactor.js';
import { redactorFor, valuesOf } from '../../core/secrets/workspace-secrets.js';
import { listOf } from '../../core/text/words.js';
import { MINUTE } from '../../core/time/duration.js';
import { Allowance } from '../../models/allowance.js';
import { inputBound, Meter, MIN_OUTPUT_TOKENS } from '../../models/meter.js';
import type { ModelFailure, ModelReply, ModelRequest, OrchestratorRequest } from '../../models/model.js';
import { modelAt } from '../../models/provider.js';
import { orchestratorCallsInFlight, reserve, settle } from '../../store/charges.js';
import { haltedAt } from '../../store/halt.js';
import { isHandingOff } from '../../store/handoffs.js';
import { getLease } from '../../store/lease.js';
import type { Store } from '../../store/store.js';
import { whyNotHolder } from '../handoff/successor.js';
import { noteSeatWorks, REST_DURATION, restAfter, restSeat } from './rest.js';
import { limitToBudget, seatUsageOf } from './usage.js';

/** A local server may first have to load the model. */
const REPLY_TIMEOUT = 3 * MINUTE;
const TRIES = 3;

/**
 * `served`: the reply's model field names the requested model. `failed`: `rest` is the rest period that this failure
 * would give the seat. `undecided`: the call was interrupted, or the budget had no room for it.
 */
export type SeatCallResult =
  | { kind: 'served'; servedModel: string; reply: ModelReply }
  | { kind: 'failed'; rest: Cooldown; fault?: CallFault }
  | { kind: 'undecided' };

/** Makes one model call for the orchestrator itself. The spend is reserved before the call, and settled after it. */
export async function callSeat(
  store: Store,
  settings: SeatSettings,
  name: string,
  seat: SeatConfig,
  label: string,
  baseRequest: OrchestratorRequest,
  signal: AbortSignal,
): Promise<SeatCallResult> {
  const { model } = seat;
  const endpoint = endpointOf(seat);
  const request = { ...baseRequest, model };
  const purpose = `${label}-${randomUUID()}`;
  const reserved = store.write(() => {
    const usage = seatUsageOf(store, settings, name, seat);
    const { price } = usage;
    const preamble = endpoint.agent ? [worstUsage(AGENT_PREAMBLE, MIN_OUTPUT_TOKENS, price)] : [];
    const wanted = spendOf(
      [...preamble, ...Array(TRIES).fill(worstUsage(inputBound(request), request.maxOutput, price))],
      price,
    );
    const room = limitToBudget(wanted, usage, seat, true);
    if (usage.spent || room.tokens < wanted.tokens || room.usd !== wanted.usd) return null;
    reserve(store, { purpose, seat: name, model, ...wanted }, thisProcess());
    return { wanted, price };
  });
  if (!reserved) return { kind: 'undecided' };

  const receipts: Receipt[] = [];
  const allowance = new Allowance(reserved.wanted, reserved.price, (call) => receipts.push(call));
  const deadline = AbortSignal.timeout(REPLY_TIMEOUT);
  const callSignal = AbortSignal.any([signal, deadline]);
  const { agent } = endpoint;
  const keys = valuesOf(Object.values(settings.seats).flatMap(({ keyEnv }) => keyEnv ?? []));
  const redactor = redactorFor(store.workspace.root).with(keys);
  const reply = agent
    ? await callAgent(
        store,
        { endpoint, agent, mode: settings.sandbox, redactor },
        request,
        allowance,
        receipts,
        callSignal,
      )
    : await new Meter(modelAt(endpoint, redactor, store.clock, store.workspace.root), allowance).call(
        request,
        callSignal,
      );
  settle(store, purpose, receipts, reserved.price);

  const now = store.clock.now();
  const failed = (kind: Cooldown['kind'], cause: string): SeatCallResult => ({
    kind: 'failed',
    rest: { kind, cause, until: now + REST_DURATION },
  });
  if (signal.aborted) return { kind: 'undecided' };
  if (deadline.aborted) return failed('fault', 'it did not answer in time');
  if (reply === null) return failed('fault', 'it did not answer within what was set aside for the call');
  if (reply.kind === 'fault') return { kind: 'failed', rest: restAfter(reply.fault, now), fault: reply.fault };
  const servedModel = reply.served[0];
  const others = [...new Set(reply.served)].filter((served) => !isModel(model, served));
  if (servedModel === undefined) return failed('proof', 'its reply does not name the model that served it');
  return others.length > 0
    ? failed('proof', `it was asked for ${model}, and ${listOf(others)} answered`)
    : { kind: 'served', servedModel: labelIfReplayed(servedModel, reply.replayed), reply };
}

/**
 * Asks an agent, and returns its reply in the form of an API reply. `served` lists the models in the receipts, and is
 * empty if any reply named no model.
 */
async function callAgent(
  { workspace, clock }: Store,
  { redactor, ...seat }: { endpoint: Endpoint; agent: Agent; mode: SandboxMode; redactor: Redactor },
  request: ModelRequest,
  allowance: Allowance,
  receipts: Receipt[],
  signal: AbortSignal,
): Promise<ModelReply | ModelFailure | null> {
  const { askAgent } = await import('../../models/agents/orchestrator-call.js');
  const bounds = { allowance, timeoutMs: REPLY_TIMEOUT, stopsAtSubstitute: false, stopAt: 100, redactor, signal };
  const answer = await askAgent({ ...seat, workspace }, request, bounds, clock, (receipt) => receipts.push(receipt));
  if (!answer) return null;
  if ('fault' in answer) return { kind: 'fault', fault: answer.fault, begun: false };
  const served = provenanceOf(request.model, receipts) === 'unverified' ? [] : servedModels(receipts);
  return { kind: 'reply', served, parts: answer.parts, stop: 'end', usage: null };
}

/** The lease's seat, if it may make a call now. */
export function usableLeaseSeat(store: Store, settings: SeatSettings): [name: string, seat: SeatConfig] | null {
  const name = getLease(store)?.seat ?? null;
  const seat = seatNamed(settings, name);
  if (name === null || !seat || isHandingOff(store) || haltedAt(store) !== null) return null;
  return whyNotHolder(settings, seatUsageOf(store, settings, name, seat)) === null ? [name, seat] : null;
}

/**
 * Asks the model of the lease's seat. A seat that fails, or answers with another model, is rested and loses the lease.
 */
export async function askLeaseModel(
  store: Store,
  settings: SeatSettings,
  label: string,
  request: OrchestratorRequest,
  signal: AbortSignal,
): Promise<SeatCallResult> {
  const leaseSeat = usableLeaseSeat(store, settings);
  if (!leaseSeat) return { kind: 'undecided' };
  const [name, seat] = leaseSeat;
  const call = await callSeat(store, settings, name, seat, label, request, signal);
  if (call.kind === 'served') noteSeatWorks(store, name);
  if (call.kind === 'failed' && call.fault?.class !== 'too-long' && call.fault?.class !== 'rejected')
    restSeat(store, settings, name, call.rest);
  return call;
}

/** A call whose process died, or lost the lease, is charged all that it reserved. */
export function settleLostCalls(store: Store): void {
  for (const { purpose, at, caller } of orchestratorCallsInFlight(store)) {
    if (isDead(caller) || store.clock.now() - at > 2 * REPLY_TIMEOUT) settle(store, purpose, null, null);
  }
}
