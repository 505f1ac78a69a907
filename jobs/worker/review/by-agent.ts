import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { CommissionOrder } from '../../../core/records/order.js';
import type { LoopEnding } from '../../../core/records/receipt.js';
import type { Agent } from '../../../core/records/seat.js';
import type { AgentTask } from '../../../models/agents/launch.js';
import { loginTokensIn } from '../../../models/agents/login-secrets.js';
import { structuredReplyOf } from '../../../models/agents/orchestrator-call.js';
import { runAgent } from '../../../models/agents/run.js';
import { sayRules, strictSchemaOf } from '../../../models/prompt.js';
import { receiptsFor } from '../agent/tool-uses.js';
import type { AttemptContext } from '../attempt-context.js';
import { recordAgent } from '../claims/recording.js';
import type { ReviewerRun } from './request.js';

const AGENT_INSTRUCTIONS =
  'You work with your own tools, and end with one structured reply. The last line of the brief only marks its end.';

/** Runs the reviewer as Claude Code or Codex. */
export async function reviewByAgent<Reply>(
  { terms }: CommissionOrder,
  run: ReviewerRun<Reply>,
  agent: Agent,
  { clock, signal, redactor, loginSecrets }: AttemptContext,
): Promise<{ ending: LoopEnding; reply: Reply | null }> {
  const { reviewer, sandboxed, allowance, receipts } = run;
  const task: AgentTask = {
    model: reviewer.model,
    contract: [run.system, AGENT_INSTRUCTIONS, sayRules(reviewer)].filter(Boolean).join('\n\n'),
    brief: run.brief,
    tools: 'looking',
    output: { schema: strictSchemaOf(run.reply), strict: true },
  };
  // The worker could write to its agent's home folder, and so could have left instructions there.
  const scratch = join(sandboxed.agentEnvironment.scratch, 'reviewer');
  await mkdir(scratch);
  const { ending, summary, receipt } = await runAgent(
    reviewer.endpoint,
    agent,
    task,
    { ...sandboxed.agentEnvironment, scratch },
    { allowance, timeoutMs: terms.timeoutMs, stopsUnlessServedBy: null, stopAt: reviewer.stopAt, redactor, signal },
    clock,
  );
  loginSecrets.push(...summary.loginSecrets, ...loginTokensIn(summary.text));
  if (receipt) receipts.push(receipt);
  receipts.push(...receiptsFor(summary.toolUses.values(), sandboxed.checkout, sandboxed.isOnline));
  if (run.sources) recordAgent(run.sources, summary.toolUses.values(), receipts);
  const reply = ending.kind === 'finished' ? run.reply.safeParse(structuredReplyOf(summary)).data : null;
  return { ending, reply: reply ?? null };
}
