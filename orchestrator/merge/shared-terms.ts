/** When the checks of several changes may run on one tree, and under which terms. */

import { isDeepStrictEqual } from 'node:util';
import { type CommissionOrder, isModelWork } from '../../core/records/order.js';
import type { Batch } from './batch.js';

/** These name one commission, so a command that reads them is a different check for each. */
const OWN_VARIABLES = /\bSTEWARD_(COMMISSION|ITEM|TITLE)\b/;

/** Whether one run can stand for both, with neither's code given more than its own order gives it. */
export function canShareChecks(a: CommissionOrder, b: CommissionOrder): boolean {
  const checks = [...a.terms.checks, ...b.terms.checks];
  const isNameAmbiguous = checks.some((one) =>
    checks.some(({ name, run, junit }) => name === one.name && (run !== one.run || junit !== one.junit)),
  );
  const readsOwnVariables = [a.setup ?? '', ...checks.map(({ run }) => run)].some((run) => OWN_VARIABLES.test(run));
  return !isNameAmbiguous && !readsOwnVariables && isDeepStrictEqual(reachOf(a), reachOf(b));
}

/** What a check can reach, of all that differs between orders. The rest comes from today's steward.yaml. */
function reachOf({ terms, base, cleaned = [], blind = false, keyEnvs }: CommissionOrder): object {
  return {
    effects: new Set(terms.effects),
    base: base.kind === 'git' && [base.named, base.prefix],
    decryptedFiles: new Set(cleaned),
    keyEnvs: new Set(keyEnvs),
    blind,
  };
}

/** Each distinct check, under the strictest terms: a model's if any of the work is a model's, and the shortest limit. */
export function orderForBatch(batch: Batch): CommissionOrder {
  const orders = batch.map(({ order }) => order);
  const strictest = orders.find(isModelWork) ?? batch[0].order;
  const checks = new Map(orders.flatMap(({ terms }) => terms.checks).map((check) => [check.name, check]));
  const timeoutMs = Math.min(...orders.map(({ terms }) => terms.timeoutMs));
  return { ...strictest, terms: { ...strictest.terms, checks: [...checks.values()], timeoutMs } };
}
