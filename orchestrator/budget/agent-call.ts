import type { SandboxMode } from '../../core/records/order.js';
import { provenanceOf, servedModels, type WantedModel } from '../../core/records/provenance.js';
import type { Receipt } from '../../core/records/receipt.js';
import type { Agent, Endpoint } from '../../core/records/seat.js';
import type { AgentLimits } from '../../models/agents/run.js';
import type { ModelFailure, ModelReply, ModelRequest } from '../../models/model.js';
import type { Store } from '../../store/store.js';

/**
 * Asks an agent, and returns its reply in the form of an API reply. `served` lists the models in the receipts, and is
 * empty if any reply named no model.
 */
export async function callAgent(
  { workspace, clock }: Store,
  { wanted, ...seat }: { endpoint: Endpoint; agent: Agent; mode: SandboxMode; wanted: WantedModel },
  request: ModelRequest,
  limits: Pick<AgentLimits, 'allowance' | 'redactor' | 'timeoutMs' | 'signal'>,
  receipts: Receipt[],
): Promise<ModelReply | ModelFailure | null> {
  const { askAgent } = await import('../../models/agents/orchestrator-call.js');
  const bounds = { ...limits, stopsUnlessServedBy: null, stopAt: 100 };
  const answer = await askAgent({ ...seat, workspace }, request, bounds, clock, (receipt) => receipts.push(receipt));
  if (!answer) return null;
  if ('fault' in answer) return { kind: 'fault', fault: answer.fault, begun: false };
  const served = provenanceOf(wanted, receipts) === 'unverified' ? [] : servedModels(receipts);
  return { kind: 'reply', served, parts: answer.parts, stop: 'end', usage: null };
}
