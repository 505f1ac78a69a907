import { isReadOnly } from '../../../core/records/commission.js';
import type { Assignment, CommissionOrder } from '../../../core/records/order.js';
import type { CheckReceipt, Receipt, ReceiptOf } from '../../../core/records/receipt.js';
import type { Agent } from '../../../core/records/seat.js';
import type { AgentTask } from '../../../models/agents/launch.js';
import { runAgent } from '../../../models/agents/run.js';
import { Allowance } from '../../../models/allowance.js';
import { sayLaw } from '../../../models/prompt.js';
import { Archive } from '../archive.js';
import type { AttemptContext } from '../attempt-context.js';
import type { SandboxedCheckout } from '../bench.js';
import { withoutSecrets } from '../blot.js';
import { briefFor, contractFor, instructionsIn } from '../loop/contract.js';
import { citedPaths } from '../loop/paths.js';
import { archiveActs, receiptsFor } from './acts.js';
import { HAND_IN, handedIn } from './hand-in.js';

const FOR_AN_AGENT = `You work with your own tools, and end with one structured reply. Its status is "finished" when you have an outcome to report, whichever it is; "question" when only the author can decide something that the work cannot go on without; or "unfinished" when you must stop with more to do. With either of those two, leave notes: the next attempt gets your files, the notes and a short list of your steps.
Read a file with your tool for that, or with cat, sed, head or nl, and fetch a page with curl, so that Steward can see that you did. Count your shell commands from 1 to cite one as [run 2]. The last line of the brief only marks its end.`;

const OFFLINE = 'The author has not allowed this work the network, so reach no host.';

/** Reads what it needs of the untouched checkout, and returns the function that has the seat's agent do the work in it. */
export function prepareAgent(
  order: CommissionOrder,
  assignment: Assignment,
  agent: Agent,
  bench: SandboxedCheckout,
  workshop: AttemptContext,
  onBase: readonly CheckReceipt[],
): (receipts: Receipt[]) => Promise<ReceiptOf<'loop'>> {
  const { clock, signal, secrets: keys } = workshop;
  const [{ checkout }, { kind, timeoutMs }] = [bench, order.terms];
  const contract = [contractFor(kind), FOR_AN_AGENT, !bench.isOnline && OFFLINE, sayLaw(assignment)];
  const task: AgentTask = {
    model: assignment.model,
    contract: withoutSecrets(keys, contract.filter(Boolean).join('\n\n')),
    brief: withoutSecrets(keys, briefFor(order, assignment, instructionsIn(checkout, assignment.window), onBase)),
    tools: isReadOnly(kind) ? 'looking' : 'all',
    output: HAND_IN,
  };
  return async (receipts) => {
    const allowance = new Allowance(assignment.allowance, assignment.price, (call) => receipts.push(call));
    const bounds = { allowance, timeoutMs, stopsAtSubstitute: assignment.isRerun, stopAt: assignment.stopAt, signal };
    const { ending, account, receipt } = await runAgent(
      assignment.endpoint,
      agent,
      task,
      bench.placeForAgent,
      bounds,
      clock,
    );
    receipts.push(...(receipt ? [receipt] : []), ...receiptsFor(account.acts.values(), checkout, bench.isOnline));
    // The work is worth more than its chapter.
    await archiveActs(account, new Archive(order.attempt, workshop, receipts)).catch(() => {});
    const result = ending.kind === 'finished' ? handedIn(account) : { ending, text: '', checkpoint: null };
    return { type: 'loop', ...result, paths: citedPaths(checkout, result.text) };
  };
}
