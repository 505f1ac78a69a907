import { join } from 'node:path';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import { candidateOf, deliverableOf, spendOfAttempt } from '../../core/records/attempt.js';
import { testedClaimsIn } from '../../core/records/claim-results.js';
import { requiredProof } from '../../core/records/commission.js';
import type { Merge } from '../../core/records/merge.js';
import { requestedModelOf } from '../../core/records/order.js';
import { testsOf } from '../../core/records/proof.js';
import { provenanceOf, servedModels } from '../../core/records/provenance.js';
import { accountIn, checkResult, receiptsOf } from '../../core/records/receipt.js';
import { reviewIn, whyNotReviewed } from '../../core/records/review.js';
import { standingAttempt } from '../../core/records/standing-attempt.js';
import { replayedModelOf } from '../../core/records/tape.js';
import { iso } from '../../core/time/calendar.js';
import type { Workspace } from '../../core/workspace.js';
import { evidenceFolder } from '../../core/workspace.js';
import type { Session } from '../session.js';
import { commissionCap } from '../usecases/commission-cap.js';
import type { CommissionDetails, CommissionWithAttempts } from '../usecases/details.js';
import { testedClaimsJson } from './claims.js';

export function commissionJson(session: Session, commission: CommissionWithAttempts): object {
  const { id, item, title, state, urgent, after, attempts, pullRequest } = commission;
  const { seatCap: _, ...terms } = commission.terms;
  const last = standingAttempt(commission, attempts);
  return {
    id,
    item,
    title,
    state,
    branch: last?.branch ?? attempts.findLast(({ branch }) => branch)?.branch ?? null,
    ...terms,
    cap: commissionCap(session, commission),
    requiredProof: requiredProof(terms),
    proof: last?.verdict?.proof ?? null,
    outcome: accountIn(last?.outcome?.receipts ?? []).outcome,
    pullRequest: pullRequest && { url: pullRequest.url, state: pullRequest.state, checks: pullRequest.checks },
    urgent,
    spare: commission.spare,
    after,
    origin: commission.origin,
    revisions: commission.carryOver.revisions ?? [],
    restored: commission.carryOver.restored ?? null,
    createdAt: iso(commission.createdAt),
    attempts: attempts.map((attempt) => attemptJson(session.workspace, attempt)),
  };
}

/** The JSON of `commission merge`. */
export function mergedCommissionJson(session: Session, commission: CommissionDetails): object {
  return { ...commissionJson(session, commission), merges: commission.merges.map(mergeJson) };
}

/** The JSON of `commission show`. */
export function commissionDetailsJson(session: Session, commission: CommissionDetails): object {
  const last = standingAttempt(commission, commission.attempts);
  const deliverable = last && deliverableOf(last);
  return {
    ...mergedCommissionJson(session, commission),
    deliverable: deliverable?.text ?? null,
    unsourced: deliverable?.unsourced ?? null,
    ...testedClaimsJson(testedClaimsIn(last?.outcome?.receipts ?? [])),
    receipts: last?.outcome?.receipts ?? [],
  };
}

function attemptJson(workspace: Workspace, attempt: CommissionAttempt): object {
  const { id, number, state, generation, branch, order, outcome, verdict } = attempt;
  const { assignment } = order;
  const wanted = requestedModelOf(order);
  const receipts = outcome?.receipts ?? [];
  const [agent] = receiptsOf(receipts, 'agent');
  const account = accountIn(receipts);
  return {
    id,
    number,
    revises: order.recheck ? null : (order.revision?.of ?? null),
    rechecks: order.recheck?.of ?? null,
    state,
    generation,
    // A command has no seat and no model, and so no provenance.
    seat: assignment?.seat ?? null,
    requestedModel: wanted?.model ?? null,
    servedModels: servedModels(receipts),
    replayed: replayedModelOf(order) !== undefined,
    provenance: wanted && outcome && provenanceOf(wanted, receipts),
    agent: agent ? { name: agent.name, witnessed: agent.witnessed, lines: agent.lines } : null,
    spend: spendOfAttempt(attempt),
    containment: outcome?.containment ?? null,
    verdict: verdict?.result ?? null,
    reasons: verdict?.reasons.map(({ code }) => code) ?? [],
    explanations: verdict?.reasons.map(({ message }) => message) ?? [],
    checks: verdict?.checks.map(({ name, base, candidate }) => ({ name, base, candidate })) ?? [],
    proof: verdict?.proof ?? null,
    tests: verdict && testsOf(verdict),
    review: reviewJson(attempt),
    notReviewed: whyNotReviewed(attempt),
    outcome: account.outcome,
    notDone: account.notDone || null,
    followUps: account.followUps,
    steps: account.steps ?? null,
    ...testedClaimsJson(testedClaimsIn(receipts)),
    evidence: receiptsOf(outcome?.receipts ?? [], 'evidence').map(({ path, found, sha256 }) => {
      return { path, found, sha256, copy: found === 'written' ? join(evidenceFolder(workspace, id), path) : null };
    }),
    branch,
    base: order.base.kind === 'git' ? order.base.commit : null,
    commit: candidateOf(attempt)?.commit ?? null,
    tree: verdict?.tree ?? null,
    startedAt: iso(attempt.startedAt),
    finishedAt: iso(attempt.finishedAt),
  };
}

function reviewJson({ order, outcome }: CommissionAttempt): object | null {
  const review = reviewIn(outcome?.receipts ?? []);
  if (!review) return null;
  const { model, asked, objections, dropped } = review;
  return { model, seat: order.reviewer?.seat ?? null, asked, objections, dropped };
}

export function mergeJson({ id, ruling, state, forced, branch, oldTip, newTip, checks, fault, at }: Merge): object {
  return {
    id,
    ruling,
    state,
    forced,
    into: branch,
    from: oldTip,
    to: state === 'refused' ? null : newTip,
    checks: checks.map(({ name, ending }) => ({ name, result: checkResult(ending) })),
    cause: fault?.cause ?? null,
    at: iso(at),
  };
}
