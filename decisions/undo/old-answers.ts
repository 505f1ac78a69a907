import { NO_CARRY_OVER } from '../../core/records/commission.js';
import type { Ruling } from '../../core/records/ruling.js';
import { attemptsOf } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import type { Consequence, OldConsequence } from '../../store/consequences.js';
import { unsnoozeFindings } from '../../store/findings.js';
import { getItem } from '../../store/items.js';
import type { Store } from '../../store/store.js';

/**
 * Fills in what a store of format 1 did not record about a stand-in's answer. The stand-in could only park or snooze an
 * open item, or put work back in line. The snooze is ended here, because its finding was not recorded.
 */
export function completeOld(store: Store, ruling: Ruling, old: OldConsequence): Consequence {
  const { subject } = old;
  if (old.kind === 'item') {
    const { movedAt, movedBy } = getItem(store, subject);
    unsnoozeFindings(store, subject);
    const after = { state: old.to, movedAt, movedBy };
    return { kind: 'item', subject, before: { state: 'open', movedAt: null, movedBy: null }, after };
  }
  const { terms, after } = getCommission(store, subject);
  const attempts = attemptsOf(store, subject).filter(({ order }) => order.at < ruling.at).length;
  return {
    kind: 'commission',
    subject,
    before: { state: old.state, carryOver: old.sequel, terms, after, attempts },
    after: { state: 'queued', carryOver: NO_CARRY_OVER, terms, after, attempts },
  };
}
