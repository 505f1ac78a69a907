import { type CommissionAttempt, deliverableOf } from '../../core/records/attempt.js';
import { sayByline } from '../../core/records/byline.js';
import { type Card, EVIDENCE_LABELS } from '../../core/records/card.js';
import { ACCEPTED_STATES, type Commission, requiredProof, type Terms } from '../../core/records/commission.js';
import { sayStepNumbers, saySteps } from '../../core/records/plan.js';
import { accountIn } from '../../core/records/receipt.js';
import { asSentence, formatNumber, listOf } from '../../core/text/words.js';
import { sayDuration } from '../../core/time/duration.js';
import type { Store } from '../../store/store.js';
import { planProgress } from './progress.js';
import { loweredSteps, type Proposal } from './proposal.js';

/** All that accepting a plan would order: every step whole, and the terms that each gets. */
export function proposalEvidence(store: Store, proposal: Proposal, attempt: CommissionAttempt): Card['evidence'] {
  const { steps, terms, replaces } = proposal;
  const { timeoutMs, seat, model, checks, effects } = terms;
  const unmet = [...(replaces?.terms.evidence ?? []), ...(replaces?.terms.requires ?? [])];
  const evidence: Card['evidence'] = [
    [EVIDENCE_LABELS.steps, saySteps(steps)],
    [EVIDENCE_LABELS.words, deliverableOf(attempt)?.text.trim() ?? ''],
    [EVIDENCE_LABELS.notDone, accountIn(attempt.outcome?.receipts ?? []).notDone],
    ['Must show', sayRequiredProof(proposal)],
    ['Checks', checks.map(({ name }) => name).join(', ')],
    ['Effects', effects.join(', ') || 'none'],
    ['Each attempt', `up to ${sayCap(terms)} and ${sayDuration(timeoutMs)}`],
    ['Done by', [model, seat && `the seat ${seat}`].filter(Boolean).join(', on ')],
    ['Builds on', replaces && isBuiltOn(replaces) ? `the work of ${replaces.id}` : ''],
    ['Replaces', sayReplaced(store, proposal)],
    ['Not required', unmet.length > 0 ? `no step is held to the --evidence or --require of ${replaces?.id}` : ''],
    ['Planned by', sayByline(attempt) ?? ''],
  ];
  return evidence.filter(([, text]) => text !== '');
}

/** A seat's cap is read again at each attempt. */
function sayCap({ cap, seatCap }: Terms): string {
  if (cap !== null) return `${formatNumber(cap)} tokens`;
  return `its seat’s cap${seatCap === undefined ? '' : ` (${formatNumber(seatCap)} tokens when it was planned)`}`;
}

function isBuiltOn({ state }: Commission): boolean {
  return ACCEPTED_STATES.includes(state);
}

function sayRequiredProof(proposal: Proposal): string {
  const proof = requiredProof(proposal.terms);
  if (proof === null) return '';
  if (proposal.terms.checks.length === 0) return 'There is no check, so each step ends as unverified at best.';
  if (proof === 'no-regression') return 'Only that nothing broke, as you ordered.';
  const lowered = loweredSteps(proposal);
  const usual = 'a test or check that goes from red to green';
  if (lowered.length === 0) return asSentence(`${usual}, in each step`);
  const rest = lowered.length < proposal.steps.length ? ` The rest: ${usual}.` : '';
  return `${asSentence(`${sayStepNumbers(lowered)}: only that nothing broke, if you accept`)}${rest}`;
}

function sayReplaced(store: Store, { planner, replaces }: Proposal): string {
  const earlier = planProgress(store, planner.item)?.steps.filter(({ state }) => state !== 'landed') ?? [];
  const parts = [
    replaces && !isBuiltOn(replaces) && `${replaces.id}, whose work the steps do not start from`,
    earlier.length > 0 && `the last plan’s ${listOf(earlier.map(({ item }) => item.id))}, to be dropped`,
  ];
  return parts.filter(Boolean).join('; ');
}
