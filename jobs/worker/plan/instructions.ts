import { MAX_STEPS } from '../../../core/records/plan.js';

export const PLAN_INSTRUCTIONS = `Your work is a plan. Change nothing. Read the code that the item concerns, and then split the item into the fewest steps that will do it, ${MAX_STEPS} at most. Each step goes to a worker with a fresh context and one attempt, who sees the item and the plan, and none of your reading: so name the files and functions.
A step must leave the checks green, be worth merging by itself, and bring its own tests. Do not put a feature and its tests in separate steps. A step starts from the work of the steps in its "after" and of no others, so two steps that edit the same file must follow each other.
You cannot give a step a check, a command or a permission. If one will need the network or a decision, say so in your report. Report in a few sentences why you split it so. Give the outcome "partial" if the steps do not cover the whole item, and say what they leave out.`;
