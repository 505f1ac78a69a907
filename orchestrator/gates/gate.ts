import type { CommissionOrder, Order, Outcome } from '../../core/records/order.js';
import { requestedModelOf } from '../../core/records/order.js';
import { receiptsOf, sayEnding, succeeded, withHint } from '../../core/records/receipt.js';
import { REASONS, type Reason, type Verdict } from '../../core/records/verdict.js';
import { accountReason } from './account.js';
import { budgetReasons } from './budget.js';
import { checksNotRun, type JudgedChecks, judgeChecks } from './checks.js';
import { commandReason } from './command.js';
import { containmentReasons } from './containment.js';
import { evidenceReasons } from './evidence.js';
import { jobReasons } from './job.js';
import { kindReasons } from './kinds.js';
import { commissionLeftFileReasons } from './left-files.js';
import { loopReason } from './loop.js';
import { hadNothingToDo, nothingToDoReasons } from './nothing-to-do.js';
import { provenanceReasons } from './provenance.js';
import { withRefusedHosts } from './refused-hosts.js';
import { reviewReasons } from './review.js';
import { revisionReasons } from './revision.js';
import { rulingReasons } from './rulings.js';

/**
 * The only gate: a pure function of an order and its receipts. Work passes when there is no reason against it. A
 * missing receipt is such a reason.
 */
export function gate(order: Order, outcome: Outcome): Verdict {
  const { reasons, checks, proof } =
    order.for === 'job'
      ? { reasons: jobReasons(order, outcome), checks: [], proof: null }
      : judgeCommission(order, outcome);
  const failed = reasons.some(({ code }) => REASONS[code] === 'failed');
  let result: Verdict['result'] = 'passed';
  if (failed) result = 'failed';
  else if (reasons.length > 0) result = 'unverified';
  return {
    result,
    reasons: withRefusedHosts(
      reasons.toSorted((a, b) => REASONS[a.code].localeCompare(REASONS[b.code])),
      outcome.receipts,
    ),
    tree: outcome.changes?.candidate?.tree ?? null,
    checks,
    proof,
  };
}

function judgeCommission(order: CommissionOrder, outcome: Outcome): JudgedChecks {
  const unchecked = (...reasons: Reason[]): JudgedChecks => ({ ...checksNotRun(order), reasons });
  const { assignment, terms } = order;
  const { changes, receipts } = outcome;
  const [setup] = receiptsOf(receipts, 'setup');
  const [command] = receiptsOf(receipts, 'command');
  const [loop] = receiptsOf(receipts, 'loop');
  const fault = outcome.fault ?? 'its worker did not say why';
  const wanted = requestedModelOf(order);
  const doer = wanted ? 'the model' : 'the command';
  const worker = order.recheck ? 'the recheck' : doer;

  if (setup && !succeeded(setup.ending)) {
    const setupName = setup.ending.kind === 'not-started' ? 'its set-up' : 'checkout.setup';
    const message = withHint(`${setupName} ${sayEnding(setup.ending)}, so ${worker} never ran`, setup);
    return unchecked({ code: 'setup-failed', message });
  }
  if (!(wanted || order.recheck ? loop : command))
    return unchecked({ code: 'not-run', message: `${worker} never ran: ${fault}` });

  const commonReasons: Reason[] = [
    ...(wanted ? provenanceReasons(wanted, receipts) : []),
    ...(assignment ? budgetReasons(assignment, receipts) : []),
    ...(changes ? [...containmentReasons(order, changes, receipts), ...rulingReasons(order, receipts)] : []),
  ];
  const unsaved: Reason[] =
    outcome.status === 'completed' && changes
      ? []
      : [{ code: 'not-saved', message: `Steward could not finish with it: ${fault}` }];
  const unfinished = loop
    ? loopReason(loop.ending, terms)
    : command && !succeeded(command.ending) && commandReason(command);
  if (unfinished) return unchecked(unfinished, ...commonReasons, ...unsaved);
  if (!changes || loop?.ending.kind === 'substituted') return unchecked(...commonReasons, ...unsaved);
  if (hadNothingToDo(order, changes, receipts))
    return unchecked(...commonReasons, ...nothingToDoReasons(order, changes, receipts), ...unsaved);
  const nothingHandedIn = accountReason(receipts);
  if (nothingHandedIn) return unchecked(nothingHandedIn, ...commonReasons, ...unsaved);

  const ofKind = [...kindReasons(order, changes, receipts), ...revisionReasons(order, changes, receipts)];
  const judged = ofKind.some(({ code }) => code === 'no-change') ? unchecked() : judgeChecks(order, outcome);
  const ofResult = [...ofKind, ...evidenceReasons(terms, receipts)];
  return {
    ...judged,
    reasons: [
      ...commonReasons,
      ...ofResult,
      ...commissionLeftFileReasons(receipts, ofResult),
      ...judged.reasons,
      ...reviewReasons(receipts),
      ...unsaved,
    ],
  };
}
