import { z } from 'zod';
import { LIMITS } from '../../../core/limits.js';
import { ACCOUNT_FIELDS, deliversNothing, WORK_OUTCOMES } from '../../../core/records/account.js';
import { type PlanStep, planFaults, saySteps } from '../../../core/records/plan.js';
import type { Redactor } from '../../../core/secrets/redactor.js';
import { accountFrom } from '../account-fields.js';
import { type Tool, tool } from '../loop/tool.js';
import { StepFields, stepsFrom } from './step-fields.js';

/** It refuses an invalid plan, so that the model can correct it within the same attempt. */
export const finishPlanTool: Tool = tool(
  'finish',
  'End the work, and hand in the plan. If the plan is not valid, you are told why and can call this again.',
  {
    outcome: z.enum(WORK_OUTCOMES).optional().describe(ACCOUNT_FIELDS.outcome),
    report: z.string().max(LIMITS.noteBytes),
    steps: z
      .array(StepFields.partial({ after: true, untestable: true }))
      .optional()
      .describe(ACCOUNT_FIELDS.steps),
    notDone: z.string().optional().describe('What the item asks for, and no step does'),
    evidence: z.array(z.string()).optional().describe(ACCOUNT_FIELDS.evidence),
  },
  async ({ report, steps: given = [], ...fields }, { redactor }) => {
    const account = accountFrom(fields);
    if (deliversNothing(account.outcome)) return { text: report, ending: { kind: 'finished' }, account };
    const steps = stepsFrom(given);
    const faults = [...planFaults(steps), ...(await secretFaults(steps, redactor))];
    if (faults.length > 0)
      throw new Error(`the plan was not taken. Call finish again with the whole plan, corrected: ${faults.join('; ')}`);
    return { text: report, ending: { kind: 'finished' }, account: { ...account, steps } };
  },
);

async function secretFaults(steps: readonly PlanStep[], redactor: Redactor): Promise<string[]> {
  const { scanForSecrets } = await import('../secrets.js');
  const texts = new Map(steps.map((step, index) => [`step ${index + 1}`, saySteps([step])]));
  const scanned = (await scanForSecrets(texts, [])).map(({ where }) => where);
  return [...texts].flatMap(([where, text]) =>
    scanned.includes(where) || redactor.find(text).length > 0 ? `${where} holds a secret, which must be left out` : [],
  );
}
