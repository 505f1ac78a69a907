import type { Assignment, CommissionOrder } from '../../../core/records/order.js';
import type { CheckReceipt, Receipt, ReceiptOf } from '../../../core/records/receipt.js';
import { Allowance } from '../../../models/allowance.js';
import { Meter } from '../../../models/meter.js';
import { sayRules } from '../../../models/prompt.js';
import { modelAt } from '../../../models/provider.js';
import { Archive } from '../archive.js';
import type { AttemptContext } from '../attempt-context.js';
import type { SandboxedCheckout } from '../sandboxed-checkout.js';
import type { Prompts } from './loop.js';
import { ToolLoop } from './loop.js';
import { citedPaths } from './paths.js';
import { briefFor, instructionsIn, systemPromptFor } from './prompts.js';
import { toolboxFor } from './toolbox.js';

const REMINDER =
  'From Steward: that reply used no tool, and nobody will answer it. If there is more to do, go on. If you have finished, call finish with an outcome. To hand in that reply as your report, leave the report empty.';

/** Reads the instructions from the untouched checkout, and returns a function that runs a model in it. */
export function prepareModel(
  order: CommissionOrder,
  assignment: Assignment,
  sandboxed: SandboxedCheckout,
  context: AttemptContext,
  onBase: readonly CheckReceipt[],
): (receipts: Receipt[]) => Promise<ReceiptOf<'loop'>> {
  const { checkout } = sandboxed;
  const { clock, signal, redactor, records } = context;
  const instructions = instructionsIn(checkout, assignment.window);
  const prompts: Prompts = {
    system: systemPromptFor(order.terms.kind),
    rules: sayRules(assignment),
    reminder: REMINDER,
    firstTurn: (progress) => briefFor(order, { ...assignment, ...progress }, instructions, onBase),
  };
  return async (receipts) => {
    const { endpoint, allowance, price } = assignment;
    const meter = new Meter(
      modelAt(endpoint, redactor, clock, context.sandboxes.source),
      new Allowance(allowance, price, (call) => receipts.push(call)),
    );
    const loop = new ToolLoop(
      assignment,
      prompts,
      meter,
      toolboxFor(order, assignment, checkout, sandboxed, records),
      new Archive(order.attempt, context, receipts),
      redactor,
      receipts,
      signal,
    );
    const { ending, text, account } = await loop.run(order.terms.timeoutMs);
    return { type: 'loop', ending, text, paths: citedPaths(checkout, text), checkpoint: loop.checkpoint, account };
  };
}
