import type { Assignment, CommissionOrder } from '../../../core/records/order.js';
import type { CheckReceipt, Receipt, ReceiptOf } from '../../../core/records/receipt.js';
import { Allowance } from '../../../models/allowance.js';
import { Meter } from '../../../models/meter.js';
import { sayLaw } from '../../../models/prompt.js';
import { modelAt } from '../../../models/provider.js';
import { Archive } from '../archive.js';
import type { AttemptContext } from '../attempt-context.js';
import type { SandboxedCheckout } from '../bench.js';
import { withoutSecrets } from '../blot.js';
import { briefFor, contractFor, instructionsIn } from './contract.js';
import type { Telling } from './loop.js';
import { ToolLoop } from './loop.js';
import { citedPaths } from './paths.js';
import { toolboxFor } from './toolbox.js';

/** Reads what it needs of the untouched checkout, and returns the function that has a model do the work in it. */
export function prepareModel(
  order: CommissionOrder,
  assignment: Assignment,
  bench: SandboxedCheckout,
  workshop: AttemptContext,
  onBase: readonly CheckReceipt[],
): (receipts: Receipt[]) => Promise<ReceiptOf<'loop'>> {
  const [{ checkout }, { clock, signal, secrets, library }] = [bench, workshop];
  // Only the seats' keys. A secret that turns up later in a file must still be seen there, or the file could not be edited.
  const keys = [...secrets];
  const instructions = instructionsIn(checkout, assignment.window);
  const telling: Telling = {
    system: contractFor(order.terms.kind),
    law: withoutSecrets(keys, sayLaw(assignment)),
    head: (soFar) => withoutSecrets(keys, briefFor(order, { ...assignment, ...soFar }, instructions, onBase)),
  };
  return async (receipts) => {
    const { endpoint, allowance, price } = assignment;
    const meter = new Meter(modelAt(endpoint, clock), new Allowance(allowance, price, (call) => receipts.push(call)));
    const timeUp = new AbortController();
    const timer = setTimeout(() => timeUp.abort(), order.terms.timeoutMs);
    const loop = new ToolLoop(
      assignment,
      telling,
      meter,
      toolboxFor(order, assignment, checkout, bench, library),
      new Archive(order.attempt, workshop, receipts),
      keys,
      receipts,
      AbortSignal.any([signal, timeUp.signal]),
    );
    const { ending, text, account } = await loop.run().finally(() => clearTimeout(timer));
    return {
      type: 'loop',
      ending: ending.kind === 'stopped' && !signal.aborted ? { kind: 'limit', of: 'time' } : ending,
      text,
      paths: citedPaths(checkout, text),
      checkpoint: loop.checkpoint,
      account,
    };
  };
}
