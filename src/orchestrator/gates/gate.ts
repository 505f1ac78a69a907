import type { CommissionOrder, Order, Outcome } from '../../core/records/order.js';
import { receiptsOf, sayEnding, succeeded, withHint } from '../../core/records/receipt.js';
import { REASONS, type Reason, type Verdict } from '../../core/records/verdict.js';
import { checkReasons, compareChecks } from './checks.js';
import { commandReason } from './command.js';
import { containmentReasons } from './containment.js';
import { evidenceReasons } from './evidence.js';
import { jobReasons } from './job.js';
import { kindReasons } from './kinds.js';

/**
 * The one gate: a pure function of an order and its receipts. Work passes when no reason stands against it, and a
 * receipt that is missing is such a reason.
 */
export function gate(order: Order, outcome: Outcome): Verdict {
  const reasons = order.for === 'job' ? jobReasons(order, outcome) : reasonsAgainst(order, outcome);
  const failed = reasons.some(({ code }) => REASONS[code] === 'failed');
  return {
    result: failed ? 'failed' : reasons.length > 0 ? 'unverified' : 'passed',
    reasons: reasons.toSorted((a, b) => REASONS[a.code].localeCompare(REASONS[b.code])),
    tree: outcome.changes?.candidate?.tree ?? null,
    checks: order.for === 'job' ? [] : compareChecks(order, outcome),
  };
}

function reasonsAgainst(order: CommissionOrder, outcome: Outcome): Reason[] {
  const [setup] = receiptsOf(outcome.receipts, 'setup');
  const [command] = receiptsOf(outcome.receipts, 'command');
  const { changes } = outcome;
  const fault = outcome.fault ?? 'its worker did not say why';

  if (setup && !succeeded(setup.ending)) {
    return [
      {
        code: 'setup-failed',
        message: withHint(`checkout.setup ${sayEnding(setup.ending)}, so the command never ran`, setup),
      },
    ];
  }
  if (!command) return [{ code: 'not-run', message: `the command never ran: ${fault}` }];

  const unsaved: Reason[] =
    outcome.status === 'completed' && changes
      ? []
      : [{ code: 'not-saved', message: `Steward could not finish with it: ${fault}` }];
  const contained = changes ? containmentReasons(order, changes) : [];
  if (!succeeded(command.ending)) {
    return [commandReason(command), ...contained, ...unsaved];
  }
  if (!changes) return unsaved;

  const ofKind = kindReasons(order.terms, changes, command.stdout);
  const nothingToCheck = ofKind.some(({ code }) => code === 'no-change');
  return [
    ...contained,
    ...ofKind,
    ...evidenceReasons(order.terms, outcome.receipts),
    ...(nothingToCheck ? [] : checkReasons(order, outcome, changes)),
    ...unsaved,
  ];
}
