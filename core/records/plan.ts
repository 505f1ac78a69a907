import { z } from 'zod';
import { normalizeForSearch, oneLine } from '../text/text.js';
import { formatNumber, listOf, pluralize } from '../text/words.js';

export const MAX_STEPS = 12;

/** In characters. The author reads every step on one card, and each step's worker is sent them all. */
export const STEP_LIMITS = { title: 120, detail: 1500, provedBy: 500 } as const;

/** One step of a plan, in a model's words. It has no field for a command or an effect. Steps are numbered from 1. */
export const PlanStep = z.object({
  title: z.string(),
  detail: z.string(),
  /** The numbers of the steps that it builds on. */
  after: z.array(z.number()),
  /** Words for the worker and the reviewer. They are never run. */
  provedBy: z.string(),
  /** True if the model says that no test can show the step. Only the author can let that lower its proof. */
  untestable: z.boolean(),
});
export type PlanStep = z.infer<typeof PlanStep>;

/** A step's place in an accepted plan. */
export interface StepPlace {
  /** The item that was planned. */
  parent: string;
  /** The attempt that proposed the plan. */
  plan: string;
  number: number;
}

/** The dedupe key of a step's first commission. */
export function stepKey({ parent, plan, number }: StepPlace): string {
  return `step/${parent}/${plan}/${number}`;
}

export function stepPlaceIn(dedupeKey: string | null): StepPlace | null {
  const [prefix, parent, plan, number] = dedupeKey?.split('/') ?? [];
  return prefix === 'step' && parent && plan ? { parent, plan, number: Number(number) } : null;
}

/** "step 2 of item-1", or null for any other commission. */
export function sayStepPlace({ dedupeKey }: { dedupeKey: string | null }): string | null {
  const place = stepPlaceIn(dedupeKey);
  return place && `step ${place.number} of ${place.parent}`;
}

/** What is wrong with a plan, as clauses for the model and the author. Empty if it is valid. */
export function planFaults(steps: readonly PlanStep[]): string[] {
  if (steps.length === 0) return ['it has no steps'];
  if (steps.length > MAX_STEPS)
    return [`it has ${formatNumber(steps.length)} steps, and a plan has at most ${MAX_STEPS}`];
  const faults = steps.flatMap((step, index) => stepFaults(step, index + 1, steps));
  if (faults.length > 0) return faults;
  const ordered = inDependencyOrder(steps);
  const stuck = steps.flatMap((_, index) => (ordered.includes(index + 1) ? [] : index + 1));
  return stuck.length > 0 ? [`${sayStepNumbers(stuck)} can never start, because "after" goes in a circle`] : [];
}

function stepFaults(step: PlanStep, number: number, steps: readonly PlanStep[]): string[] {
  const faults: string[] = [];
  for (const field of ['title', 'detail', 'provedBy'] as const) {
    const { length } = step[field];
    if (length === 0) faults.push(`step ${number} has no "${field}"`);
    if (length > STEP_LIMITS[field])
      faults.push(
        `the "${field}" of step ${number} has ${formatNumber(length)} characters, and may have ${formatNumber(STEP_LIMITS[field])}`,
      );
  }
  const first = steps.findIndex(({ title }) => normalizeForSearch(title) === normalizeForSearch(step.title)) + 1;
  if (step.title !== '' && first < number) faults.push(`step ${number} has the same title as step ${first}`);
  if (step.after.includes(number)) faults.push(`step ${number} comes after itself`);
  const unknown = step.after.find((other) => steps[other - 1] === undefined);
  if (unknown !== undefined)
    faults.push(`step ${number} comes after step ${unknown}, and the steps are numbered from 1 to ${steps.length}`);
  return faults;
}

/** The steps' numbers, each after those that it builds on. Steps that a circle holds up are left out. */
export function inDependencyOrder(steps: readonly PlanStep[]): number[] {
  const ordered: number[] = [];
  const isReady = ({ after }: PlanStep, index: number): boolean =>
    !ordered.includes(index + 1) && after.every((other) => ordered.includes(other));
  for (let next = steps.findIndex(isReady); next >= 0; next = steps.findIndex(isReady)) ordered.push(next + 1);
  return ordered;
}

/** "step 2", or "steps 1 and 3". */
export function sayStepNumbers(numbers: readonly number[]): string {
  return `${pluralize(numbers.length, 'step', 'steps')} ${listOf(numbers.map(String))}`;
}

/** All of a step but its title. This is the text of its item. */
export function stepBody({ detail, provedBy }: PlanStep): string {
  return `${detail}\n\nWhat would prove it: ${provedBy}`;
}

/** Every step, whole. A step's detail is put on one line, so that it cannot pass for further steps. */
export function saySteps(steps: readonly PlanStep[]): string {
  const sayStep = (step: PlanStep, index: number): string => {
    const after = step.after.length > 0 ? ` (after ${sayStepNumbers(step.after)})` : '';
    return `Step ${index + 1}${after}: ${step.title}\n  ${oneLine(step.detail)}\n  What would prove it: ${step.provedBy}`;
  };
  return steps.map(sayStep).join('\n\n');
}
