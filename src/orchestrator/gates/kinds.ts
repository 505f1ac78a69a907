import type { CommissionKind, Terms } from '../../core/records/commission.js';
import type { Changes } from '../../core/records/order.js';
import type { Reason } from '../../core/records/verdict.js';
import { clip } from '../../core/text.js';

type KindRule = (terms: Terms, changes: Changes, deliverable: string) => Reason[];

const RULES: Record<CommissionKind, KindRule> = {
  change({ checks }, { files, substantive }) {
    if (!substantive) {
      return [
        { code: 'no-change', message: `the command changed ${files.length > 0 ? 'only white space' : 'nothing'}` },
      ];
    }
    return checks.length > 0 ? [] : [{ code: 'no-check', message: 'it has no check, so nothing shows that it works' }];
  },
  document: (_terms, _changes, deliverable) =>
    deliverable.trim() === '' ? [{ code: 'no-deliverable', message: 'the command printed nothing' }] : [],
};

/** What each kind of work needs, and what the author required its deliverable to hold. */
export function kindReasons(terms: Terms, changes: Changes, deliverable: string): Reason[] {
  const held = comparable(deliverable);
  const unmet = terms.requires
    .filter((phrase) => !held.includes(comparable(phrase)))
    .map((phrase): Reason => ({ code: 'requirement-unmet', message: `its output lacks “${clip(phrase, 100)}”` }));
  return [...RULES[terms.kind](terms, changes, deliverable), ...unmet];
}

function comparable(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}
