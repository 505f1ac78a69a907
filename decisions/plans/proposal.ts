import type { Commission, StepTerms, Terms } from '../../core/records/commission.js';
import { DEFAULT_BRIEF, requiredProof } from '../../core/records/commission.js';
import type { PlanStep } from '../../core/records/plan.js';
import { accountIn } from '../../core/records/receipt.js';
import { getAttempt } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { DamagedStoreError } from '../../store/json.js';
import type { Store } from '../../store/store.js';

/** A valid plan, with the terms that the author gave for its steps. */
export interface Proposal {
  planner: Commission;
  attempt: string;
  steps: PlanStep[];
  /** The terms on which the whole item would be done. */
  terms: Terms;
  replaces: Commission | null;
}

export function proposalOf(store: Store, commission: string, attempt: string): Proposal {
  const planner = getCommission(store, commission);
  const { replaces } = stepTermsOf(planner);
  return {
    planner,
    attempt,
    steps: accountIn(getAttempt(store, attempt).outcome?.receipts ?? []).steps ?? [],
    terms: wholeItemTerms(planner),
    replaces: replaces === null ? null : getCommission(store, replaces),
  };
}

function stepTermsOf({ id, terms }: Commission): StepTerms {
  if (!terms.forSteps) throw new DamagedStoreError(id, 'it has no terms for its steps');
  return terms.forSteps;
}

/** The terms that a planner was ordered with. */
export function wholeItemTerms(planner: Commission): Terms {
  const { kind, brief, cap, checks, proof, effects } = stepTermsOf(planner);
  const { forSteps: _, ...shared } = planner.terms;
  return { ...shared, kind, brief: brief ?? DEFAULT_BRIEF, cap, checks, proof, effects };
}

/** The numbers of the steps for which the model asks a lower proof than the author has ordered. */
export function loweredSteps({ steps, terms }: Proposal): number[] {
  if (requiredProof(terms) !== 'demonstrated') return [];
  return steps.flatMap(({ untestable }, index) => (untestable ? index + 1 : []));
}
