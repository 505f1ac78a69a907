import type { Clock } from '../../../core/clock.js';
import type { Assignment, CommissionOrder } from '../../../core/records/order.js';
import type { Receipt, ReceiptOf } from '../../../core/records/receipt.js';
import { Allowance } from '../../../models/allowance.js';
import { Meter } from '../../../models/meter.js';
import { sayLaw } from '../../../models/prompt.js';
import { modelAt } from '../../../models/provider.js';
import type { Bench } from '../bench.js';
import { withoutSecrets } from '../blot.js';
import { briefFor, contractFor, instructionsIn } from './contract.js';
import { ToolLoop } from './loop.js';
import { citedPaths } from './paths.js';
import { toolboxFor } from './toolbox.js';

/** Reads what it needs of the untouched checkout, and returns the function that has a model do the work in it. */
export function prepareModel(
  order: CommissionOrder,
  assignment: Assignment,
  bench: Bench,
  clock: Clock,
  keys: readonly string[],
): (receipts: Receipt[], signal: AbortSignal) => Promise<ReceiptOf<'loop'>> {
  const { checkout } = bench;
  const brief = withoutSecrets(keys, briefFor(order, assignment, instructionsIn(checkout)));
  return async (receipts, signal) => {
    const { endpoint, allowance, price } = assignment;
    const meter = new Meter(modelAt(endpoint, clock), new Allowance(allowance, price, (call) => receipts.push(call)));
    const timeUp = new AbortController();
    const timer = setTimeout(() => timeUp.abort(), order.terms.timeoutMs);
    const loop = new ToolLoop(
      meter,
      toolboxFor(order, assignment, checkout, bench),
      keys,
      receipts,
      AbortSignal.any([signal, timeUp.signal]),
    );
    const { ending, text } = await loop
      .run(assignment, contractFor(order.terms.kind), withoutSecrets(keys, sayLaw(assignment)), brief)
      .finally(() => clearTimeout(timer));
    return {
      type: 'loop',
      ending: ending.kind === 'stopped' && !signal.aborted ? { kind: 'limit', of: 'time' } : ending,
      text,
      paths: citedPaths(checkout, text),
      checkpoint: loop.checkpoint,
    };
  };
}
