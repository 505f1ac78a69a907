import { z } from 'zod';
import { type PlanStep, STEP_LIMITS } from '../../../core/records/plan.js';
import { oneLine, printable } from '../../../core/text/text.js';

/** A step as a model or an agent is asked for it. An unknown field, such as a check or an effect, is refused. */
export const StepFields = z.strictObject({
  title: z.string().describe(`A short imperative, of up to ${STEP_LIMITS.title} characters`),
  detail: z
    .string()
    .describe(
      `What to do and in which files, for a worker who has not read them. Up to ${STEP_LIMITS.detail} characters`,
    ),
  after: z.array(z.number()).describe('The numbers of the steps whose work it needs. The first step is 1'),
  provedBy: z
    .string()
    .describe(`What would show that it is done, in words. It is never run. Up to ${STEP_LIMITS.provedBy} characters`),
  untestable: z.boolean().describe('True only if no test could fail without it, as with docs or pure refactoring'),
});

/** Each field that is left out is named later, with the plan's other faults. */
export const GivenStep = StepFields.partial();

/** Puts steps in their stored form. Nothing is cut: a step that is too long makes the plan invalid. */
export function stepsFrom(given: readonly z.infer<typeof GivenStep>[]): PlanStep[] {
  return given.map(({ title = '', detail = '', after = [], provedBy = '', untestable = false }) => ({
    title: oneLine(title),
    detail: printable(detail).trim(),
    after: [...new Set(after)].sort((a, b) => a - b),
    provedBy: oneLine(provedBy),
    untestable,
  }));
}
