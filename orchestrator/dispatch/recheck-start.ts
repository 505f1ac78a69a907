import type { Commission } from '../../core/records/commission.js';
import { type CommissionOrder, requestedModelOf } from '../../core/records/order.js';
import { deliverableIn } from '../../core/records/receipt.js';
import type { Store } from '../../store/store.js';
import { describeWork, workUnderRevision } from './earlier-work.js';

type Start = Pick<CommissionOrder, 'base' | 'carried' | 'cleaned' | 'revision' | 'recheck'>;

/** As a byline, this gets the work the sandbox that a model's needs, in every later attempt too. */
const STRANGER = 'someone who committed to its branch';

/** Null unless the commission is to be rechecked. */
export function startOfRecheck(store: Store, commission: Commission): Start | null {
  const recheck = commission.carryOver.revising?.recheck;
  const work = workUnderRevision(store, commission);
  if (!recheck || work?.order.base.kind !== 'git') return null;
  const { order, outcome, branch } = work;
  const { base } = work.order;
  const earlier = describeWork(work, true);
  const othersCommit = recheck.branch === null ? recheck.commit : order.revision?.othersCommit;
  const hasStrangersWork = recheck.hasStrangersWork || othersCommit !== undefined;
  return {
    base: recheck.newBase === null ? base : { ...base, commit: recheck.newBase, authorsCommit: undefined },
    carried: recheck.commit,
    cleaned: outcome?.changes?.cleaned,
    recheck: {
      ...recheck,
      report: deliverableIn(outcome?.receipts ?? []) ?? '',
      isModelsReport: order.recheck?.isModelsReport ?? requestedModelOf(order) !== null,
    },
    revision: {
      ...earlier,
      bylines: [...new Set([...earlier.bylines, ...(hasStrangersWork ? [STRANGER] : [])])],
      // A revision must change this tree. A recheck need not change anything.
      tree: null,
      othersCommit,
      unresolved: order.revision?.unresolved,
      extendedOn: recheck.isExtended ? (recheck.branch ?? branch ?? 'its branch') : order.revision?.extendedOn,
    },
  };
}
