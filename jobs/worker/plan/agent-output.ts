import { z } from 'zod';
import { ACCOUNT_FIELDS, deliversNothing } from '../../../core/records/account.js';
import type { ReceiptOf } from '../../../core/records/receipt.js';
import type { AgentTask } from '../../../models/agents/launch.js';
import { structuredReplyOf } from '../../../models/agents/orchestrator-call.js';
import type { TranscriptSummary } from '../../../models/agents/summary.js';
import { toolSpec } from '../../../models/prompt.js';
import { GivenStep, StepFields, stepsFrom } from './step-fields.js';

const ObjectSchema = z.object({ properties: z.record(z.string(), z.unknown()), required: z.array(z.string()) });

/** An agent's last reply, with a field for a plan's steps. */
export function outputWithSteps(output: AgentTask['output']): AgentTask['output'] {
  const { properties, required } = ObjectSchema.parse(output?.schema);
  const items = toolSpec('step', '', StepFields).parameters;
  const steps = { type: 'array', items, description: ACCOUNT_FIELDS.steps };
  const schema = { ...output?.schema, properties: { ...properties, steps }, required: [...required, 'steps'] };
  return { schema, strict: true };
}

/** Adds the steps of an agent's last reply to its account. The gate validates them, and a repair names the faults. */
export function withAgentSteps(loop: ReceiptOf<'loop'>, summary: TranscriptSummary): ReceiptOf<'loop'> {
  if (!loop.account || deliversNothing(loop.account.outcome)) return loop;
  const given = z.object({ steps: z.array(GivenStep.strip()) }).safeParse(structuredReplyOf(summary)).data;
  return { ...loop, account: { ...loop.account, followUps: [], steps: stepsFrom(given?.steps ?? []) } };
}
