import { makesClaims } from '../../../core/records/claim-results.js';
import { isReadOnly } from '../../../core/records/commission.js';
import type { Assignment, CommissionOrder } from '../../../core/records/order.js';
import type { CheckReceipt, Receipt, ReceiptOf } from '../../../core/records/receipt.js';
import type { Agent } from '../../../core/records/seat.js';
import type { AgentTask } from '../../../models/agents/launch.js';
import { loginTokensIn } from '../../../models/agents/login-secrets.js';
import { runAgent } from '../../../models/agents/run.js';
import { Allowance } from '../../../models/allowance.js';
import { sayRules } from '../../../models/prompt.js';
import { Archive } from '../archive.js';
import type { AttemptContext } from '../attempt-context.js';
import { checkClaims } from '../claims/check.js';
import type { Quotable } from '../claims/look-up.js';
import { CLAIM_INSTRUCTIONS } from '../claims/prompts.js';
import { recordAgent } from '../claims/recording.js';
import { citedPaths } from '../loop/paths.js';
import { briefFor, instructionsIn, systemPromptFor } from '../loop/prompts.js';
import { outputWithSteps, withAgentSteps } from '../plan/agent-output.js';
import type { SandboxedCheckout } from '../sandboxed-checkout.js';
import { agentOutputFor, claimsOfAgent, parseAgentOutput } from './output.js';
import { archiveToolUses, receiptsFor } from './tool-uses.js';

const AGENT_INSTRUCTIONS = `You work with your own tools, and end with one structured reply. Its status is "finished" when you have an outcome to report, whichever it is; "question" when only the author can decide something that the work cannot go on without; or "unfinished" when you must stop with more to do. With either of those two, leave notes: the next attempt gets your files, the notes and a short list of your steps.
Read a file with your tool for that, or with cat, sed, head or nl, and fetch a page with curl, so that Steward can see that you did. Count your shell commands from 1 to cite one as [run 2]. The last line of the brief only marks its end.`;

const OFFLINE_INSTRUCTION =
  'The author has not allowed this work the network, so reach no host. If it cannot be done without one, say which, and give the outcome "blocked".';

/** Reads the instructions from the untouched checkout, and returns a function that runs the seat's agent in it. */
export function prepareAgent(
  order: CommissionOrder,
  assignment: Assignment,
  agent: Agent,
  sandboxed: SandboxedCheckout,
  context: AttemptContext,
  onBase: readonly CheckReceipt[],
): (receipts: Receipt[], quotable: Quotable | null) => Promise<ReceiptOf<'loop'>> {
  const { clock, signal, redactor } = context;
  const { checkout } = sandboxed;
  const { kind, timeoutMs } = order.terms;
  const systemParts = [
    systemPromptFor(kind),
    makesClaims(kind) && CLAIM_INSTRUCTIONS,
    AGENT_INSTRUCTIONS,
    !sandboxed.isOnline && OFFLINE_INSTRUCTION,
    sayRules(assignment),
  ];
  const task: AgentTask = {
    model: assignment.model,
    contract: systemParts.filter(Boolean).join('\n\n'),
    brief: briefFor(order, assignment, instructionsIn(checkout, assignment.window), onBase),
    tools: isReadOnly(kind) ? 'looking' : 'all',
    output: kind === 'plan' ? outputWithSteps(agentOutputFor(kind)) : agentOutputFor(kind),
  };
  return async (receipts, quotable) => {
    const allowance = new Allowance(assignment.allowance, assignment.price, (call) => receipts.push(call));
    const limits = {
      allowance,
      timeoutMs,
      stopsUnlessServedBy: assignment.isRerun ? assignment : null,
      stopAt: assignment.stopAt,
      redactor,
      signal,
    };
    const { ending, summary, receipt } = await runAgent(
      assignment.endpoint,
      agent,
      task,
      sandboxed.agentEnvironment,
      limits,
      clock,
    );
    context.loginSecrets.push(...summary.loginSecrets, ...loginTokensIn(summary.text));
    const toolReceipts = receiptsFor(summary.toolUses.values(), checkout, sandboxed.isOnline);
    if (receipt) receipts.push(receipt);
    receipts.push(...toolReceipts);
    // A failure to archive the chapter must not lose the work.
    await archiveToolUses(summary, new Archive(order.attempt, context, receipts)).catch(() => {});
    const result = ending.kind === 'finished' ? parseAgentOutput(summary) : { ending, text: '', checkpoint: null };
    if (quotable && result.ending.kind === 'finished') {
      recordAgent(quotable.sources, summary.toolUses.values(), toolReceipts);
      receipts.push(await checkClaims(result.text, claimsOfAgent(summary), quotable, redactor));
    }
    const loop: ReceiptOf<'loop'> = { type: 'loop', ...result, paths: citedPaths(checkout, result.text) };
    return kind === 'plan' ? withAgentSteps(loop, summary) : loop;
  };
}
