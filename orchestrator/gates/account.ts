import { accountIn, type Receipt, receiptsOf } from '../../core/records/receipt.js';
import type { Reason } from '../../core/records/verdict.js';
import { clip } from '../../core/text/text.js';
import { pluralize, someOf } from '../../core/text/words.js';

/** The reason for a worker that says it has nothing to hand in. That fails the work only if the evidence is made up. */
export function accountReason(receipts: readonly Receipt[]): Reason | null {
  const { outcome } = accountIn(receipts);
  if (outcome === 'blocked') return { code: 'blocked', message: 'the model says that it could not do the work' };
  if (outcome !== 'already-done') return null;
  const claim = 'the model says that it was done already';
  const cited = receiptsOf(receipts, 'citation');
  const unfounded = cited.flatMap(({ target, note }) => (note === null ? clip(target, 120) : []));
  if (unfounded.length === 0)
    return { code: 'already-done', message: cited.length > 0 ? claim : `${claim}, and cites nothing` };
  return {
    code: 'citation-unfounded',
    message: `${claim}, and cites ${someOf(unfounded, 5)}, which ${pluralize(unfounded.length, 'is', 'are')} no file, passing test or commit of the base`,
  };
}
