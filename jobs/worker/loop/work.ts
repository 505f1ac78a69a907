import { makesClaims } from '../../../core/records/claim-results.js';
import type { Assignment, CommissionOrder } from '../../../core/records/order.js';
import type { CheckReceipt, Receipt, ReceiptOf } from '../../../core/records/receipt.js';
import { Allowance } from '../../../models/allowance.js';
import { Meter } from '../../../models/meter.js';
import { sayRules } from '../../../models/prompt.js';
import { modelAt } from '../../../models/provider.js';
import { Archive } from '../archive.js';
import type { AttemptContext } from '../attempt-context.js';
import type { Quotable } from '../claims/look-up.js';
import { LoopClaims } from '../claims/loop-claims.js';
import { CLAIM_INSTRUCTIONS } from '../claims/prompts.js';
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
): (receipts: Receipt[], quotable: Quotable | null) => Promise<ReceiptOf<'loop'>> {
  const { checkout } = sandboxed;
  const { clock, signal, redactor, records } = context;
  const instructions = instructionsIn(checkout, assignment.window);
  const { kind, timeoutMs } = order.terms;
  const prompts: Prompts = {
    system: [systemPromptFor(kind), makesClaims(kind) && CLAIM_INSTRUCTIONS].filter(Boolean).join('\n\n'),
    rules: sayRules(assignment),
    reminder: REMINDER,
    firstTurn: (progress) => briefFor(order, { ...assignment, ...progress }, instructions, onBase),
  };
  return async (receipts, quotable) => {
    const { endpoint, allowance, price } = assignment;
    const meter = new Meter(
      modelAt(endpoint, redactor, clock, context.sandboxes.source),
      new Allowance(allowance, price, (call) => receipts.push(call)),
    );
    const claims = quotable && new LoopClaims(quotable, redactor);
    const toolbox = toolboxFor(order, assignment, checkout, sandboxed, records);
    const loop = new ToolLoop(
      assignment,
      prompts,
      meter,
      claims?.equip(toolbox) ?? toolbox,
      new Archive(order.attempt, context, receipts),
      redactor,
      receipts,
      signal,
    );
    const result = await loop.run(timeoutMs);
    const { ending, text, account } = claims ? await claims.settle(result, receipts) : result;
    return { type: 'loop', ending, text, paths: citedPaths(checkout, text), checkpoint: loop.checkpoint, account };
  };
}
