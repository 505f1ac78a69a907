import type { Order, Outcome } from '../../core/records/order.js';
import type { ProcessRun } from '../../core/records/receipt.js';
import type { Redactor } from '../../core/secrets/redactor.js';
import { redactorFor, secretsPassedIn, valuesOf } from '../../core/secrets/workspace-secrets.js';

/** Removes the workspace's secrets, and those that an order names: a job's variables, or the keys and `checkout.env`. */
export function redactorForOrder(order: Order, root: string): Redactor {
  const [named, passed] =
    order.for === 'commission' ? [order.keyEnvs, order.access?.env ?? []] : [order.env, order.env];
  const { values, weak } = secretsPassedIn(passed);
  return redactorFor(root).with([...valuesOf(named), ...values], weak);
}

/** The fields that Steward writes itself, or that the gate compares. Any other field may hold text from outside. */
const NAME_FIELDS = /^(type|kind|status|result|outcome|containment|name|on|id|commit|tree|served|path|suppliedChecks)$/;

export function redactOutcome(outcome: Outcome, redactor: Redactor): Outcome {
  return redactor.redactAll(outcome, NAME_FIELDS);
}

export function redactReceipt<Run extends ProcessRun>(ran: Run, redactor: Redactor): Run {
  return redactor.redactAll(ran, NAME_FIELDS);
}

export function redactOutput(ran: ProcessRun, redactor: Redactor): ProcessRun {
  return { ...ran, stdout: redactor.redact(ran.stdout), stderr: redactor.redact(ran.stderr) };
}
